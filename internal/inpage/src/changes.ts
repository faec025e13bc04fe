// Noticing that the page has changed, and asking probe.ts about the page's timers and event listeners.

import { ASK_CLICKS, ASK_KEYS, ASK_PRESSES, ASK_SHORT_TIMERS, ASK_TICKING, ASK_TIMERS, ASK_WHEEL } from './questions';

/** Stylesheets and animations change a page with no mutation, so waits also end on this tick. */
const TICK_MS = 50;
/** Lets a burst of mutations finish before the page is read again. */
const BURST_MS = 8;
const LOAD_MS = 250;
/** A settled page has had no mutation, request or input for this long. */
export const QUIET_MS = 100;

let lastChange = performance.now();
let waiters: (() => void)[] = [];
const watched = new WeakSet<Node>();
const observer = new MutationObserver(() => {
  lastChange = performance.now();
  for (const wake of waiters) setTimeout(wake, BURST_MS);
  waiters = [];
});

export function watch(root: Node): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

export function quietFor(): number {
  return performance.now() - lastChange;
}

let restsUntil = 0;

/** Says that the page cannot count as settled for this long, so that it is looked at again then and no sooner, unless it changes. */
export function restFor(ms: number): void {
  restsUntil = performance.now() + ms;
}

/** Resolves when there may be something new to see. */
export function changed(): Promise<void> {
  return new Promise(resolve => {
    // A page that is being parsed changes all the time, and each look would lay it out anew.
    waiters = document.readyState === 'loading' ? [] : [resolve];
    const rest = restsUntil - performance.now();
    setTimeout(resolve, rest > 0 ? Math.min(rest, QUIET_MS) + 1 : TICK_MS);
    if (document.readyState !== 'complete') addEventListener('load', () => setTimeout(resolve), { once: true });
  });
}

/** Gives a page a moment to finish loading. */
export function loaded(): Promise<void> {
  return new Promise(resolve => {
    setTimeout(resolve, LOAD_MS);
    addEventListener('load', () => setTimeout(resolve), { once: true });
  });
}

export function nextFrame(): Promise<void> {
  return new Promise(resolve => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, TICK_MS);
  });
}

/** The probe says yes by cancelling the event. With no probe the answer is no. */
function ask(question: string, about: EventTarget): boolean {
  return !about.dispatchEvent(new Event(question, { cancelable: true, composed: true }));
}

export const timersPending = (): boolean => ask(ASK_TIMERS, window);
export const shortTimersPending = (): boolean => ask(ASK_SHORT_TIMERS, window);
/** Whether a fast setInterval, started since the last click or key, is still running. */
export const ticking = (): boolean => ask(ASK_TICKING, window);
/** "Deaf" means that the page has no listener for such events. */
export const deafToWheel = (el: Element): boolean => !ask(ASK_WHEEL, el);
export const deafToClicks = (el: Element): boolean => ask(ASK_CLICKS, el);
export const deafToPresses = (el: Element): boolean => ask(ASK_PRESSES, el);
/** The probe cannot see the listeners inside a closed shadow root. */
export const deafToKeys = (el: Element): boolean => el.getRootNode() === document && ask(ASK_KEYS, el);
