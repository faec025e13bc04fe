// The part of a row that names it. "The row for Ann" is the one with Ann as its name, not as its manager.

import { headingsOver, rowAround } from './context';
import { closest, contains, lineage } from './dom';
import { looksGenerated } from './locators';
import { columnHeader } from './widgets/grid';
import { KINDS } from './roles';
import { shortText } from './text';
import { placeOf } from './traits';
import type { Fingerprint, Hit, Traits } from './types';
import { drawnIn } from './visible';
import { clip, fold, holds } from './words';

const COLUMN = 'column ';

function columnOf(el: Element): string {
  const cell = closest(el, KINDS.cell);
  const header = cell && columnHeader(cell);
  // An arrow that shows the order comes and goes.
  const title = header ? clip(shortText(header).replace(/[^\p{L}\p{N} ]/gu, '')) : '';
  return title && COLUMN + title;
}

function pathFrom(row: Element, el: Element): string {
  const step = (at: Element): string => {
    const own = [...at.classList].find(name => !looksGenerated(name) && row.querySelectorAll('.' + CSS.escape(name)).length === 1);
    return CSS.escape(at.localName) + (own ? '.' + CSS.escape(own) : `:nth-of-type(${placeOf(at)})`);
  };
  const chain = lineage(el);
  return chain.slice(0, chain.indexOf(row)).reverse().map(step).join(' > ');
}

/** The row whose text a hit was found by. Null if that text is a heading over the element, whose position does not matter. */
function namedRow({ el, anchor }: Hit): Element | null {
  const row = anchor && !headingsOver(el).some(heading => contains(heading, anchor)) ? rowAround(anchor) : null;
  return row && row !== anchor && contains(row, el) ? row : null;
}

/** Where in its row the text that named the row is, as "column Name" or a CSS path. Empty if no text named it. */
export function partOf(hit: Hit): string {
  const [row, { anchor }] = [namedRow(hit), hit];
  if (!row || !anchor || !shortText(anchor)) return '';
  const first = drawnIn(row).find(el => el !== row && shortText(el) === shortText(anchor)) ?? anchor;
  return columnOf(first) || pathFrom(row, first);
}

function partIn(row: Element, part: string): Element | null {
  if (!part.startsWith(COLUMN)) return row.querySelector(`:scope > ${part}`);
  return [...row.children].find(cell => fold(columnOf(cell)) === fold(part)) ?? null;
}

/**
 * Whether the step's words are in the wrong part of the hit's row. If "Ann" was recorded in the Name column and is now
 * only under Manager, this is someone else's row.
 */
export function isMentionOnly(hit: Hit, was: Fingerprint, now: Traits): boolean {
  const said = hit.anchor ? fold(shortText(hit.anchor)) : '';
  const row = said && hit.anchor ? rowAround(hit.anchor) : null;
  if (!row || !contains(row, hit.el)) return false;
  const part = was.part ? partIn(row, was.part) : null;
  const text = part ? fold(shortText(part)) : '';
  // With no column headers, a number in the recorded place is more likely a new column than another name, so it decides
  // nothing.
  if (was.part?.startsWith(COLUMN) ? part : /\p{L}/u.test(text)) return !holds(text, said);
  // Otherwise it is the wrong row if its own key is that of a look-alike's row in the recording.
  return holds(fold(was.row ?? ''), said) && !!now.row && !holds(fold(now.row), said) && !!was.look_alikes?.some(other => other.row === now.row);
}
