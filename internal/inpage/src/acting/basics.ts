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

type Place = Pick<Held, 'frames' | 'ref'>;

export const TOP: Place = { frames: [], ref: 0 };

export function* look(question: Omit<Question, 'world'>): Moves<Answer> {
  const answer = (yield { do: 'ask', question }) as Answer | null;
  if (!answer) throw notYet(CHANGING, { relayed: true });
  return answer;
}

export function passed(answer: Answer): Answer {
  if (answer.outcome === 'pass') return answer;
  const seen = answer.observed ? ` (it is "${answer.observed}")` : '';
  throw (answer.outcome === 'fail' ? failure : notYet)((answer.message ?? CHANGING) + seen, { cause: answer.cause, relayed: true });
}

/** Calls darn[name] about an element, in its frame. Returns null if the element or its document has gone. */
export function* call<Result>({ frames, ref }: Place, name: string, more: object = {}): Moves<Result | null> {
  return (yield { do: 'call', frames, name, argument: { ref, ...more } }) as Result | null;
}

/** A call that changes the page as input does. */
export function* apply<Result>({ frames, ref }: Place, name: string, more: object = {}, final = true): Moves<Result | null> {
  return (yield { do: 'call', frames, name, argument: { ref, ...more }, input: true, final }) as Result | null;
}

/** The top frame and each visible frame in it. */
export function* everyFrame(frames: number[] = []): Moves<Place[]> {
  const all = [{ frames, ref: 0 }];
  for (const ref of (yield* call<number[]>(all[0], 'innerFrames')) ?? []) all.push(...(yield* everyFrame([...frames, ref])));
  return all;
}

export function* ready(): Moves {
  passed(yield* look({ ask: 'ready' }));
}

export function* settled(): Moves<boolean> {
  return (yield* look({ ask: 'settled' })).outcome === 'pass';
}

/** Waits for the page to settle, though not for long. */
export function* lull(): Moves {
  passed(yield* look({ ask: 'lull' }));
}

function elementOf(answer: Answer, subject: Sought): Found {
  const { frames, ref, traits, aim } = answer.element!;
  return { frames: frames ?? [], ref, traits, aim, name: subject.name ?? subject.locator?.value ?? 'the element' };
}

export const foundIn = (answer: Answer, subject: Sought): Found => elementOf(passed(answer), subject);

/** Looks for an element, and moves the pointer where that may bring it within reach. */
export function* seek(subject: Sought, gesture?: Gesture): Moves<Answer> {
  const answer = yield* look({ ask: 'find', subject, gesture });
  const aim = answer.element?.aim;
  // Some controls show only under the pointer, and some toasts and tooltips stay while it is on them.
  if (aim?.faint) yield* moveTo(yield* inWindow(elementOf(answer, subject)));
  else if (aim?.held) yield* moveTo({ x: 0, y: 0 });
  return answer;
}

export function* find(subject: Sought, gesture?: Gesture): Moves<Found> {
  return foundIn(yield* seek(subject, gesture), subject);
}

/** Finds a field and reads it. An open dropdown is accepted even though its own list covers it. */
export function* findField(subject: Sought): Moves<[Found, Reading]> {
  const answer = yield* seek(subject, 'type');
  const el = answer.element ? elementOf(answer, subject) : foundIn(answer, subject);
  const field = yield* read(el);
  if (!(field.open && field.states.enabled && el.aim?.problem && (field.entry === 'dropdown' || subject.use === 'select'))) passed(answer);
  return [el, field];
}

export const again = ({ frames, ref, name }: Held): Sought => ({ frames, ref, name });
export const held = ({ frames, ref, name }: Held): Held => ({ frames, ref, name });

export function* read(el: Held): Moves<Reading> {
  const reading = yield* call<Reading>(el, 'read');
  if (!reading) throw notYet(CHANGING);
  return reading;
}

/** Converts an element's aim from its frame's coordinates to those of the top window. */
export function* inWindow({ frames, aim, name }: Pick<Found, 'frames' | 'aim' | 'name'>): Moves<Point> {
  let { x, y } = aim as Point;
  for (let depth = frames.length - 1; depth >= 0; depth--) {
    const outer = yield* call<Aim>({ frames: frames.slice(0, depth), ref: frames[depth] }, 'throughFrame', { x, y });
    if (!outer || outer.problem) throw notYet(outer ? `${name} ${outer.problem}` : CHANGING);
    ({ x, y } = outer as Point);
  }
  return { x, y };
}

export function* moveTo(point: Point): Moves {
  yield { do: 'mouse', events: [{ type: 'move', ...point }] };
}

export function pressesAt(point: Point, times = 1, right = false): Mouse[] {
  const presses = Array.from({ length: times }, (_, i) => (['down', 'up'] as const).map(type => ({ type, ...point, right, clicks: i + 1 })));
  return [{ type: 'move', ...point }, ...presses.flat()];
}

/** Clicks an element that was found for a click. It asks to wait only when no click was delivered. */
export function* click(el: Found, { times = 1, right = false, final = true } = {}): Moves {
  // The script that will listen to it may still be on its way.
  if (el.aim?.deaf) yield* lull();
  yield { do: 'mouse', events: pressesAt(yield* inWindow(el), times, right), final };
  if ((yield* call<boolean>(el, 'delivered')) === false) throw notYet(`${el.name} moved or was replaced each time that it was clicked`);
}

const SHORTCUT = /^Mac/.test(navigator.platform) ? 'Meta' : 'Control';
const KEY_NAMES = new Map(Object.entries({
  ctrl: 'Control', cmd: 'Meta', controlormeta: SHORTCUT, esc: 'Escape', del: 'Delete', return: 'Enter', space: ' ',
}));

/** Presses keys, each such as "Enter", "x" or "Control+a". */
export function* keys(written: string[], final = true): Moves {
  if (written.length) yield { do: 'keys', keys: written.map(chord => chord.split(/(?<=[^+])\+(?=.)/).map(name => KEY_NAMES.get(name.toLowerCase()) ?? name)), final };
}

/** Focuses an element, and selects its content or puts the caret after it. Returns true if the page has no listener for its keys. */
export function* enter(el: Held, append: boolean): Moves<boolean> {
  const entered = yield* call<{ focused: boolean; deaf: boolean }>(el, 'enter', { append });
  if (!entered?.focused) throw notYet(`${el.name} does not take the focus`);
  return entered.deaf;
}

/** Returns the answer that says why an input has not had its effect, or null if it has. An element that has gone counts as success. */
export function* lacking(el: Held, effect: Effect, expected = ''): Moves<Answer | null> {
  if ((yield* call<boolean>(el, 'hadEffect', { effect, expected })) !== false) return null;
  const answer = yield* look({ ask: 'effect', subject: again(el), effect, expected });
  return answer.outcome === 'pass' ? null : answer;
}

export function* confirm(el: Held, effect: Effect, expected?: string): Moves {
  const answer = yield* lacking(el, effect, expected);
  if (answer) passed(answer);
}

/** Lets the page run what the input queued. */
export function* turn(el: Place = TOP): Moves {
  yield* call(el, 'turn');
}
