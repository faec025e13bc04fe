// The text that counts in a check: what a person could read there, and did not just type.

import { deafToWheel } from './changes';
import { ROW_BREAK } from './compare/text';
import { isMarkedRow, peersOf } from './context';
import { boxOf, childNodesOf, lineage, styleOf } from './dom';
import { isObscured } from './obscured';
import { codedAs } from './roles';
import { gapAround, textReader } from './text';
import { faceOf } from './visible';

const entered = new WeakSet<Element>();

/**
 * Notes that a step typed or chose a value in a control. Checks of the page's text then skip it, or they would pass on
 * the test's own input.
 */
export function markEntered(control: Element): void {
  entered.add(control);
}

export const wasEntered = (control: Element): boolean => entered.has(control);

const isTile = (el: Element): boolean => (el.childElementCount > 1 || codedAs(el, /^(row|item|card|tile|entry)$/)) && peersOf(el).length > 0;

/**
 * What separates an element's text from its neighbours'. Rows and tiles get ROW_BREAK, which no match crosses. Cells
 * and controls get a tab, so that a "No" in one is not read as negating the next.
 */
function gap(el: Element): string {
  const usual = gapAround(el);
  if (usual === '\n') return isMarkedRow(el) || isTile(el) ? ROW_BREAK : usual;
  return usual && '\t';
}

const skipsEntered = (el: Element): boolean => entered.has(el);
export const legibleText = textReader({ asDisplayed: false, gap, skips: skipsEntered });
/** legibleText without what is struck out, such as an old price. */
export const currentText = textReader({ asDisplayed: false, gap, skips: el => entered.has(el) || styleOf(el).textDecorationLine.includes('line-through') });
export const legibleAsDisplayed = textReader({ asDisplayed: true, gap, skips: skipsEntered });

/** Whether it lies outside a box that hides its overflow and that no wheel scrolls, as a carousel's next slide does. */
function isClipped(el: Element): boolean {
  let [box, position] = [boxOf(el), styleOf(el).position];
  for (const outer of lineage(el).slice(1, -2)) {
    if (position === 'fixed' || !box.width || !box.height) return false;
    const style = styleOf(outer);
    if (position === 'absolute' && style.position === 'static' && style.transform === 'none') continue;
    position = style.position;
    if (style.overflow === 'visible' || /^(inline|contents)$/.test(style.display)) continue;
    const edge = boxOf(outer);
    const beside = /hidden|clip/.test(style.overflowX) && (box.right <= edge.left + 1 || box.left >= edge.right - 1);
    const beyond = /hidden|clip/.test(style.overflowY) && (box.bottom <= edge.top + 1 || box.top >= edge.bottom - 1);
    if ((beside || beyond) && lineage(outer).slice(0, 2).every(deafToWheel) && !outer.matches('[role=grid] *, [role=tablist]')) return true;
    // The element can be scrolled into this box, so further out only the box itself needs to be in view.
    box = edge;
  }
  return false;
}

/** Whether a person could read an element, at most after scrolling. */
export function isLegible(control: Element): boolean {
  const el = faceOf(control);
  return !isClipped(el) && !isObscured(el);
}

/** The innermost elements whose text passes a test, and that a person could read. */
export function legibleHolders(root: Element, test: (el: Element) => boolean, most = 20): Element[] {
  const found: Element[] = [];
  const visit = (el: Element): void => {
    const inner = childNodesOf(el).filter((node): node is Element => node instanceof Element && legibleText(node) !== '' && test(node));
    const ownToo = inner.length === 0 || el instanceof HTMLSelectElement;
    if (ownToo && isLegible(el)) found.push(el);
    for (const child of ownToo ? [] : inner) if (found.length < most) visit(child);
  };
  if (test(root)) visit(root);
  return found;
}
