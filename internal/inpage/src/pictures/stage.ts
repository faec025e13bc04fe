// Holding one frame still for a picture, and letting it go again.

import { nextFrame } from '../changes';
import { boxOf, contains, focused, forget, lineage, styleOf } from '../dom';
import { visibleFrames } from '../engine/resolve';
import { areaOf, type Box, common, windowBox } from '../layout/boxes';
import { partInView, restyle } from '../layout/ink';
import { drawn, isSeen, roots } from '../visible';

let undo: (() => void)[] = [];
let styled = new Map<string, WeakSet<Element>>();
/** The row that this frame was last scrolled for. */
let scrolledFor: number | undefined;

function hold(el: Element, style: Record<string, string>): void {
  const key = Object.keys(style).join();
  const done = styled.get(key) ?? new WeakSet();
  if (done.has(el)) return;
  styled.set(key, done.add(el));
  const animation = restyle(el, style);
  undo.push(() => animation.cancel());
}

/** An animation that ends is shown at its end, and an endless one at its start. */
function stop(animation: Animation): void {
  if (animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline) || !animation.playbackRate) return;
  if (animation.effect?.getComputedTiming().endTime !== Infinity) return animation.finish();
  animation.pause();
  animation.currentTime = 0;
  undo.push(() => animation.playState === 'paused' && animation.play());
}

function freeze(): void {
  for (const animation of roots().flatMap(root => root.getAnimations())) stop(animation);
  const caret = focused();
  if (caret) hold(caret, { caretColor: 'transparent' });
  for (const el of [document.documentElement, ...drawn()]) {
    // Scrollbars come and go with the browser's mode, and fade by themselves.
    if (el === document.documentElement || /auto|scroll/.test(styleOf(el).overflow)) hold(el, { scrollbarWidth: 'none' });
    if (el instanceof SVGSVGElement && el.querySelector('animate, animateTransform, animateMotion') && !el.animationsPaused()) {
      el.pauseAnimations();
      el.setCurrentTime(0);
      undo.push(() => el.unpauseAnimations());
    }
  }
}

/**
 * Before scrolling for a picture: hides fixed elements and unsticks sticky ones, which would repeat in each screenshot,
 * and turns off hover effects.
 */
function clearAround(kept: Element[]): void {
  hold(document.documentElement, { pointerEvents: 'none' });
  for (const el of drawn()) {
    const { position } = styleOf(el);
    if (position === 'sticky') hold(el, { top: 'auto', bottom: 'auto' });
    if (position === 'fixed' && !kept.some(one => contains(el, one))) hold(el, { opacity: '0' });
  }
}

function noteScrolling(all: Element[]): void {
  for (const el of new Set([document.scrollingElement ?? document.documentElement, ...all.flatMap(lineage)])) {
    const [left, top] = [el.scrollLeft, el.scrollTop];
    undo.push(() => el.scrollTo({ left, top, behavior: 'instant' }));
  }
}

async function bringUp(el: Element, row: number): Promise<void> {
  const part = await partInView(el);
  if (row === 0 && part && areaOf(part) >= areaOf(boxOf(el)) * 0.999) return;
  clearAround([el]);
  const margin = restyle(el, { scrollMarginTop: `${-row}px` });
  el.scrollIntoView({ block: 'start', inline: 'nearest', behavior: 'instant' });
  margin.cancel();
}

/** What is pictured, as one frame sees it: its page from the top, one of its elements, what shows as it is, or an element of another frame. */
export type Pictured = 'page' | Element | 'as it is' | 'elsewhere';

/** Freezes the frame, and scrolls so that this row of pixels of what is pictured is at the top of the window. */
export async function stage(pictured: Pictured, row: number): Promise<void> {
  if (scrolledFor === undefined) noteScrolling([...visibleFrames(), ...(pictured instanceof Element ? [pictured] : [])]);
  freeze();
  forget();
  if (pictured === 'elsewhere') clearAround(visibleFrames());
  if (pictured === 'page' && row > 0) clearAround([]);
  if (pictured === 'page' && scrolledFor !== row) scrollTo({ left: 0, top: row, behavior: 'instant' });
  if (pictured instanceof Element && scrolledFor !== row) await bringUp(pictured, row);
  scrolledFor = row;
  await nextFrame();
  forget();
}

export function release(): void {
  for (const step of undo.reverse()) step();
  [undo, styled, scrolledFor] = [[], new Map(), undefined];
}

/** What the window still waits for, in words. */
export function stillToCome(): string {
  if (document.fonts.status === 'loading') return 'a font';
  const inWindow = (box: Box): boolean => !!common({ left: box.left, top: box.top, right: box.right + 1, bottom: box.bottom + 1 }, windowBox());
  const awaited = drawn().filter((el): el is HTMLImageElement => el instanceof HTMLImageElement && !el.complete && inWindow(boxOf(el)) && (isSeen(el) || !boxOf(el).height));
  // A lazy picture that a pane hides would never start.
  for (const image of awaited) if (image.loading === 'lazy') image.loading = 'eager';
  return awaited.length ? 'an image' : '';
}
