// One value in several boxes: a one-time code, or a date with a part for the day, the month and the year.

import { adopt, attr, boxOf, lineage, memo } from '../dom';
import { words } from '../words';

const BOXES = 'input:not([type=hidden], [type=checkbox], [type=radio], [aria-hidden=true]), [role=spinbutton]';
const WIDEST_BOX_PX = 72;

const takesOne = (el: Element): boolean => el instanceof HTMLInputElement && (el.maxLength === 1 || attr(el, 'size') === '1');

/** The parts of a group that is one field. Any other element has none. */
export const segmentsOf = memo((group: Element): Element[] => {
  if (attr(group, 'role') !== 'group') return [];
  const boxes = [...group.querySelectorAll(BOXES)].filter(el => boxOf(el).width > 1);
  const isPart = (el: Element): boolean => (el instanceof HTMLInputElement ? !el.labels?.length && (takesOne(el) || (boxes.length > 3 && boxOf(el).width <= WIDEST_BOX_PX)) : true);
  return boxes.length > 1 && boxes.every(isPart) && !group.querySelector('[role=group]') ? boxes : [];
});

const contentOf = (part: Element): string => (part instanceof HTMLInputElement ? part.value : (part.textContent ?? '').replace(/\p{Cf}/gu, ''));

/** The value as it is shown, with the marks between the parts of a date. */
export function joinedValue(group: Element): string {
  const parts = segmentsOf(group);
  if (parts[0] instanceof HTMLInputElement) return parts.map(contentOf).join('');
  if (!parts.some(part => /\d/.test(contentOf(part)))) return '';
  const range = document.createRange();
  range.setStartBefore(parts[0]);
  range.setEndAfter(parts[parts.length - 1]);
  return range.toString().replace(/\p{Cf}/gu, '');
}

export interface Piece {
  ref: number;
  text: string;
}

/** Puts the numbers of 2031-03-09 in the order of a date's parts, which are known by how high they go. */
function inOrderOf(parts: Element[], [year, month, day, ...time]: string[]): string[] {
  const unitOf = (part: Element): string => {
    const most = Number(attr(part, 'aria-valuemax'));
    return /year|month|day/i.exec(attr(part, 'aria-label'))?.[0].toLowerCase() ?? (most > 31 ? 'year' : most === 12 ? 'month' : 'day');
  };
  return [...parts.slice(0, 3).map(part => ({ year, month, day })[unitOf(part)] ?? ''), ...time];
}

/** What to type into each part. It is empty if the text does not fit them. */
export function piecesFor(group: Element, text: string): Piece[] {
  const parts = segmentsOf(group);
  const runs = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const isCode = parts[0] instanceof HTMLInputElement && (takesOne(parts[0]) || runs.length !== parts.length);
  const pieces = !text ? parts.map(() => '') : isCode ? [...runs.join('')] : /^\d{4}-\d\d-\d\d/.test(text) ? inOrderOf(parts, text.split(/[-T :]/)) : runs;
  return pieces.length > parts.length ? [] : pieces.map((piece, i) => ({ ref: adopt(parts[i]), text: piece }));
}

/** Whether each part holds its piece. The pieces are set apart by spaces, and a part may pad a number. */
export function holdsPieces(group: Element, typed: string): boolean {
  const pieces = words(typed);
  const same = (got: string, wanted: string): boolean => got === wanted || (/^\d+$/.test(wanted) && got !== '' && Number(got) === Number(wanted));
  if (!pieces.length) return joinedValue(group) === '';
  return segmentsOf(group).slice(0, pieces.length).every((part, i) => [contentOf(part), attr(part, 'aria-valuenow')].some(got => same(got.toLowerCase(), pieces[i])));
}

/** What a box holds together with those after it, into which a page moves the focus as each one fills. */
export function spreadValue(box: Element): string {
  const boxesIn = (el: Element): HTMLInputElement[] => [...el.querySelectorAll<HTMLInputElement>(BOXES)].filter(input => input.localName === 'input');
  const boxes = lineage(box).slice(1, 6).map(boxesIn).find(found => found.length > 1) ?? [];
  return boxes.slice(boxes.indexOf(box as HTMLInputElement)).map(input => input.value).join('');
}
