// What a person can see.

import { boxOf, childNodesOf, closest, contains, elementAt, isFlat, lineage, memo, once, parentOf, rootOf, shadowOf, styleOf } from './dom';
import { watch } from './changes';
import { isKeySink, surfaceOf } from './widgets/surface';

/** Hidden is not laid out at all. Faint is laid out but cannot be seen: transparent, folded away or off the page. */
export const enum Sight { Hidden, Faint, Seen }

/** A page past this size is refused rather than searched. */
const MOST_ELEMENTS = 1_000_000;
const NEVER_DRAWN = new Set(['script', 'style', 'head', 'template', 'noscript', 'datalist', 'title', 'desc', 'defs']);

function offPage(el: Element, fixed: boolean): boolean {
  const box = boxOf(el);
  if (!box.width || !box.height) return false;
  if (fixed && (el as HTMLElement).offsetParent === null) {
    return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  }
  if (box.right > 0 && box.bottom > 0) return false;
  let { right, bottom } = box;
  for (const at of lineage(el).slice(1)) {
    right += at.scrollLeft;
    bottom += at.scrollTop;
    if (styleOf(at).flexDirection.endsWith('reverse') && at.scrollHeight > at.clientHeight) return false;
  }
  return bottom <= 0 || (right <= 0 && styleOf(el).direction !== 'rtl');
}

/** Whether a box that clips its content has no room for any. */
function folded(el: Element, style: CSSStyleDeclaration): boolean {
  if (el === document.body || el === document.documentElement || style.display === 'inline') return false;
  const box = boxOf(el);
  const noRoom = (box.height <= 1 || el.clientHeight === 0) && style.overflowY !== 'visible';
  if (!noRoom && !(box.width <= 1 && style.overflowX !== 'visible')) return false;
  // Positioned children can escape the clip.
  const escapes = (child: Element): boolean =>
    styleOf(child).position === 'fixed' || (styleOf(child).position === 'absolute' && style.position === 'static');
  return ![...el.children].some(escapes);
}

/** What an element's own style does to it and to everything inside it. */
const reach = memo((el: Element): Sight => {
  const parent = parentOf(el);
  const above = parent ? reach(parent) : Sight.Seen;
  if (above === Sight.Hidden || NEVER_DRAWN.has(el.localName)) return Sight.Hidden;
  const style = styleOf(el);
  const display = style.display;
  if (display === 'none' || display === '') return Sight.Hidden;
  if (parent instanceof HTMLDetailsElement && !parent.open && el.localName !== 'summary') return Sight.Hidden;
  if (style.contentVisibility === 'hidden') return Sight.Hidden;
  if (above === Sight.Faint || style.opacity === '0') return Sight.Faint;
  if (display === 'contents') return Sight.Seen;
  if (style.overflow !== 'visible' && folded(el, style)) return Sight.Faint;
  const position = style.position;
  const moved = style.transform !== 'none';
  if (position === 'static' && !moved) return Sight.Seen;
  if (/^rect\((0|1)px,? \1px,? \1px,? \1px\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) return Sight.Faint;
  if (moved && /^matrix\((0, 0, 0, |[^,]+, 0, 0, 0,)/.test(style.transform)) return Sight.Faint;
  return offPage(el, position === 'fixed') ? Sight.Faint : Sight.Seen;
});

/** Whether the text directly inside an element shows. */
export function showsText(el: Element): boolean {
  if (reach(el) !== Sight.Seen || (el instanceof HTMLDetailsElement && !el.open)) return false;
  const style = styleOf(el);
  const invisibleInk = /^rgba\(.*, 0\)$/.test(style.color) && !style.backgroundClip.includes('text') && style.textShadow === 'none';
  return style.visibility === 'visible' && style.fontSize !== '0px' && !invisibleInk;
}

export function mayShow(el: Element): boolean {
  return reach(el) === Sight.Seen;
}

const ownSight = memo((el: Element): Sight => {
  const sight = reach(el);
  if (sight === Sight.Hidden || styleOf(el).visibility !== 'visible') return Sight.Hidden;
  const box = boxOf(el);
  if (box.width > 0 && box.height > 0) return sight;
  if (el instanceof HTMLInputElement) return Sight.Hidden;
  // A box with no size still shows what overflows it.
  const filled = childNodesOf(el).some(node =>
    node instanceof Element ? ownSight(node) !== Sight.Hidden : node instanceof Text && node.data.trim() !== '');
  return filled ? sight : Sight.Hidden;
});

export function isToggle(el: Element): el is HTMLInputElement {
  return el instanceof HTMLInputElement && (el.type === 'checkbox' || el.type === 'radio');
}

export function isFileInput(el: Element): el is HTMLInputElement {
  return el instanceof HTMLInputElement && el.type === 'file';
}

/** The picture of a switch or a box that stands beside its hidden input, and takes the click for it. */
function drawingOf(input: Element): Element | null {
  const next = input.nextElementSibling;
  const alone = isToggle(input) && next && input.parentElement?.childElementCount === 2 && !next.matches('a, button, input');
  return alone && ownSight(next) === Sight.Seen && styleOf(next).cursor === 'pointer' && boxOf(next).width < 80 && !next.textContent?.trim() ? next : null;
}

/** What a person sees of a control: for a styled checkbox or file input its label, and for a widget's inner input the widget. */
export const faceOf = memo((el: Element): Element => {
  if (el.matches('input[type=range]') && reach(el) === Sight.Faint) return lineage(el).slice(1, 4).find(at => ownSight(at) === Sight.Seen) ?? el;
  if (!isToggle(el) && !isFileInput(el)) {
    const surface = surfaceOf(el);
    const inner = surface && reach(el) !== Sight.Hidden && styleOf(el).visibility === 'visible' && (ownSight(el) !== Sight.Seen || boxOf(el).width < 12 || isKeySink(el) || styleOf(el).pointerEvents === 'none');
    return inner && ownSight(surface) === Sight.Seen ? surface : el;
  }
  if (ownSight(el) === Sight.Seen) return el;
  const drawn = ownSight(el) === Sight.Faint && mayShow(parentOf(el) ?? el) && boxOf(el).width > 4 && !offPage(el, false) && styleOf(el).pointerEvents !== 'none';
  if (drawn) return el;
  const label = [...(el.labels ?? [])].find(label => ownSight(label) === Sight.Seen);
  return label && (contains(label, el) || label.parentNode === el.parentNode) ? label : (drawingOf(el) ?? label ?? el);
});

export const sightOf = memo((el: Element): Sight => {
  const sight = ownSight(faceOf(el));
  const parent = parentOf(el);
  // Styled controls are often a transparent real one laid over a picture.
  const overlaid = sight === Sight.Faint && parent !== null && el.matches('input[type=checkbox], input[type=radio], input[type=file], select')
    && mayShow(parent) && boxOf(el).width > 4 && !offPage(el, false);
  return overlaid ? Sight.Seen : sight;
});

export function isSeen(el: Element): boolean {
  return sightOf(el) === Sight.Seen;
}

/** The elements under root that are laid out, and the styled inputs among the others, in page order. */
export const drawnIn = memo((root: Element): Element[] => {
  const found: Element[] = [];
  const stack = [root];
  for (let el; (el = stack.pop()); ) {
    if (reach(el) === Sight.Hidden) {
      if (isToggle(el) || isFileInput(el)) found.push(el);
      continue;
    }
    if (found.push(el) > MOST_ELEMENTS) throw new Error(`darn: the page has over ${MOST_ELEMENTS} elements`);
    const shadow = shadowOf(el);
    if (shadow) watch(shadow);
    if (el.localName === 'select') continue;
    const children = childNodesOf(el);
    for (let i = children.length - 1; i >= 0; i--) {
      const child = children[i];
      if (child instanceof Element) stack.push(child);
    }
  }
  return found;
});

export function drawn(): Element[] {
  const top = document.body ?? document.documentElement;
  return top ? drawnIn(top) : [];
}

/** The elements that match a selector, hidden ones perhaps among them. It reads no styles, so the caller must ask whether each one shows. */
export function perhapsDrawn(selector: string): Element[] {
  const { body } = document;
  if (!body || !isFlat()) return drawn().filter(el => el.matches(selector));
  return [...(body.matches(selector) ? [body] : []), ...body.querySelectorAll(`:is(${selector}):not(option, optgroup)`)];
}

export const roots = once((): (Document | ShadowRoot)[] => [...new Set([document, ...drawn().map(rootOf)])]);

const positions = once(() => new Map(drawn().map((el, i) => [el, i])));

/** An element's place in page order. */
export function orderOf(el: Element): number {
  return positions().get(el) ?? -1;
}

/** Sorts items from page order into the order on screen, where flex-direction or the order property makes those differ. */
export function inScreenOrder<T>(all: T[], elementOf: (item: T) => Element): T[] {
  const reordered = (item: T): boolean => lineage(elementOf(item)).slice(0, 4).some(at => styleOf(at).order !== '0' || styleOf(at).flexDirection.endsWith('reverse'));
  if (all.length > 500 || !all.some(reordered)) return all;
  return all.toSorted((a, b) => {
    const [p, q] = [boxOf(elementOf(a)), boxOf(elementOf(b))];
    const level = p.top < q.bottom - 2 && q.top < p.bottom - 2;
    return level ? (p.left - q.left) * (styleOf(elementOf(a)).direction === 'rtl' ? -1 : 1) : p.top - q.top;
  });
}

/** The layers that between them fill the window, as a modal and its backdrop do. */
const overlay = once((): Element[] => {
  const spots = [[0.02, 0.5], [0.98, 0.5], [0.5, 0.98], [0.5, 0.5], [0.5, 0.3]];
  const layers = spots.map(([x, y]) => closest(elementAt(x * innerWidth, y * innerHeight), at => styleOf(at).position === 'fixed'));
  return layers.every(layer => layer !== null) ? layers : [];
});

function clippedAway(el: Element): boolean {
  const box = boxOf(el);
  for (const at of lineage(el).slice(1, -2)) {
    const { overflow, position } = styleOf(at);
    if (/auto|scroll/.test(overflow) || position === 'fixed') return false;
    const edge = boxOf(at);
    const outside = box.right <= edge.left || box.left >= edge.right || box.bottom <= edge.top || box.top >= edge.bottom;
    if (overflow !== 'visible' && outside) return true;
  }
  return false;
}

/** Whether a person could use the element without first closing or moving something. */
export const isUsable = memo((el: Element): boolean => {
  const face = faceOf(el);
  // A hidden file input is used through what is drawn around it.
  const around = isFileInput(face) && !isSeen(face) && closest(face, isSeen);
  if (around) return isUsable(around);
  if (closest(face, '[inert]')) return false;
  const box = boxOf(face);
  const top = elementAt(box.left + box.width / 2, box.top + box.height / 2);
  if (top && contains(face, top)) return isSeen(el) || sightOf(parentOf(el) ?? el) === Sight.Seen;
  if (!isSeen(el) || clippedAway(face)) return false;
  return overlay().length === 0 || overlay().some(layer => contains(layer, face));
});
