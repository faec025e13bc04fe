// What opens and closes a section or a node of a tree.

import { adopt, attr, boxOf, closest, parentOf, styleOf } from '../dom';
import { isCheckable, isClickable } from '../roles';
import { directText, shortText } from '../text';
import { drawnIn, isSeen } from '../visible';

const NODE = '[role=treeitem], [role=row][aria-expanded], [role=row][aria-level]';
const WIDEST_ARROW_PX = 48;

export interface Opener {
  /** Null if the page does not say. */
  expanded: boolean | null;
  /** The element to click or, with a key, to press that in. */
  ref: number;
  key?: string;
}

/** The element that says whether this one is open: itself, one around it, or the one button in its row or heading. */
function bearerOf(el: Element): Element | null {
  const own = closest(el, `[aria-expanded], details > summary, ${NODE}`);
  if (own?.matches('[aria-expanded], details > summary')) return own;
  if (el instanceof HTMLDetailsElement) return el.querySelector('summary');
  const row = own ?? closest(el, 'tr, li, [role=row], h1, h2, h3, h4, h5, h6') ?? el;
  const inside = drawnIn(row).filter(at => at.matches('[aria-expanded]:not([aria-haspopup], [role=combobox])') && closest(at, at => at === row || at.matches('li, tr')) === row);
  return inside.length === 1 ? inside[0] : null;
}

export function isExpanded(el: Element): boolean | null {
  const bearer = bearerOf(el);
  return bearer && (bearer.hasAttribute('aria-expanded') ? attr(bearer, 'aria-expanded') === 'true' : bearer.matches('[open] > *'));
}

/** The picture before a node's name. A click on the name itself may choose or tick the node. */
function arrowOf(node: Element): Element | undefined {
  const own = drawnIn(node).slice(1).filter(el => closest(el, NODE) === node && isSeen(el));
  const name = own.findIndex(el => /[\p{L}\p{N}]{2}/u.test(directText(el)) && boxOf(el).width > 0 && !el.matches('i, [aria-hidden=true]'));
  const pictured = (el: Element): boolean => el.matches('svg, img, i, button, [role=img]') || !!shortText(el) || isClickable(el) || styleOf(el).backgroundImage !== 'none';
  const ticks = (el: Element): boolean => !!closest(el, at => at !== node && closest(parentOf(at), NODE) === node && drawnIn(at).some(isCheckable) && boxOf(at).width <= WIDEST_ARROW_PX);
  return own.slice(0, name < 0 ? undefined : name).find(el => boxOf(el).width <= WIDEST_ARROW_PX && pictured(el) && !ticks(el));
}

export function openerOf(el: Element): Opener {
  const [bearer, expanded] = [bearerOf(el), isExpanded(el)];
  if (!bearer?.matches(NODE)) return { expanded, ref: adopt(bearer && !closest(el, at => at === bearer) ? bearer : el) };
  const arrow = arrowOf(bearer);
  if (arrow || !bearer.hasAttribute('tabindex')) return { expanded, ref: adopt(arrow ?? el) };
  return { expanded, ref: adopt(bearer), key: expanded === (styleOf(bearer).direction === 'rtl') ? 'ArrowRight' : 'ArrowLeft' };
}
