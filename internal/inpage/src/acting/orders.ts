// How an export performs an action. The engine decides every move, so that no language has its own
// idea of how to fill a field or open a dropdown. The adapter carries out one order at a time:
//
//   repeat:
//     order = top.darn.act({action, notes, reply})
//     notes = order.notes;  reply = what the order gives, or null
//
// An order that finds its document gone gives null. An open confirm or prompt ends the action.

import type { Question, Sought } from '../protocol';
import type { Point } from '../types';

export interface Action {
  /** A plan.Verb. */
  verb: string;
  subject?: Sought | null;
  /** Where a drag ends, or the option to click. */
  other?: Sought | null;
  value?: string | null;
  /** The next step checks this field, so it may change what is typed. */
  lenient?: boolean;
}

export interface Mouse extends Point {
  type: 'move' | 'down' | 'up';
  right?: boolean;
  clicks?: number;
}

export type Order =
  /** Look once, as protocol.ts says, and give the answer. The adapter adds the world. */
  | { do: 'ask'; question: Omit<Question, 'world'> }
  /** Give the result of darn[name](argument) in a frame. With input, it counts as an action. */
  | { do: 'call'; frames: number[]; name: string; argument: unknown; input?: boolean }
  /** The points are in the top window. */
  | { do: 'mouse'; events: Mouse[] }
  /** Each chord is keys held together, by their names in the DOM: ["Control", "a"]. */
  | { do: 'keys'; keys: string[][] }
  | { do: 'insert'; text: string }
  /** Give the step's files to this input. */
  | { do: 'files'; frames: number[]; ref: number }
  | { do: 'pause'; ms: number }
  /** Fail if the time is up, and otherwise await darn.changed(). With progress, the time starts again. */
  | { do: 'wait'; message: string; progress?: boolean }
  | { do: 'fail'; message: string }
  | { do: 'done' };

/** One attempt at an action, or a part of one. It yields orders and is given their replies. */
export type Moves<Result = void> = Generator<Order, Result, unknown>;

/** What an attempt leaves for the next, so that no input is sent twice. It is plain JSON. */
export interface Progress {
  /** The element that has been clicked, opened or typed into. */
  used?: Held;
  /** How the field takes a value, and what it held at first. */
  entry?: string;
  before?: string;
  typings?: number;
  /** The option that a select was given. */
  chosen?: string;
  filtered?: boolean;
  scrolls?: number;
  rewound?: boolean;
}

/** An element that the engine has found. */
export interface Held {
  frames: number[];
  ref: number;
  name: string;
}

/** Ends an attempt. */
export class Stop {
  constructor(readonly order: Order) {}
}

export const notYet = (message: string, progress = false): Stop => new Stop({ do: 'wait', message, progress });
export const failure = (message: string): Stop => new Stop({ do: 'fail', message });

export interface Notes {
  progress: Progress;
  replies: unknown[];
}

/**
 * Gives an attempt's next order. An action may outlive its document, so nothing is kept in
 * the page: the attempt is played again from its start, with the replies that it has had.
 */
export function nextOrder(attempt: (progress: Progress) => Moves, notes: Notes | null | undefined, reply: unknown): Order & { notes: Notes } {
  // The first reply starts the generator, which ignores it.
  const replies = [...(notes?.replies ?? []), reply ?? null];
  const start = notes?.progress ?? {};
  const progress = { ...start };
  const moves = attempt(progress);
  try {
    const last = replies.map(one => moves.next(one))[replies.length - 1];
    return { ...(last.done ? { do: 'done' } : last.value), notes: { progress: start, replies } };
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    return { ...stop.order, notes: { progress, replies: [] } };
  }
}
