// The script that darn itself runs in each frame, in a world of its own where the browser has one.

import { install } from './calls';
import { addressMatches } from './compare/address';
import { ignoresCase, textMatches } from './compare/text';
import { adopt } from './dom';
import { dropdownAt } from './dropdown';
import { blankOf, formFields } from './form';
import { wayTo } from './holders';
import { listenForChoices } from './intents/controls';
import { survey } from './intents/survey';
import { members, owners, things } from './intents/things';
import { paintedText } from './mask';
import { targetsFor } from './naming';
import type { Check } from './protocol';
import { pointAt } from './recording/pointing';
import { witness } from './recording/witness';
import { alterNew, alterShown, emptyList, lists } from './sabotage';
import { snapshot } from './trace/call';
import type { Fingerprint, Target } from './types';

/** The words for the control that hides a lost element. Only darn heals, so exports do without it. */
function namesOfWay({ was, target }: { was: Fingerprint; target: Target }): Target[] {
  const opener = wayTo(was, target);
  return opener ? targetsFor({ ref: adopt(opener), use: 'click', values: null, byPlace: false }) : [];
}

const blanks = (): unknown => formFields(null).map(blankOf);

/** Compares a text or address that a page had earlier, before the check's "not" is applied. */
function compares({ check, expected, forms }: { check: Check; expected: string; forms: string[] }): boolean {
  return check.of === 'url' ? addressMatches(check.op ?? 'equals', forms[0], expected, ignoresCase(check)) : textMatches(check, expected, ...forms);
}

if (install({ witness, pointAt, dropdownAt, compares, blanks, wayTo: namesOfWay, paintedText, snapshot, alterNew, alterShown, lists, emptyList, survey, owners, things, members })) listenForChoices();
