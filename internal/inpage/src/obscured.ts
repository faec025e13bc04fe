// Why something that is laid out still cannot be read: it is covered, turned away, blurred, or the colour of its background.

import { openDialog } from './context';
import { boxOf, closest, contains, lineage, once, rootOf, styleOf } from './dom';
import { KINDS } from './roles';
import { directText } from './text';
import { channels } from './tone';
import { drawn, isSeen } from './visible';

/** Two colours whose channels differ by less than this, out of 255, look the same. */
const SAME_COLOUR = 8;

const alphaOf = (colour: string): number => Number(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.slice(1).find(Boolean) ?? 1);
const isOpaque = (el: Element): boolean => alphaOf(styleOf(el).backgroundColor) >= 0.95 && lineage(el).every(at => Number(styleOf(at).opacity) >= 0.95);
const floats = (el: Element): boolean => /fixed|absolute/.test(styleOf(el).position);
const isPinned = (el: Element): boolean => closest(el, at => styleOf(at).position === 'fixed') !== null;

/** The boxes that are painted over a page and let the pointer through, so that the browser's hit test leaves them out. */
const untouchable = once((): Element[] => drawn().filter(el => styleOf(el).pointerEvents === 'none' && floats(el) && isOpaque(el) && isSeen(el)));

const everythingTouchable = once((): CSSStyleSheet => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { pointer-events: auto !important }');
  return sheet;
});

/**
 * The elements painted at a point, from the top down. Those with pointer-events: none are slow to include, so unless
 * whole is set that is done only where an opaque one is known to be.
 */
function paintedAt(el: Element, x: number, y: number, whole = false): Element[] {
  const root = rootOf(el);
  const isThere = (other: Element): boolean => x >= boxOf(other).left && x <= boxOf(other).right && y >= boxOf(other).top && y <= boxOf(other).bottom;
  if (!whole && styleOf(el).pointerEvents !== 'none' && !untouchable().some(isThere)) return root.elementsFromPoint(x, y);
  const own = [...root.adoptedStyleSheets];
  root.adoptedStyleSheets = [...own, everythingTouchable()];
  const painted = root.elementsFromPoint(x, y);
  root.adoptedStyleSheets = own;
  return painted;
}

/** What is painted over and under the start of an element, or nothing if that is outside the window. */
function layersAt(el: Element, whole = false): { over: Element[]; under: Element[] } | undefined {
  const box = boxOf(el);
  const [x, y] = [box.left + Math.min(box.width / 2, 20), box.top + box.height / 2];
  if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) return undefined;
  const painted = paintedAt(el, x, y, whole);
  const own = painted.findIndex(at => contains(at, el) || contains(el, at));
  return own < 0 ? undefined : { over: painted.slice(0, own), under: painted.slice(own) };
}

/** Whether it fills the whole window, or the whole block that the element is in. */
function isSheetOver(sheet: Element, el: Element): boolean {
  const block = styleOf(sheet).position === 'absolute' ? (sheet as HTMLElement).offsetParent : null;
  const area = block && block !== document.body && contains(block, el) ? boxOf(block) : { width: innerWidth, height: innerHeight };
  return floats(sheet) && boxOf(sheet).width >= area.width * 0.9 && boxOf(sheet).height >= area.height * 0.9 && isOpaque(sheet);
}

const encloses = (outer: DOMRect, inner: DOMRect): boolean =>
  outer.left <= inner.left + 2 && outer.top <= inner.top + 2 && outer.right >= inner.right - 2 && outer.bottom >= inner.bottom - 2;

/**
 * Whether a cover hides an element for good: as an overlay on the window or block, as a panel stacked on the element's
 * own, or as one fixed box over another. Menus, messages and sticky bars do not count, since they go or can be scrolled
 * away from.
 */
function hides(cover: Element, el: Element): boolean {
  if (isSheetOver(cover, el)) return true;
  if (!isOpaque(cover) || !encloses(boxOf(cover), boxOf(el)) || closest(cover, at => KINDS.message(at) || KINDS.dialog(at) || at.matches('[role=menu], [role=listbox], [role=tooltip]'))) return false;
  const stacked = lineage(el).some(at => at.parentElement === cover.parentElement && encloses(boxOf(at), boxOf(cover)));
  const scrolls = lineage(el).slice(0, -2).some(at => /auto|scroll/.test(styleOf(at).overflowY) && at.scrollHeight > at.clientHeight);
  return (stacked && !isPinned(cover)) || (!scrolls && styleOf(cover).position === 'fixed' && isPinned(el) && (closest(el, KINDS.message) ?? closest(cover, KINDS.header)) !== null);
}

/** The opaque overlay that hides the page however it is scrolled, such as a crash screen. */
export const screenCover = once((): Element | null => {
  const centre = document.body ? paintedAt(document.body, innerWidth / 2, innerHeight / 2) : [];
  const sheet = centre.find(el => styleOf(el).position === 'fixed' && isSheetOver(el, document.body));
  const isUnder = (el: Element): boolean => !!sheet && directText(el) !== '' && !contains(sheet, el) && !!layersAt(el)?.over.includes(sheet);
  return sheet && drawn().slice(0, 2000).some(isUnder) ? sheet : null;
});

/** Whether it is the back of a card that has not been turned over. */
function isTurnedAway(el: Element): boolean {
  const face = closest(el, at => styleOf(at).backfaceVisibility === 'hidden' && lineage(at).some(outer => styleOf(outer).transform.startsWith('matrix3d')));
  if (!face) return false;
  const outer = lineage(face).slice(1);
  const turning = [face, ...outer.slice(0, Math.max(outer.findIndex(at => styleOf(at).transformStyle !== 'preserve-3d'), 0))];
  return turning.reduce((matrix, at) => new DOMMatrix(styleOf(at).transform).multiply(matrix), new DOMMatrix()).m33 < 0;
}

/** Whether it is too blurred to read. A page that is blurred behind an open dialog still counts as legible. */
function isBlurred(el: Element): boolean {
  const radius = (at: Element): number => Number(/blur\(([\d.]+)px\)/.exec(styleOf(at).filter)?.[1] ?? 0);
  return lineage(el).some(at => radius(at) >= parseFloat(styleOf(el).fontSize) / 4) && !openDialog();
}

/** Whether it paints anything but a plain colour. */
function hasPicture(el: Element): boolean {
  const decorated = ['::before', '::after'].some(part => getComputedStyle(el, part).content !== 'none');
  return decorated || styleOf(el).backgroundImage !== 'none' || styleOf(el).boxShadow.includes('inset') || el instanceof SVGElement || el.matches('img, video, canvas, iframe') || el.localName.includes('-');
}

/** Whether its text has the colour of what is painted under it. */
function blendsIn(el: Element, under: Element[]): boolean {
  const style = styleOf(el);
  if (!directText(el) || style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px' || style.mixBlendMode !== 'normal') return false;
  const at = under.findIndex(layer => alphaOf(styleOf(layer).backgroundColor) > 0);
  // With no colour of its own, a page is white only if it is light and in no frame.
  if (at < 0 ? window !== top || style.colorScheme !== 'normal' : !isOpaque(under[at])) return false;
  const [ink, ground] = [channels(style.webkitTextFillColor), at < 0 ? [255, 255, 255] : channels(styleOf(under[at]).backgroundColor)];
  return [0, 1, 2].every(i => Math.abs(ink[i] - ground[i]) < SAME_COLOUR) && !(at < 0 ? under : under.slice(0, at + 1)).some(hasPicture);
}

export function isObscured(el: Element): boolean {
  if (isTurnedAway(el) || isBlurred(el)) return true;
  const layers = layersAt(el);
  if (layers) return layers.over.some(cover => hides(cover, el)) || (blendsIn(el, layers.under) && blendsIn(el, layersAt(el, true)?.under ?? []));
  const cover = screenCover();
  return !!cover && !contains(cover, el) && !closest(el, KINDS.dialog);
}
