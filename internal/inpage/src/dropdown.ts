// The list of a native dropdown is drawn by the system, and is in no picture of the page. The studio draws its own.

import { adopt, boxOf, elementAt } from './dom';
import type { Point } from './types';

interface Dropdown {
  ref: number;
  /** Where the point is inside the frame that ref names. */
  inner?: Point;
  options?: { label: string; disabled: boolean; selected: boolean }[];
}

export function dropdownAt({ x, y }: Point): Dropdown | null {
  const el = elementAt(x, y);
  if (el?.matches('iframe, frame')) return { ref: adopt(el), inner: { x: x - boxOf(el).left - el.clientLeft, y: y - boxOf(el).top - el.clientTop } };
  if (!(el instanceof HTMLSelectElement) || el.multiple || el.size > 1 || el.matches(':disabled')) return null;
  return { ref: adopt(el), options: [...el.options].map(option => ({ label: option.label, disabled: option.hidden !== false || option.matches(':disabled'), selected: option.selected })) };
}
