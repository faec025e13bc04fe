// The columns of tables and grids.

import { attr, closest, memo } from '../dom';
import { KINDS } from '../roles';
import { displayedText, shortText } from '../text';
import { Fit } from '../types';
import { tidy, Wanted } from '../words';

const CELLS = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';

/** A grid may wrap the cells of a row in other elements. */
const cellsOf = memo((row: Element): Element[] => {
  const marked = [...row.querySelectorAll(CELLS)].filter(cell => cell.parentElement?.closest('tr, [role=row]') === row);
  return marked.length ? marked : [...row.children];
});

/** The header of the column that a cell stands in. */
export const columnHeader = memo((cell: Element): Element | null => {
  const [table, row] = [closest(cell, KINDS.table), closest(cell, KINDS.row)];
  // A grid that draws only some of its columns numbers them.
  const index = Number(attr(cell, 'aria-colindex'));
  const numbered = index ? [...(table?.querySelectorAll(`[role=columnheader][aria-colindex="${index}"]`) ?? [])].findLast(shortText) : null;
  if (numbered) return numbered === cell ? null : numbered;
  const head = table?.querySelector('tr, [role=row]');
  if (!head || !row || head === row || !head.querySelector('th, [role=columnheader]') || head.querySelector('td')) return null;
  return cellsOf(head)[cellsOf(row).indexOf(cell)] ?? null;
});

export const isColumnHeader = (el: Element): boolean => el.matches('thead th, th[scope=col], [role=columnheader], tr:first-child:not(:has(td)) > th');

export function cellsUnder(header: Element): Element[] {
  return [...(closest(header, KINDS.table)?.querySelectorAll(CELLS) ?? [])].filter(cell => columnHeader(cell) === header);
}

/** Whether a text is a cell's own with the name of its column before it: "city Rome". */
export function namesCell(text: string, cell: Element): boolean {
  const header = columnHeader(cell);
  const value = header && [shortText(cell), tidy(displayedText(cell))].find(form => form && text.endsWith(' ' + form));
  const label = value ? text.slice(0, -value.length) : '';
  return label.trim() !== '' && new Wanted(label).fit(shortText(header ?? cell)) === Fit.Exact;
}

/** The name of the column that an element is in, if any. */
export function columnOf(el: Element): string {
  const cell = closest(el, KINDS.cell);
  const header = cell && columnHeader(cell);
  return header ? shortText(header) : '';
}

/** In a form that is laid out as a table, the header at the start of an element's row. */
export function rowLabelOf(el: Element): string {
  const first = el.closest('tr')?.firstElementChild;
  return first?.localName === 'th' && !first.contains(el) ? shortText(first) : '';
}
