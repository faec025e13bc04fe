// Scrolling the window and the panes inside it.

import { deafToWheel, nextFrame } from './changes';
import { closest, contains, lineage, styleOf } from './dom';
import { drawn, drawnIn, isUsable } from './visible';
import { listOf } from './widgets/dropdown';

/** The share of a pane that one step scrolls, so that nothing is passed over. */
const STRIDE = 0.85;
const MOST_PANES = 8;

/** A list that draws its own scroll bar hides its overflow, and listens to the wheel. */
const letsScroll = (el: Element, overflow: string): boolean =>
  el === document.scrollingElement || ((/auto|scroll/.test(overflow) || (overflow === 'hidden' && !deafToWheel(el))) && isUsable(el));
const scrollsDown = (el: Element): boolean => el.scrollHeight > el.clientHeight + 1 && letsScroll(el, styleOf(el).overflowY);
const scrollsAcross = (el: Element): boolean => el.scrollWidth > el.clientWidth + 1 && letsScroll(el, styleOf(el).overflowX);
const everything = (): Element[] => [document.scrollingElement ?? [], drawn()].flat();

function moves(el: Element, to: ScrollToOptions): boolean {
  const [top, left] = [el.scrollTop, el.scrollLeft];
  el.scrollTo({ ...to, behavior: 'instant' });
  return Math.abs(el.scrollTop - top) + Math.abs(el.scrollLeft - left) >= 1;
}

const strideOf = (el: Element): number => Math.min(el.clientHeight, innerHeight) * STRIDE;

/** Scroll events, and the rows that they draw, come with the next frames. */
async function drawnAnew(moved: boolean): Promise<boolean> {
  await nextFrame();
  await nextFrame();
  return moved;
}

/** Scrolls the pane in or around an area, or else the first there is: to the top or bottom, or up or down by most of a screen. */
export function scroll(way: string, area: Element | null): Promise<boolean> {
  const el = area ? (drawnIn(area).find(scrollsDown) ?? closest(area, scrollsDown)) : everything().find(scrollsDown);
  return drawnAnew(!!el && moves(el, { top: { top: 0, bottom: el.scrollHeight, up: el.scrollTop - strideOf(el) }[way] ?? el.scrollTop + strideOf(el) }));
}

/** Goes down a pane and, at its bottom, on to the top of the next screen across. */
function advance(el: Element): boolean {
  if (scrollsDown(el) && moves(el, { top: el.scrollTop + strideOf(el) })) return true;
  const across = Math.min(el.clientWidth, innerWidth) * STRIDE * (styleOf(el).direction === 'rtl' ? -1 : 1);
  if (!scrollsAcross(el) || !moves(el, { left: el.scrollLeft + across })) return false;
  moves(el, { top: 0 });
  return true;
}

/** Moves every pane a step on, or back to its start, and says whether any moved. What is around an open dropdown stays, since moving that may close it. */
export function sweep(way: 'on' | 'back', dropdown: Element | null): Promise<boolean> {
  const all = everything().filter(el => (scrollsDown(el) || scrollsAcross(el)) && !(dropdown && el !== dropdown && contains(el, dropdown)));
  const popup = dropdown && lineage(listOf(dropdown) ?? dropdown).slice(0, -2).find(at => all.some(el => contains(at, el)));
  const panes = all.filter(el => !popup || contains(popup, el)).slice(0, MOST_PANES);
  return drawnAnew(panes.map(el => (way === 'on' ? advance(el) : moves(el, { top: 0, left: 0 }))).includes(true));
}
