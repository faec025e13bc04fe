// What does not fit: content that is cut off, and content that needs a scrollbar.

import { boxOf, styleOf } from '../dom';
import { isControl } from '../roles';
import { directText } from '../text';
import { drawn, drawnIn, isSeen } from '../visible';
import { type Box, common } from './boxes';
import { called, type Clip, clipsOf, isMedia, linesOf, windowScrolls } from './ink';

/** Sizes are rounded to whole pixels. */
const SLACK = 1;

const SIDES = [['left', 'x', -1], ['right', 'x', 1], ['top', 'y', -1], ['bottom', 'y', 1]] as const;

/** Says on which side a box is cut off, or ''. A part that can be scrolled into view is not cut off. */
function lossOf(box: Box, clips: Clip[]): string {
  for (const [side, axis, outwards] of SIDES) {
    const pane = clips.findIndex(clip => /auto|scroll/.test(clip[axis]));
    const cutter = clips.slice(0, pane < 0 ? undefined : pane).find(clip => clip[axis] !== 'visible' && (box[side] - clip.box[side]) * outwards > SLACK);
    if (cutter) return `loses ${Math.round((box[side] - cutter.box[side]) * outwards)} px at the ${side}`;
  }
  return '';
}

function textLoss(el: Element, evenWhole: boolean): string {
  if (el instanceof HTMLInputElement) return isSeen(el) && el.scrollWidth > el.clientWidth + SLACK ? 'is too narrow for its value' : '';
  const lines = linesOf(el);
  const clips = lines.length ? clipsOf(el, true) : [];
  const showsSome = lines.some(line => clips.every(clip => common(line, clip.box)));
  return ((evenWhole || showsSome) && lines.map(line => lossOf(line, clips)).find(Boolean)) || '';
}

/**
 * Says what is cut off in an element, if anything is. For the whole page, text that is entirely out of sight, such as a
 * carousel's next slide, does not count.
 */
export function cutIn(root: Element, isPage: boolean): string {
  for (const el of drawnIn(root)) {
    const isWhole = !isPage && isSeen(el) && (isControl(el) || (el === root && isMedia(el)));
    const loss = textLoss(el, !isPage) || (isWhole ? lossOf(boxOf(el), clipsOf(el, false)) : '');
    if (loss) return `${called(el, directText(el) || undefined)} ${loss}`;
  }
  return '';
}

/** How many pixels a person could scroll an element by. */
export function slackOf(el: Element, across: boolean): number {
  const overflow = across ? 'overflowX' : 'overflowY';
  const scrolls = el === document.scrollingElement ? windowScrolls(overflow) : /auto|scroll/.test(styleOf(el)[overflow]);
  const slack = across ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight;
  return scrolls && slack >= SLACK ? slack : 0;
}

/** What scrolls when a person scrolls the page: the document or, where that stands still, a pane that fills most of the window. */
export function pageScrollers(): Element[] {
  const root = document.scrollingElement ?? document.documentElement;
  const fills = (el: Element): boolean => isSeen(el) && el.clientHeight >= innerHeight * 0.7 && el.clientWidth >= innerWidth / 2;
  return slackOf(root, false) ? [root] : [root, ...drawn().filter(fills)];
}

/** The element that reaches furthest to the right. */
export function widestIn(scroller: Element): Element | undefined {
  const reach = (el: Element): number => Math.max(boxOf(el).right, ...linesOf(el).map(line => line.right));
  const loose = drawnIn(scroller).filter(el => el !== scroller && isSeen(el) && clipsOf(el, false).every(({ by }) => !by || by.contains(scroller)));
  return loose.reduce<Element | undefined>((most, el) => (!most || reach(el) > reach(most) ? el : most), undefined);
}
