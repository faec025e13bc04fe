// The question that a button answers, for its fingerprint. "Yes" under "Delete this user?" is not the same button as
// "Yes" under "Save changes?".

import { dialogTitle } from './context';
import { closest, lineage, memo, parentOf } from './dom';
import { headingLevel, isControl, isPressable, KINDS, takesValue } from './roles';
import { gapAround, shortText, textReader } from './text';
import { drawnIn } from './visible';
import { tidy } from './words';

/** A dialog with more text, buttons or fields than this is not a simple question, and its content may change freely. */
const MOST_CHARS = 400;
const MOST_BUTTONS = 5;
const MOST_FIELDS = 1;
const BARE_ANSWER = /^(yes|no|ok|okay|confirm|continue|proceed)(,|!?$)/i;
const ASKS = /[?？]$/;

const prose = textReader({ asDisplayed: false, gap: gapAround, skips: el => isControl(el) || el.matches('label, [role=status], [role=timer]') });
const linesOf = (area: Element): string[] => prose(area).split('\n').map(tidy).filter(Boolean);
const asSentences = (lines: string[]): string => lines.map(line => (/[.?!。？:]$/.test(line) ? line : `${line}.`)).join(' ');

/** All that a small dialog says, and of a larger one only its questions. */
const messageOf = memo((dialog: Element): string[] => {
  const [inside, lines] = [drawnIn(dialog), linesOf(dialog)];
  if (inside.filter(takesValue).length > MOST_FIELDS) return [];
  const small = lines.join(' ').length <= MOST_CHARS && inside.filter(isPressable).length <= MOST_BUTTONS
    && inside.filter(headingLevel).length < 2 && !inside.some(el => KINDS.table(el) || KINDS.list(el));
  return small ? lines : lines.slice(0, 3).filter(line => ASKS.test(line));
});

export function questionOf(el: Element): string {
  if (!isPressable(el)) return '';
  const dialog = closest(parentOf(el), KINDS.dialog);
  if (dialog) return asSentences(messageOf(dialog).filter(line => line !== dialogTitle(el)));
  if (!BARE_ANSWER.test(shortText(el))) return '';
  const lines = lineage(el).slice(1, 4).map(linesOf).find(found => found.length) ?? [];
  return lines.length <= 3 ? lines.filter(line => ASKS.test(line)).join(' ') : '';
}
