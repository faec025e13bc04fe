// The moves that actions are made of: asking, finding, reading, clicking and pressing keys.

import type { Reading } from '../fields';
import type { Aim, Gesture } from '../pointer';
import type { Answer, Effect, Question, Sought } from '../protocol';
import type { Point, Traits } from '../types';
import { failure, type Held, type Mouse, type Moves, notYet } from './orders';

const CHANGING = 'the page kept changing';

export interface Found extends Held {
  traits: Traits;
  aim?: Aim;
}

export function* look(question: Omit<Question, 'world'>): Moves<Answer> {
  const answer = (yield { do: 'ask', question }) as Answer | null;
  if (!answer) throw notYet(CHANGING);
  return answer;
}

export function passed(answer: Answer): Answer {
  if (answer.outcome === 'pass') return answer;
  const seen = answer.observed ? ` (it is "${answer.observed}")` : '';
  throw (answer.outcome === 'fail' ? failure : notYet)((answer.message ?? CHANGING) + seen);
}

/** Gives null if the element or its document has gone. */
export function* call<Result>({ frames, ref }: Pick<Held, 'frames' | 'ref'>, name: string, more: object = {}, input = false): Moves<Result | null> {
  return (yield { do: 'call', frames, name, argument: { ref, ...more }, input }) as Result | null;
}

export const TOP = { frames: [], ref: 0 };

export function* ready(): Moves {
  passed(yield* look({ ask: 'ready' }));
}

export function* settled(): Moves<boolean> {
  return (yield* look({ ask: 'settled' })).outcome === 'pass';
}

export function foundIn(answer: Answer, subject: Sought): Found {
  const { frames, ref, traits, aim } = passed(answer).element!;
  return { frames, ref, traits, aim, name: subject.name ?? subject.locator?.value ?? 'the element' };
}

export function* find(subject: Sought, gesture?: Gesture): Moves<Found> {
  const answer = yield* look({ ask: 'find', subject, gesture });
  const el = answer.element;
  // Some controls show only while the pointer is over them.
  if (el?.aim?.faint) yield { do: 'mouse', events: [{ type: 'move', ...(yield* inWindow({ ...el, name: subject.name ?? '' })) }] };
  return foundIn(answer, subject);
}

export const again = ({ frames, ref, name }: Held): Sought => ({ frames, ref, name });

export function* read(el: Held): Moves<Reading> {
  const reading = yield* call<Reading>(el, 'read');
  if (!reading) throw notYet(CHANGING);
  return reading;
}

/** Carries the point that an element was aimed at out through its frames. */
export function* inWindow({ frames, aim, name }: Found): Moves<Point> {
  let { x, y } = aim as Point;
  for (let depth = frames.length - 1; depth >= 0; depth--) {
    const outer = yield* call<Aim>({ frames: frames.slice(0, depth), ref: frames[depth] }, 'throughFrame', { x, y });
    if (!outer || outer.problem) throw notYet(outer ? `${name} ${outer.problem}` : CHANGING);
    ({ x, y } = outer as Point);
  }
  return { x, y };
}

export function pressesAt(point: Point, times = 1, right = false): Mouse[] {
  const presses = Array.from({ length: times }, (_, i) => (['down', 'up'] as const).map(type => ({ type, ...point, right, clicks: i + 1 })));
  return [{ type: 'move', ...point }, ...presses.flat()];
}

/** Clicks an element that was found for a click. It asks to wait only when no click was delivered. */
export function* click(el: Found, times = 1, right = false): Moves {
  yield { do: 'mouse', events: pressesAt(yield* inWindow(el), times, right) };
  if ((yield* call<boolean>(el, 'delivered')) === false) throw notYet(`${el.name} moved or was replaced each time that it was clicked`);
}

const SHORTCUT = /^Mac/.test(navigator.platform) ? 'Meta' : 'Control';
const KEY_NAMES: Record<string, string> = {
  ctrl: 'Control', cmd: 'Meta', controlormeta: SHORTCUT, esc: 'Escape', del: 'Delete', return: 'Enter', space: ' ',
};

/** Presses keys, each such as "Enter", "x" or "Control+a". */
export function* keys(...written: string[]): Moves {
  if (written.length) yield { do: 'keys', keys: written.map(chord => chord.split(/\+(?=.)/).map(name => KEY_NAMES[name.toLowerCase()] ?? name)) };
}

/** Focuses an element, and selects its content or puts the caret after it. Says whether nothing listens to its keys. */
export function* enter(el: Held, append: boolean): Moves<boolean> {
  const entered = yield* call<{ focused: boolean; deaf: boolean }>(el, 'enter', { append });
  if (!entered?.focused) throw notYet(`${el.name} does not take the focus`);
  return entered.deaf;
}

/** Asks whether input had its effect. A page that took the element away has answered it. */
export function* effectOn(el: Held, effect: Effect, expected?: string): Moves<Answer | null> {
  return (yield* call(el, 'read')) ? yield* look({ ask: 'effect', subject: again(el), effect, expected }) : null;
}

export function* confirm(el: Held, effect: Effect, expected?: string): Moves {
  const answer = yield* effectOn(el, effect, expected);
  if (answer) passed(answer);
}

/** Lets the page run what the input queued. */
export function* turn(el: Pick<Held, 'frames' | 'ref'> = TOP): Moves {
  yield* call(el, 'turn');
}
