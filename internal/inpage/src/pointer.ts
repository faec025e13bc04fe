// Making sure that a click can land on its element, and that it did.

import { deafToClicks, deafToPresses, nextFrame } from './changes';
import { formOf } from './context';
import { attr, boxOf, closest, commonAncestor, contains, elementAt, focused, forget, lineage, parentOf, styleOf } from './dom';
import { markEntered } from './legible';
import { overhear } from './listeners';
import { labelsOf, nameOf } from './names';
import { isControl, isDisabled, isDropdown, isField, KINDS, roleOf, takesValue } from './roles';
import { writtenText } from './text';
import type { Point } from './types';
import { faceOf, isFileInput, isToggle, Sight, sightOf } from './visible';
import { clip } from './words';

export type Gesture = 'click' | 'hover' | 'type';

export interface Aim extends Partial<Point> {
  /** Why the element cannot be used yet. */
  problem?: string;
  /** It is transparent, and may show once the pointer is over it. */
  faint?: boolean;
  /** It is covered by something that the pointer is on, such as a tooltip, which may go if the pointer moves. */
  held?: boolean;
  /** Nothing listens to it, so its script may still be on the way. */
  deaf?: boolean;
}

const layerOf = (el: Element): Element => closest(el, at => /fixed|absolute|sticky/.test(styleOf(at).position)) ?? el;

function describe(el: Element): string {
  const layer = layerOf(el);
  const name = attr(layer, 'id') ? '#' + attr(layer, 'id') : layer.classList[0] ? '.' + layer.classList[0] : '';
  const text = clip(writtenText(layer) || nameOf(layer), 60);
  return `<${layer.localName}${name}>${text && ` "${text}"`}`;
}

/** Whether a pointer over top reaches el. */
function reaches(top: Element | null, el: Element, gesture: Gesture): boolean {
  if (!top) return false;
  if (contains(el, top)) {
    // A control inside the element, such as a link in a label, would take the click for itself.
    const inner = closest(top, at => at === el || isControl(at));
    return gesture !== 'click' || inner === el || (!!inner && faceOf(inner) === el) || inner === (el as HTMLLabelElement).control || writtenText(inner ?? el).trim() === writtenText(el).trim();
  }
  if (labelsOf(el).some(label => label instanceof HTMLLabelElement && contains(label, top)) && !closest(top, 'a[href]')) return true;
  if (styleOf(el).pointerEvents === 'none' && contains(top, el)) return !isControl(el) || gesture === 'type';
  // A caption that ignores the pointer lets it through to the shape that was drawn before it.
  if (styleOf(el).pointerEvents === 'none' && !isControl(el) && top.parentNode === el.parentNode && top.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING) return true;
  // Text that is slotted into an element is hit as its host.
  if ([...el.querySelectorAll('slot')].some(slot => slot.assignedNodes().some(node => node instanceof Text && node.parentNode === top))) return true;
  // A widget may draw its placeholder, or a styled box, over its own input.
  const common = commonAncestor(top, el);
  const [inner, outer] = [el.getBoundingClientRect(), common.getBoundingClientRect()];
  const snug = outer.height < inner.height + 40 && lineage(el).indexOf(common) <= 3 && common !== document.body;
  return takesValue(el) && snug && !closest(top, isControl) && styleOf(top).position !== 'fixed';
}

function spots(el: Element): Point[] {
  const own = [...el.getClientRects()].filter(box => box.width > 0 && box.height > 0);
  const range = document.createRange();
  range.selectNodeContents(el);
  const boxes = own.length ? own : [...range.getClientRects()];
  return boxes.slice(0, 3).flatMap(box => {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) return [];
    return [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.08, 0.5], [0.5, 0.2], [0.5, 0.8]].map(([x, y]) => ({ x: left + width * x, y: top + height * y }));
  });
}

async function holdsStill(el: Element): Promise<boolean> {
  const above = new Set(lineage(el));
  const moving = document.getAnimations().some(animation =>
    animation.playState === 'running' && animation.effect instanceof KeyframeEffect && above.has(animation.effect.target as Element)
    && animation.effect.getComputedTiming().endTime !== Infinity
    && animation.effect.getKeyframes().some(frame => Object.keys(frame).some(property => /transform|translate|scale|top|left|right|bottom|margin|height|width|opacity/i.test(property))));
  if (!moving) return true;
  const place = (): string => JSON.stringify(el.getBoundingClientRect());
  const before = place();
  await nextFrame();
  await nextFrame();
  forget();
  return place() === before;
}

function actsByItself(el: Element): boolean {
  const link = closest(el, 'a[href]');
  if (link && !/^(#|javascript:void.*)?$/.test(attr(link, 'href'))) return true;
  return takesValue(el) || closest(el, 'summary, label, [popovertarget], [commandfor]') !== null || (formOf(el) !== null && attr(el, 'type') !== 'button');
}

/** Scrolls an element into view and finds a point at which the pointer reaches it. */
export async function aim(el: Element, gesture: Gesture): Promise<Aim> {
  if (sightOf(el) === Sight.Hidden) return { problem: 'is hidden' };
  if (gesture !== 'hover' && isDisabled(el)) return { problem: 'is disabled' };
  const face = faceOf(el);
  if (!(await holdsStill(face))) return { problem: 'keeps moving' };
  // Avoid the small icons in a dropdown's box, which clear it or remove one of its choices.
  const clears = (top: Element | null): boolean => isDropdown(el) && boxOf(face).width > 80 && !!top && top !== el && boxOf(top).width < 32;
  const open = (): Point | undefined => {
    const reached = ({ x, y }: Point): boolean => reaches(elementAt(x, y), face, gesture);
    return spots(face).find(spot => reached(spot) && !clears(elementAt(spot.x, spot.y))) ?? spots(face).find(reached);
  };
  let point = open();
  for (const block of ['center', 'end', 'start'] as const) {
    if (point) break;
    face.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    forget();
    point = open();
  }
  if (!point) {
    const [centre] = spots(face);
    const cover = centre && elementAt(centre.x, centre.y);
    if (!cover) return { problem: 'is outside the window and cannot be scrolled into it' };
    // Suggestions or a calendar under the last field close when it is left.
    const active = focused();
    if (active instanceof HTMLElement && active !== el && isField(active) && !closest(cover, at => KINDS.dialog(at) && contains(at, active))) active.blur();
    const layer = layerOf(cover);
    const held = layer.matches(':hover') && !contains(layer, face) && boxOf(layer).width < innerWidth * 0.9;
    return { problem: styleOf(face).pointerEvents === 'none' ? 'ignores the pointer' : `is covered by ${describe(cover)}`, held };
  }
  if (sightOf(el) === Sight.Faint && !isToggle(el) && !isFileInput(el)) return { ...point, faint: true, problem: 'is transparent' };
  if (gesture === 'click') guard(face);
  if (gesture === 'click' && attr(el, 'role') === 'combobox') markEntered(el);
  return { ...point, deaf: gesture === 'click' && !actsByItself(el) && roleOf(el) !== 'heading' && deafToClicks(el) };
}

/** The place in this document of a point in a frame's viewport. */
export function throughFrame(frame: Element, inner: Point): Aim {
  const outer = (): Point => {
    const box = frame.getBoundingClientRect();
    const style = styleOf(frame);
    const scale = box.width / ((frame as HTMLElement).offsetWidth || box.width);
    return {
      x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + inner.x) * scale,
      y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + inner.y) * scale,
    };
  };
  const cover = (): Element | null => elementAt(outer().x, outer().y);
  if (cover() !== frame) {
    frame.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    if (cover() !== frame) scrollBy({ top: outer().y - innerHeight / 2, behavior: 'instant' });
    const top = cover();
    // The browser routes input by the last frame that it drew, so after scrolling the caller must wait and aim again.
    return { problem: top === frame || !top ? 'is in a frame outside the window' : `is covered by ${describe(top)}` };
  }
  return outer();
}

interface Guard {
  el: Element;
  outcome: 'none' | 'hit' | 'missed';
  clicked: boolean;
  /**
   * The page listens only for "click", not for press or release. So if the element is replaced between the two, it is
   * safe to click again.
   */
  needsClick: boolean;
}

let armed: Guard | null = null;

/** Sees each press before the page does, and swallows one that lands on the wrong element. */
function intercept(event: Event): void {
  if (!armed || !event.isTrusted) return;
  if (armed.outcome === 'none') {
    forget();
    const { clientX, clientY } = event as MouseEvent;
    armed.outcome = armed.el.isConnected && reaches(elementAt(clientX, clientY), armed.el, 'click') ? 'hit' : 'missed';
  }
  if (armed.outcome === 'missed') {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (/click|contextmenu/.test(event.type)) {
    const target = event.composedPath()[0];
    armed.clicked ||= armed.el.isConnected || !(target instanceof Element) || !parentOf(target);
  }
}

export function listen(): void {
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu']) overhear(type, intercept);
}

function guard(el: Element): void {
  // document.open() drops the listeners.
  listen();
  armed = { el, outcome: 'none', clicked: false, needsClick: deafToPresses(el) };
}

export function disarm(): void {
  armed = null;
}

/** Whether the click since the last aim was delivered. A new document has no guard armed: the click must have navigated. */
export function delivered(): boolean {
  const last = armed;
  disarm();
  return !last || (last.outcome === 'hit' && (last.clicked || last.el.isConnected || !last.needsClick));
}
