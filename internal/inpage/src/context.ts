// Where an element stands: its row, section, dialog and landmark.

import { attr, closest, contains, isFlat, lineage, memo, once, parentOf } from './dom';
import { labelsOf, nameOf, titleOfArea } from './names';
import { codedAs, headingLevel, isControl, KINDS, roleOf, takesValue } from './roles';
import { directText, shortText, writtenText } from './text';
import { drawn, drawnIn, isSeen, orderOf, perhapsDrawn } from './visible';
import { tidy } from './words';

export function isMarkedRow(el: Element): boolean {
  return el.matches('tr, li, article, [role=row], [role=listitem], [role=treeitem]');
}

/** Whether two siblings are built alike, as the entries of a list are. */
export function arePeers(a: Element, b: Element): boolean {
  if (a === b || a.localName !== b.localName) return false;
  if (isMarkedRow(a)) return isMarkedRow(b);
  if (KINDS.cell(a) || !a.childElementCount || !b.childElementCount) return false;
  return a.classList[0] === b.classList[0] && a.firstElementChild?.localName === b.firstElementChild?.localName;
}

export function peersOf(el: Element): Element[] {
  const near = [el.previousElementSibling, el.nextElementSibling, el.parentElement?.firstElementChild, el.parentElement?.lastElementChild];
  return near.filter((other): other is Element => !!other && arePeers(el, other));
}

/** The row, list item or card that a text stands in. */
export function rowAround(text: Element): Element | null {
  const chain = lineage(text).slice(0, -2);
  const holdsMore = (el: Element): boolean => tidy(writtenText(el)) !== shortText(text) || drawnIn(el).some(inner => isControl(inner) && !contains(inner, text));
  const called = (el: Element): boolean => codedAs(el, /^(row|item|card|tile|entry)$/) && holdsMore(el);
  return chain.find(KINDS.row)
    ?? chain.find(el => isMarkedRow(el) || called(el))
    ?? chain.slice(0, 6).find(el => peersOf(el).length > 0 && holdsMore(el))
    ?? chain.slice(0, 3).find(holdsMore)
    ?? null;
}

/** The row of a control: one that the markup marks, or one whose neighbours hold the same control. */
function rowOfControl(el: Element): Element | null {
  const holdsTwin = (peer: Element): boolean =>
    drawnIn(peer).slice(0, 200).some(other => other.localName === el.localName && roleOf(other) === roleOf(el) && shortText(other) === shortText(el)
      && (!labelsOf(el).length || nameOf(other) === nameOf(el)) && attr(other, 'placeholder') === attr(el, 'placeholder'));
  const chain = lineage(el).slice(1, -2);
  const repeated = chain.slice(0, 6).find(at => peersOf(at).some(holdsTwin));
  if (takesValue(el) && labelsOf(el).length && !repeated) return null;
  return chain.find(at => isMarkedRow(at) || at === repeated) ?? null;
}

/** The text that tells an element's row from the others. Words are steadier than numbers and dates. */
export const rowKey = memo((el: Element): Element | null => {
  const row = rowOfControl(el);
  if (!row) return null;
  const texts = drawnIn(row).slice(0, 200).filter(inner =>
    directText(inner) && !contains(el, inner) && !closest(inner, 'button, [role=button]') && closest(inner, at => at === row || isMarkedRow(at)) === row);
  const elsewhere = new Set(peersOf(row).flatMap(peer => drawnIn(peer).slice(0, 200).map(directText)));
  const own = texts.filter(inner => !elsewhere.has(directText(inner)));
  return own.find(inner => /\p{L}|\d{3}/u.test(directText(inner))) ?? own[0] ?? texts[0] ?? null;
});

export const headings = once((): Element[] =>
  perhapsDrawn('h1, h2, h3, h4, h5, h6, [role=heading], legend, caption').filter(el => shortText(el) !== ''));

function comesAfter(a: Element, b: Element): boolean {
  return isFlat() ? (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_PRECEDING) !== 0 : orderOf(a) > orderOf(b);
}

/** The container that a heading is the title of, if it has one. */
export const areaOf = memo((heading: Element): Element | null => {
  const isArea = (el: Element): boolean => ['section', 'dialog', 'form', 'table', 'item', 'sidebar', 'nav'].some(kind => KINDS[kind](el));
  return closest(parentOf(heading), isArea);
});

/** The index of the last heading at or before an element. */
function headingBefore(el: Element): number {
  const all = headings();
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (comesAfter(all[middle], el)) high = middle;
    else low = middle + 1;
  }
  return low - 1;
}

/** The headings that an element stands under, nearest first. */
export const headingsOver = memo((el: Element): Element[] => {
  const over: Element[] = [];
  let level = Infinity;
  for (let i = headingBefore(el), looked = 0; i >= 0 && level > 1 && looked < 300; i--, looked++) {
    const heading = headings()[i];
    const area = areaOf(heading);
    if (headingLevel(heading) >= level || (area && !contains(area, el)) || contains(heading, el)) continue;
    over.push(heading);
    level = headingLevel(heading);
  }
  return over;
});

export function sectionOf(el: Element): string {
  const heading = headingsOver(el)[0];
  return heading ? shortText(heading) : '';
}

export const landmarkOf = memo((el: Element): string => {
  const chain = lineage(el).slice(1, -2);
  const inside = (kind: string): boolean => chain.some(KINDS[kind]);
  return ['dialog', 'header', 'footer', 'sidebar', 'nav', 'main'].find(inside) ?? '';
});

export function dialogTitle(el: Element): string {
  const dialog = closest(parentOf(el), KINDS.dialog);
  return dialog && !(headingLevel(el) && shortText(el) === titleOfArea(dialog)) ? titleOfArea(dialog) : '';
}

export function formOf(el: Element): HTMLFormElement | null {
  return (el as HTMLInputElement).form ?? (closest(el, 'form') as HTMLFormElement | null);
}

/** The dialog on top, if one is open. */
export const openDialog = once((): Element | null =>
  drawn().findLast(el => el.hasAttributes() && KINDS.dialog(el) && !closest(parentOf(el), KINDS.dialog) && isSeen(el) && writtenText(el).trim() !== '') ?? null);
