// The text that counts in a check: what a person could read there, and did not just type.

import { deafToWheel } from './changes';
import { ROW_BREAK } from './compare/text';
import { isMarkedRow, peersOf } from './context';
import { boxOf, childNodesOf, closest, contains, lineage, once, rootOf, styleOf } from './dom';
import { codedAs, KINDS } from './roles';
import { directText, gapAround, textReader } from './text';
import { drawn, faceOf } from './visible';

const entered = new WeakSet<Element>();

/** Notes that a step put a value into a control, where it proves nothing about the rest of the page. */
export function markEntered(control: Element): void {
  entered.add(control);
}

export const wasEntered = (control: Element): boolean => entered.has(control);

const isTile = (el: Element): boolean => (el.childElementCount > 1 || codedAs(el, /^(row|item|card|tile|entry)$/)) && peersOf(el).length > 0;

/** Cells and controls are set off by a tab, so that a "No" in one does not deny the next. */
function gap(el: Element): string {
  const usual = gapAround(el);
  if (usual === '\n') return isMarkedRow(el) || isTile(el) ? ROW_BREAK : usual;
  return usual && '\t';
}

const skipsEntered = (el: Element): boolean => entered.has(el);
export const legibleText = textReader({ asDisplayed: false, gap, skips: skipsEntered });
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
    // What is inside can be scrolled into this box, so the box stands for it from here on.
    box = edge;
  }
  return false;
}

function isOpaque(el: Element): boolean {
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(styleOf(el).backgroundColor);
  return Number(alpha?.[1] ?? alpha?.[2] ?? 1) >= 0.95 && lineage(el).every(at => Number(styleOf(at).opacity) >= 0.95);
}

/** Whether an opaque sheet hides the whole window, or the whole block that the text is in. A menu or a sticky bar is no such sheet. */
function isSheetOver(sheet: Element, el: Element): boolean {
  const { position } = styleOf(sheet);
  const block = position === 'absolute' ? (sheet as HTMLElement).offsetParent : null;
  const area = block && block !== document.body && contains(block, el) ? boxOf(block) : { width: innerWidth, height: innerHeight };
  return /fixed|absolute/.test(position) && boxOf(sheet).width >= area.width * 0.9 && boxOf(sheet).height >= area.height * 0.9 && isOpaque(sheet);
}

function sheetOver(el: Element): Element | null | undefined {
  const box = boxOf(el);
  const [x, y] = [box.left + Math.min(box.width / 2, 20), box.top + box.height / 2];
  if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight || styleOf(el).pointerEvents === 'none') return undefined;
  for (const top of rootOf(el).elementsFromPoint(x, y)) {
    if (contains(top, el) || contains(el, top)) break;
    if (isSheetOver(top, el)) return top;
  }
  return null;
}

/** The sheet that stays over the page however it is scrolled, such as a crash screen. */
export const screenCover = once((): Element | null => {
  const centre = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  const sheet = centre.find(el => styleOf(el).position === 'fixed' && isSheetOver(el, document.body));
  const hides = (el: Element): boolean => !!sheet && directText(el) !== '' && !contains(sheet, el) && sheetOver(el) === sheet;
  return sheet && drawn().slice(0, 2000).some(hides) ? sheet : null;
});

/** Whether a person could read an element, at most after scrolling. */
export function isLegible(control: Element): boolean {
  const el = faceOf(control);
  if (isClipped(el)) return false;
  const sheet = sheetOver(el);
  if (sheet !== undefined) return sheet === null;
  const cover = screenCover();
  return !cover || contains(cover, el) || closest(el, KINDS.dialog) !== null;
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
