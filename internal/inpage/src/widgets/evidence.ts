// How things stood just before an input whose effect has no state of its own to read, such as a drag.

import { boxOf, closest, lineage, parentOf } from '../dom';
import { valueOf } from '../fields';
import { KINDS } from '../roles';
import { writtenText } from '../text';
import { drawn, isSeen } from '../visible';

/** An item may come to rest a little off where it was. */
const GRAIN_PX = 4;

function placeOf(el: Element): string {
  const { left, top } = boxOf(el);
  const [x, y] = lineage(el).reduce(([x, y], at) => [x + at.scrollLeft, y + at.scrollTop], [left, top]);
  return [Math.round(x / GRAIN_PX), Math.round(y / GRAIN_PX)].join();
}

function aspectsOf(el: Element, other?: Element) {
  return {
    page: writtenText(document.body) + location.href,
    value: valueOf(el),
    parent: parentOf(el),
    place: placeOf(el),
    other: other?.isConnected && [other.childElementCount, other.className, placeOf(other)].join(),
    dialogs: [closest(el, KINDS.dialog) ?? [], drawn().filter(at => KINDS.dialog(at) && isSeen(at))].flat().map(writtenText).join(),
  };
}

type Aspects = ReturnType<typeof aspectsOf>;

const noted = new WeakMap<Element, { aspects: Aspects; other?: Element }>();

export function noteBefore(el: Element, other?: Element): void {
  noted.set(el, { aspects: aspectsOf(el, other), other });
}

/** Whether any of these things about an element differs from when it was noted. */
export function hasChanged(el: Element, ...names: (keyof Aspects)[]): boolean {
  const before = noted.get(el);
  if (!before) return false;
  const now = aspectsOf(el, before.other);
  return names.some(name => now[name] !== before.aspects[name]);
}

/** The value that an element had when it was noted. */
export const valueBefore = (el: Element): string => noted.get(el)?.aspects.value ?? '';

/** By how many characters the page's text has grown since an element was noted. */
export function growth(el: Element): number {
  return aspectsOf(el).page.length - (noted.get(el)?.aspects.page.length ?? 0);
}
