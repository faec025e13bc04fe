// What is drawn over an element.

import { boxOf, commonAncestor, contains, forget, lineage, rootOf, styleOf } from '../dom';
import { labelsOf } from '../names';
import { takesValue } from '../roles';
import { drawn, drawnIn, faceOf } from '../visible';
import { areaOf, type Box, common, windowBox } from './boxes';
import { inkOf, isFilled, linesOf, restyle } from './ink';

/** Neighbours may share a border. */
const SLACK = 2;

const allInk = (el: Element): Box[] => (takesValue(el) ? [boxOf(el)] : drawnIn(el).flatMap(inkOf));

function meeting(these: Box[], those: Box[]): Box | undefined {
  return these.flatMap(one => those.flatMap(other => common(one, other, SLACK) ?? []))[0];
}

/** Whether two elements draw in the same place, whichever is on top. */
export const overlap = (a: Element, b: Element): boolean => meeting(allInk(a), allInk(b)) !== undefined;

/** A field's label, icon or unit may be drawn inside its box. */
function belongsTo(field: Element, other: Element): boolean {
  if (labelsOf(field).some(label => contains(label, other))) return true;
  const widget = commonAncestor(field, other);
  return takesValue(field) && lineage(field).indexOf(widget) <= 2 && widget !== document.body && boxOf(widget).height < boxOf(field).height + 40 && areaOf(boxOf(other)) < areaOf(boxOf(field)) / 3;
}

/** The elements at a point, from the top down, including two that may let the pointer through. */
function stackAt(place: Box, pair: Element[]): Element[] {
  const styles = pair.map(el => restyle(el, { pointerEvents: 'auto' }));
  const [x, y] = [(place.left + place.right) / 2, (place.top + place.bottom) / 2];
  const stacks = pair.map(el => rootOf(el).elementsFromPoint(x, y));
  for (const style of styles) style.cancel();
  return stacks.find(stack => pair.every(el => stack.some(at => contains(el, at)))) ?? stacks[0];
}

/** Whether the other is on top of the element, or is text that shows through it. */
function spoils(el: Element, other: Element, place: Box): boolean {
  const stack = stackAt(common(place, windowBox()) ?? place, [el, other]);
  const own = stack.findIndex(at => contains(el, at));
  const theirs = stack.findIndex(at => at === other || (contains(at, other) && !contains(at, el) && !!at.shadowRoot));
  // What is under a modal dialog, or outside the window, is in no stack.
  if (theirs < 0) return own < 0 && styleOf(other).position !== 'static' && !common(place, windowBox());
  return own < 0 || theirs < own || (linesOf(other).length > 0 && !stack.slice(own, theirs).some(isFilled) && !!meeting(allInk(el), linesOf(other)));
}

/** Scrolls the element into view if need be, calls look, and scrolls back. */
function inWindow<T>(el: Element, look: () => T): T {
  const box = boxOf(el);
  if (areaOf(common(box, windowBox()) ?? { ...windowBox(), right: 0 }) >= areaOf(box) - 1) return look();
  const places = lineage(el).map(at => ({ at, left: at.scrollLeft, top: at.scrollTop }));
  el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  forget();
  try {
    return look();
  } finally {
    for (const { at, left, top } of places) at.scrollTo({ left, top, behavior: 'instant' });
    forget();
  }
}

/** The first thing that covers part of an element, or whose text runs into it. */
export function coverOf(subject: Element): Element | undefined {
  const el = faceOf(subject);
  return inWindow(el, () => {
    const ink = allInk(el);
    return drawn().find(other => {
      const place = meeting(ink, inkOf(other));
      return place && !contains(el, other) && !contains(other, el) && !belongsTo(subject, other) && spoils(el, other, place);
    });
  });
}
