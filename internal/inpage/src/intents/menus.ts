// Finding the menu to open, or the row to hover over, so that a hidden control shows.

import { isMarkedRow } from '../context';
import { attr, closest, contains, lineage } from '../dom';
import { iconOf, nameOf } from '../names';
import { codeNames, isClickable, takesValue } from '../roles';
import { drawn, drawnIn, isSeen } from '../visible';

const MENU_NAME = /^((open|show|toggle|main|user|account|profile|site|more|row) )*(menu|navigation|more|actions|options)$|^[☰≡⋮⋯…]$|^\.\.\.$/i;
const MENU_CODE = /\b(hamburger|burger|toggler|kebab|ellipsis|avatar|(menu|nav|dropdown) (toggle|button|btn|trigger|icon))\b/;

/** Whether a click on an element would only open a menu or a panel. */
export function isClosedMenu(el: Element): boolean {
  if (takesValue(el) || attr(el, 'aria-expanded') === 'true') return false;
  if (el.localName === 'summary') return !el.closest('details')?.open;
  if (el.matches('[aria-expanded], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])')) return true;
  const leadsAway = el instanceof HTMLAnchorElement && !/^(#|javascript:|$)/.test(attr(el, 'href'));
  return !leadsAway && (MENU_NAME.test(nameOf(el)) || /[▾▼⌄]$/.test(nameOf(el)) || MENU_CODE.test(`${codeNames(el).flat().join(' ')} ${iconOf(el)}`));
}

/** The nearest element on show around a hidden one. Its row, say, may show it under the pointer. */
export function holderOf(hidden: Element): Element | null {
  const nearest = closest(hidden, isSeen);
  const holder = (nearest && lineage(nearest).slice(0, 2).find(isMarkedRow)) ?? nearest;
  return holder === document.body || holder === document.documentElement ? null : holder;
}

/** The control that says it opens one of the hidden boxes around an element, or else the one just before them. */
export function openerOf(hidden: Element): Element | null {
  const holder = holderOf(hidden);
  const boxes = lineage(hidden).filter(at => !contains(at, closest(hidden, isSeen) ?? document.body));
  const ids = boxes.map(box => box.id).filter(Boolean);
  const names = (el: Element): boolean => ['aria-controls', 'popovertarget'].some(name => ids.includes(attr(el, name)));
  const declared = ids.length ? drawn().find(el => el.hasAttributes() && names(el) && isSeen(el)) : undefined;
  if (declared || !holder) return declared ?? null;
  const before = drawnIn(holder).slice(0, 100).filter(el => el.compareDocumentPosition(hidden) & Node.DOCUMENT_POSITION_FOLLOWING && isClickable(el) && isSeen(el));
  return before.findLast(isClosedMenu) ?? (boxes.length > 1 && before.length === 1 ? before[0] : null);
}
