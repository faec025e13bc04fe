// Setting a slider or a spinner that takes no text, by its keys.

import { amountIn } from '../compare/numbers';
import type { Notch } from '../widgets/slider';
import { fold } from '../words';
import { call, confirm, enter, keys, turn } from './basics';
import { failure, type Held, type Moves, notYet } from './orders';

/** The keys that raise and lower the value: by large steps, and by small ones. */
const LARGE = ['PageUp', 'PageDown'];
const SMALL = [['ArrowUp', 'ArrowDown'], ['ArrowRight', 'ArrowLeft']];
/** Beyond this many small steps, the large ones are tried. */
const FAR = 30;
const MOST_PRESSES = 1000;
const MOST_NAMED_NOTCHES = 50;

function* notchOf(el: Held): Moves<Notch> {
  const notch = yield* call<Notch>(el, 'notchOf');
  if (!notch) throw notYet(`${el.name} was replaced while it was being set`);
  return notch;
}

function* after(el: Held, key: string, times = 1): Moves<Notch> {
  yield* keys(Array<string>(times).fill(key), false);
  yield* call(el, 'frameTurn');
  return yield* notchOf(el);
}

/** Presses a key once to learn its step, and then as often as brings the value nearest. Says whether the key works. */
function* approach(el: Held, wanted: number, [up, down]: string[], mayLeap: boolean): Moves<boolean> {
  const { now } = yield* notchOf(el);
  if (now === wanted) return true;
  const [key, opposite] = wanted > now ? [up, down] : [down, up];
  const step = (yield* after(el, key)).now - now;
  if (!step) return false;
  const stepsLeft = function* (): Moves<number> { return Math.round((wanted - (yield* notchOf(el)).now) / step); };
  if (mayLeap && Math.abs(yield* stepsLeft()) > FAR) yield* approach(el, wanted, LARGE, false);
  const left = yield* stepsLeft();
  if (left) yield* after(el, left > 0 ? key : opposite, Math.min(Math.abs(left), MOST_PRESSES));
  return true;
}

/** For values that are words, such as Low and High. */
function* stepThrough(el: Held, wanted: string): Moves {
  let notch = yield* notchOf(el);
  if (fold(notch.text) !== fold(wanted)) notch = yield* after(el, 'Home');
  for (let i = 0; i < MOST_NAMED_NOTCHES && fold(notch.text) !== fold(wanted) && notch.now < notch.max; i++) notch = yield* after(el, SMALL[0][0]);
}

export function* slide(el: Held, value: string): Moves {
  const { min, max, text } = yield* notchOf(el);
  const wanted = amountIn(value)?.value;
  if (wanted === undefined && !text) throw failure(`${el.name} takes a number, not "${value}"`, { cause: 'input' });
  if (wanted !== undefined && (wanted < min || wanted > max)) throw failure(`${el.name} goes from ${min} to ${max}, so it cannot be ${value}`);
  yield* enter(el, true);
  if (wanted === undefined) yield* stepThrough(el, value);
  else if (!(yield* approach(el, wanted, SMALL[0], true))) yield* approach(el, wanted, SMALL[1], true);
  yield* turn(el);
  yield* confirm(el, 'typed', value);
}
