// Scrolling the window and the panes inside it.

import { nextFrame } from './changes';
import { closest, styleOf } from './dom';
import { drawn, drawnIn, isUsable } from './visible';

function scrolls(el: Element): boolean {
  return el.scrollHeight > el.clientHeight + 1 && (el === document.scrollingElement || (/auto|scroll/.test(styleOf(el).overflowY) && isUsable(el)));
}

/** The scrollers in or around an area or, with none, all of them, the window first. */
function scrollers(area: Element | null): Element[] {
  if (area) return [drawnIn(area).find(scrolls) ?? closest(area, scrolls) ?? []].flat();
  return [document.scrollingElement ?? [], drawn()].flat().filter(scrolls);
}

/** Scrolls to the top or bottom, or up or down by most of a screen. Returns whether anything moved. */
export async function scroll(way: string, area: Element | null, all: boolean): Promise<boolean> {
  let moved = false;
  for (const el of scrollers(area).slice(0, all ? 8 : 1)) {
    const before = el.scrollTop;
    const page = Math.min(el.clientHeight, innerHeight) * 0.85;
    const top = { top: 0, bottom: el.scrollHeight, up: before - page }[way] ?? before + page;
    el.scrollTo({ top, behavior: 'instant' });
    moved ||= Math.abs(el.scrollTop - before) >= 1;
  }
  // Scroll events, and the rows that they draw, come with the next frames.
  await nextFrame();
  await nextFrame();
  return moved;
}
