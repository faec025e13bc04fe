// Deciding whether a check that is true at this moment may pass. It must be true of the right page, and not just before
// the page answers the last action.

import { shortTimersPending } from '../changes';
import { oneLine } from '../compare/text';
import { errorPage } from '../health';
import { calm } from '../page';
import type { Check } from '../protocol';
import { readerOf } from '../readers';
import { tellsOfFailure } from '../tone';
import { words } from '../words';
import { realNow } from '../world';
import { termsOf } from './absence';
import { noteAftermath } from './aftermath';
import { DOCUMENT, isNewDocument, pageBefore } from './before';
import { claimOf, dropClaims } from './claims';
import { isAbsence, judge, type Judged } from './judge';
import { unsettled } from './settle';
import { fail, type Outcome, PASS, type Situation, wait } from './situation';
import { awaited } from './traffic';

/** A page that had this many lines of text and is now blank has crashed, even if it logged nothing. */
const LINES_LOST = 6;

/** What a check looks for, in words. */
const soughtWords = ({ question: { check, expected = '', subject } }: Situation): string =>
  (check?.of === 'state' ? `${subject?.target?.name ?? ''} ${subject?.target?.noun ?? ''} ${subject?.is?.name ?? ''}` : expected);

/** Whether a check looks for an error, by what it reads or by its words. */
const seeksError = (s: Situation, check: Check): boolean =>
  check.of === 'page_status' || (!check.not && (check.of === 'error' || s.question.expected === 'rejected' || (check.of !== 'url' && tellsOfFailure(soughtWords(s)))));

/** On an error page a check counts only if it is about the error, or an earlier one was. */
function onErrorPage(s: Situation, check: Check, judged: Judged): Outcome | undefined {
  const fault = s.memory.error_expected === DOCUMENT || readerOf(check).pageless ? '' : errorPage(s.traffic.status);
  if (!fault) return undefined;
  // A 4xx page may explain itself in any words, so a check for three or more words of its own content is taken to be
  // about the error.
  const explains = s.traffic.status < 500 && !check.not && check.of === 'text' && !judged.framed && words(soughtWords(s)).length >= 3;
  if (seeksError(s, check) || explains) {
    s.memory.error_expected = DOCUMENT;
    return undefined;
  }
  return unsettled(s, false) ?? fail('app', `${fault}, and a check proves nothing on an error page`, {
    hint: 'If the error is expected, check its message or the HTTP status of the page first.',
  });
}

function crashed(s: Situation): Outcome | undefined {
  if (!calm().blank) return undefined;
  const lines = pageBefore(s.memory)?.text.split(/[\n\x1e]+/).filter(line => line.trim()).length ?? 0;
  return s.traffic.console.length || lines >= LINES_LOST ? wait('app', 'the page went blank', { observed: s.traffic.console.at(-1) }) : undefined;
}

function unseen(s: Situation, check: Check): Outcome | undefined {
  const sealed = check.not && s.found.some(finding => finding.sealed);
  return sealed ? wait('environment', 'this back end cannot see into a closed shadow root on the page, so it cannot tell what is absent') : undefined;
}

/** Whether the check is known to have come true through the last action. */
function isFresh(check: Check, judged: Judged): boolean {
  if (judged.was !== undefined) return judged.was === !!check.not;
  return !!judged.prompt && !check.not && isNewDocument();
}

/** Why a check that is true must still wait, if it must. fresh says that the last action is known to have made it true. */
function tooEarly(s: Situation, check: Check, judged: Judged, fresh: boolean): Outcome | undefined {
  if (judged.exhaustive) return unsettled(s, true) ?? s.serverError() ?? s.wall() ?? crashed(s) ?? unseen(s, check);
  // After a refusal the page may be about to take a change back.
  return !fresh || (s.refusal() && !seeksError(s, check)) ? unsettled(s, false) : undefined;
}

function mismatch(s: Situation, judged: Judged): Outcome {
  const { waited_ms, limit_ms } = s.question.world;
  const text = waited_ms >= limit_ms ? judged.text?.replaceAll('\x1e', '\n') : undefined;
  const observed = judged.secret ? 'another value' : judged.observed;
  return judged.unsure ? wait('ambiguous', `darn cannot tell: ${judged.unsure}`, { observed }) : wait('app', judged.complaint, { observed, text, details: judged.details, expected: s.question.expected });
}

/** Notes the words by which an element was found, so that a later check may call it absent. */
export function noteSeen({ memory, question, found }: Situation): void {
  const terms = termsOf(question.subject?.target ?? {}).join(' ');
  if (terms) memory.seen = { ...memory.seen, [terms]: question.subject?.is?.name ?? found.flatMap(({ elements }) => elements)[0]?.match?.traits.name ?? '' };
}

/**
 * A check that the action made true passes at once. If a request or short timer is still pending, it is noted here and
 * tested again before the next action.
 */
function noteProvisional(s: Situation, check: Check, judged: Judged): void {
  if (s.memory.provisional?.document !== DOCUMENT) s.memory.provisional = undefined;
  if (judged.fleeting || !/^(text|state|value|number)$/.test(check.of) || !(shortTimersPending() || awaited(s.traffic, s.memory, s.loadingLimit).some(({ kind }) => kind === 'data'))) return;
  const text = check.op === 'contains' ? oneLine(s.question.expected ?? '') : (judged.value ?? '');
  s.memory.provisional = { document: DOCUMENT, at: realNow(), claim: claimOf(s.question), text };
}

export function verify(s: Situation, check: Check): Outcome {
  const judged = judge(s, check);
  if ('outcome' in judged) return judged;
  if (judged.unsure || judged.matches === !!check.not) return mismatch(s, judged);
  if (s.question.subject?.target?.kind === 'value') return PASS;
  if (s.traffic.load_error) return s.serverError() ?? PASS;
  const fresh = !judged.exhaustive && isFresh(check, judged);
  const doubt = onErrorPage(s, check, judged) ?? tooEarly(s, check, judged, fresh);
  if (doubt) return doubt;
  if (s.found.some(({ elements }) => elements.length) && !isAbsence(s.question)) noteSeen(s);
  if (judged.claims !== undefined) s.memory.claimed = [...(s.memory.claimed ?? []), judged.claims];
  s.memory.checked = true;
  // If the scenario checks "Saving" and then "Saved", the first is meant to have gone. Drop the claims that no longer
  // hold.
  if (fresh) dropClaims(false);
  if (fresh) noteProvisional(s, check, judged);
  noteAftermath(s);
  if (s.refusal() && !check.not && (fresh || seeksError(s, check))) s.memory.refusal_expected = true;
  const held_before = judged.was !== undefined && judged.was !== !!check.not;
  return { ...PASS, held_before, exhaustive: judged.exhaustive, rested: !fresh, note: judged.note, observed: judged.secret ? '' : judged.observed };
}

/** Reads a value to remember. It waits for the page to settle first, so as not to read a placeholder. */
export function read(s: Situation, check: Check): Outcome {
  const judged = unsettled(s, true) ?? judge(s, check);
  if ('outcome' in judged) return judged;
  noteSeen(s);
  if (!judged.value) return wait('app', `${s.question.subject ? s.name : `the ${check.of}`} is empty, so there is nothing to remember`, { empty: true });
  return { ...PASS, value: judged.value, secret: judged.secret, rested: true, exhaustive: judged.exhaustive };
}
