// A clock that a test can move. It runs in the page's own world, and only when a step needs it.
//
// Time goes on by itself, so that the page works and can be waited for as usual. Animation frames stay real.

import { createClock, install } from '@sinonjs/fake-timers';
import { PASS_TIME, TIME_PASSED, TIMERS_REPLACED } from './questions';
import type { Setting } from './world';

const SET = Symbol.for('darn.clock');
/**
 * An advance fires timers one by one for at most this much real time. It then jumps to the end and fires each remaining
 * timer once, as a computer does after sleep.
 */
const PATIENCE_MS = 2000;

function start(): void {
  const real = { date: Date.now, now: performance.now.bind(performance), clear: clearTimeout.bind(window) };
  let setting: Setting = { ms: 0, frozen: false };
  /** All the time that this document has skipped. */
  let skipped = 0;
  const elapsed = (): number => real.now() + skipped;

  // The library's one clock would tie the date to the timers, and a frozen date must leave them running.
  const timers = createClock(0);
  const dates = install({ toFake: (['Date', 'Intl', 'Temporal'] as const).filter(name => name in globalThis) });
  Object.defineProperty(dates, 'now', { get: () => Math.round(setting.ms) + (setting.frozen ? 0 : real.date()), set: () => {} });

  const nextDue = (): number => timers.timerHeap?.peek()?.callAt ?? Infinity;
  const channel = new MessageChannel();
  const waiting: (() => void)[] = [];
  channel.port1.onmessage = () => waiting.shift()?.();
  /** Lets the page run what a timer queued, such as a promise or a framework's next drawing. */
  const nextTask = (): Promise<void> => new Promise(resolve => {
    waiting.push(resolve);
    channel.port2.postMessage(0);
  });

  let alarm: AbortSignal | undefined;
  let passing = false;
  function setAlarm(): void {
    if (alarm) alarm.onabort = null;
    // probe.ts would count a setTimeout as one of the page's, so the alarm is an AbortSignal.
    alarm = nextDue() < Infinity ? AbortSignal.timeout(Math.min(Math.max(Math.ceil(nextDue() - elapsed()), 0), 2 ** 30)) : undefined;
    if (alarm) alarm.onabort = onAlarm;
  }
  function onAlarm(): void {
    if (!passing && nextDue() <= elapsed()) fire();
    setAlarm();
  }
  function fire(): void {
    try {
      timers.next();
    } catch (error) {
      reportError(error);
    }
  }

  for (const name of ['setTimeout', 'setInterval'] as const) {
    Reflect.set(window, name, (handler: TimerHandler, delay?: unknown, ...rest: unknown[]): number => {
      timers.now = elapsed();
      const run = (): void => { if (typeof handler === 'function') handler.apply(window, rest); else globalThis.eval(handler); };
      const id = Number(timers[name](run, Math.max(Number(delay) || 0, name === 'setInterval' ? 4 : 0)));
      setAlarm();
      return id;
    });
  }
  // As in a browser, either function clears either sort. An unknown id is that of a real timer, set before this clock
  // was installed.
  window.clearTimeout = window.clearInterval = (id?: number): void => {
    const timer = timers.timers?.get(Number(id));
    if (timer) timers[timer.type === 'Interval' ? 'clearInterval' : 'clearTimeout'](Number(id));
    else real.clear(id);
  };

  // Frameworks compare performance.now(), frame times and event.timeStamp with each other, so all three must skip
  // together.
  performance.now = elapsed;
  window.requestAnimationFrame = new Proxy(requestAnimationFrame, { apply: (frame, _, [draw]: [FrameRequestCallback]) => frame(time => draw(time + skipped)) });
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp')?.get;
  Object.defineProperty(Event.prototype, 'timeStamp', { get(): number { return stamp?.call(this) + skipped; } });

  async function pass(ms: number, after: Setting): Promise<void> {
    const began = real.now();
    let left = ms;
    const skip = (span: number): void => {
      [skipped, left] = [skipped + span, left - span];
      setting = { ...after, ms: after.ms - left };
    };
    for (passing = true; nextDue() <= elapsed() + left && real.now() - began < PATIENCE_MS; await nextTask()) {
      skip(Math.max(nextDue() - elapsed(), 0));
      fire();
      await nextTask();
    }
    skip(left);
    timers.now = Math.floor(elapsed()) - 1;
    try {
      timers.jump(1);
    } catch (error) {
      reportError(error);
    }
    passing = false;
    setAlarm();
  }

  addEventListener(PASS_TIME, event => {
    event.preventDefault();
    const order = JSON.parse((event as CustomEvent<string>).detail) as { ms: number; setting: Setting };
    void pass(order.ms, order.setting).then(() => dispatchEvent(new Event(TIME_PASSED)));
  });
  Reflect.set(globalThis, SET, (given: Setting) => { setting = given; });
  dispatchEvent(new Event(TIMERS_REPLACED));
}

if (!(SET in globalThis)) start();
