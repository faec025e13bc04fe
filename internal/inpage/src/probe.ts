// Runs in the page's own world, to see two things that an isolated one cannot:
// timers that are about to change the page, and whether a click or key would be heard.

import './chooser';
import { ASK_CLICKS, ASK_KEYS, ASK_PRESSES, ASK_SHORT_TIMERS, ASK_TICKING, ASK_TIMERS, ASK_WHEEL, TIME_PASSED, TIMERS_REPLACED } from './questions';

/** A timer counts if it is due this soon after the load or the latest input. */
const HORIZON_MS = 2000;
const SHORT_MS = 500;
/** Timers that keep setting timers are clocks and polls. */
const LONGEST_CHAIN = 3;
const PRESSES = ['mousedown', 'mouseup', 'pointerdown', 'pointerup'];
const KEYS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput', 'input', 'selectionchange'];
const WATCHED = new Set(['click', 'submit', 'wheel', ...PRESSES, ...KEYS]);

const due = new Map<number, { time: number; delay: number }>();
/** When each fast repeating timer was set. */
const repeating = new Map<number, number>();
const heard = new WeakMap<EventTarget, Set<string>>();
/** When the load or the latest input happened. */
let stirred = performance.now();
let pressed = Infinity;
let chain = 0;
let toolStarting = false;

function answer(question: string, yes: (event: Event) => boolean): void {
  addEventListener(question, event => {
    event.stopImmediatePropagation();
    if (yes(event)) event.preventDefault();
  }, true);
}

function deaf(event: Event, types: string[]): boolean {
  const hears = (target: EventTarget): boolean =>
    types.some(type => heard.get(target)?.has(type) || Reflect.get(target, 'on' + type));
  return !event.composedPath().some(hears);
}

const pending = (longest: number): boolean =>
  [...due.values()].some(({ time, delay }) => delay <= longest && time <= stirred + HORIZON_MS && time > performance.now() - HORIZON_MS);

answer(ASK_TIMERS, () => pending(HORIZON_MS));
answer(ASK_SHORT_TIMERS, () => pending(SHORT_MS));
answer(ASK_TICKING, () => [...repeating.values()].some(time => time >= pressed));
// React and the like listen to every event at their root, which does not mean that the wheel scrolls it. Such a root is
// known by its also listening to textInput.
answer(ASK_WHEEL, event => {
  const [target] = event.composedPath();
  const types = heard.get(target);
  return !!Reflect.get(target, 'onwheel') || (!!types?.has('wheel') && !types.has('textInput'));
});
answer(ASK_CLICKS, event => deaf(event, ['click', 'submit', ...PRESSES]));
answer(ASK_PRESSES, event => deaf(event, PRESSES));
answer(ASK_KEYS, event => deaf(event, KEYS));
for (const type of ['load', 'pointerdown', 'keydown', 'change', 'resize', 'online', 'offline', TIME_PASSED]) {
  addEventListener(type, () => {
    stirred = performance.now();
    if (type.endsWith('down')) pressed = stirred;
  }, true);
}

function watchTimers(): void {
  window.setTimeout = new Proxy(setTimeout, {
    apply(real, self, [handler, delay, ...rest]: [unknown, unknown?, ...unknown[]]): number {
      if (typeof handler !== 'function' || Number(delay) > HORIZON_MS) return Reflect.apply(real, self, [handler, delay, ...rest]);
      const depth = chain + 1;
      const id: number = Reflect.apply(real, self, [() => {
        due.delete(id);
        chain = depth;
        try {
          handler.apply(window, rest);
        } finally {
          chain = 0;
        }
      }, delay]);
      if (depth <= LONGEST_CHAIN) due.set(id, { time: performance.now() + (Number(delay) || 0), delay: Number(delay) || 0 });
      return id;
    },
  });

  window.setInterval = new Proxy(setInterval, {
    apply(real, self, args: [unknown, unknown?]): number {
      const id: number = Reflect.apply(real, self, args);
      if (Number(args[1] ?? 0) <= SHORT_MS) repeating.set(id, performance.now());
      return id;
    },
  });

  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    window[name] = new Proxy(window[name], {
      apply(real, self, args: [number]): void {
        due.delete(args[0]);
        repeating.delete(args[0]);
        Reflect.apply(real, self, args);
      },
    });
  }
}

watchTimers();
addEventListener(TIMERS_REPLACED, watchTimers);

EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(real, self: EventTarget | undefined, args: [string, ...unknown[]]): void {
    Reflect.apply(real, self, args);
    const [type] = args;
    // Playwright announces itself so, and then listens at the window to everything. That is not the app listening.
    if (type === '__playwright_global_listeners_check__') {
      toolStarting = true;
      queueMicrotask(() => (toolStarting = false));
    }
    if (!WATCHED.has(type) || toolStarting) return;
    const target = self ?? window;
    heard.set(target, (heard.get(target) ?? new Set<string>()).add(type));
  },
});
