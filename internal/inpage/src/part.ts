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

/** The row that a hit was found by. A heading over the element names it wherever that stands. */
function namedRow({ el, anchor }: Hit): Element | null {
  const row = anchor && !headingsOver(el).some(heading => contains(heading, anchor)) ? rowAround(anchor) : null;
  return row && row !== anchor && contains(row, el) ? row : null;
}

/** Where the text that named the hit's row stands in that row, or "" if no text did. */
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

/** Whether the row that a hit was found by only mentions the step's words, and is known by others. */
export function isMentionOnly(hit: Hit, was: Fingerprint, now: Traits): boolean {
  const said = hit.anchor ? fold(shortText(hit.anchor)) : '';
  const row = said && hit.anchor ? rowAround(hit.anchor) : null;
  if (!row || !contains(row, hit.el)) return false;
  const part = was.part ? partIn(row, was.part) : null;
  const text = part ? fold(shortText(part)) : '';
  // Without headers, a number in that place is more likely a new column than another name.
  if (was.part?.startsWith(COLUMN) ? part : /\p{L}/u.test(text)) return !holds(text, said);
  // With no such part to go by, it is another row if it bears the name of one that was recorded beside this.
  return holds(fold(was.row ?? ''), said) && !!now.row && !holds(fold(now.row), said) && !!was.look_alikes?.some(other => other.row === now.row);
}
