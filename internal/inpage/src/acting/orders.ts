// How darn and its exports perform an action. The engine decides every move, so that no language has
// its own idea of how to fill a field or open a dropdown. The adapter carries out one order at a time:
//
//   repeat:
//     order = top.darn.act({action, notes, reply})
//     notes = order.notes;  reply = what the order gives, or null
//
// An order that finds its document gone gives null. An open confirm or prompt ends the action.

import type { Answer, Question, Sought } from '../protocol';
import type { Point } from '../types';

export interface Action {
  /** A plan.Verb. */
  verb: string;
  subject?: Sought | null;
  /** Where a drag ends, or the option to click. */
  other?: Sought | null;
  value?: string | null;
  /** The whole name of the option that the value meant when the step was recorded. */
  option?: string;
  /** The step is being recorded, so a part of an option's name will do. */
  grounding?: boolean;
  /** The field may change what is typed. */
  lenient?: boolean;
  /** The value is a day, as 2031-03-09, to be written in the way that the field asks for. */
  day?: boolean;
}

export interface Mouse extends Point {
  type: 'move' | 'down' | 'up';
  right?: boolean;
  clicks?: number;
}

export type Input =
  /** Give the result of darn[name](argument) in a frame. With input, it counts as an action. */
  | { do: 'call'; frames: number[]; name: string; argument: unknown; input?: boolean }
  /** The points are in the top window. */
  | { do: 'mouse'; events: Mouse[] }
  /** Each chord is keys held together, by their names in the DOM: ["Control", "a"]. */
  | { do: 'keys'; keys: string[][] }
  | { do: 'insert'; text: string }
  /** Give the step's files to this input. */
  | { do: 'files'; frames: number[]; ref: number };

export interface Trouble {
  message: string;
  cause?: Answer['cause'];
  candidates?: string[];
  /** The trouble is the engine's last answer, passed on. The adapter may have a fuller error for that. */
  relayed?: boolean;
}

export type Order =
  /** Look once, as protocol.ts says, and give the answer. The adapter adds the world. */
  | { do: 'ask'; question: Omit<Question, 'world'> }
  /** final marks the action's last input. If the page then navigates or closes, the input arrived and the adapter may stop. */
  | (Input & { final?: boolean })
  | { do: 'pause'; ms: number }
  /** Fail if the time is up, and otherwise await darn.changed(). With progress, the time starts again. */
  | ({ do: 'wait'; progress?: boolean } & Trouble)
  | ({ do: 'fail' } & Trouble)
  | { do: 'done' };

/** One attempt at an action, or a part of one. It yields orders and is given their replies. */
export type Moves<Result = void> = Generator<Order, Result, unknown>;

/** What an action has found out, for a plan or a report. */
export interface Learned {
  /** The whole name of the option that a select was given. */
  option?: string;
  /** The field is for a password. */
  secret?: boolean;
  remark?: string;
}

/** What an attempt leaves for the next, so that no input is sent twice. It is plain JSON. */
export interface Progress {
  learned?: Learned;
  /** The element that has been clicked, opened or dragged. */
  used?: Held;
  /** For typing: how the field takes a value, what it held at first, and how often it has been typed into. */
  entry?: string;
  before?: string;
  typings?: number;
  /** The option that was chosen, by its name and as an element. */
  chosen?: string;
  picked?: Held;
  opened?: boolean;
  filtered?: boolean;
  scrolls?: number;
  /** How often a search has scrolled to the end. */
  sweeps?: number;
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

export const notYet = (message: string, more: Partial<Trouble> & { progress?: boolean } = {}): Stop => new Stop({ do: 'wait', cause: 'app', ...more, message });
export const failure = (message: string, more: Partial<Trouble> = {}): Stop => new Stop({ do: 'fail', cause: 'app', ...more, message });

export interface Notes {
  progress: Progress;
  replies: unknown[];
}

export type Noted = Order & { notes: Notes; learned?: Learned };

/** Gives null if the element has gone. */
async function callHere(name: string, argument: unknown): Promise<unknown> {
  try {
    return await Reflect.get(globalThis, 'darn')[name](argument);
  } catch (error) {
    if (error instanceof Error && error.message === 'darn: detached') return null;
    throw error;
  }
}

/**
 * Returns an attempt's next order. An action may outlive its document, so the generator cannot be kept in the page.
 * Each call replays it from its start with the replies so far. So a generator must never read the page directly, only
 * through its orders.
 */
export async function nextOrder(attempt: (progress: Progress) => Moves, notes: Notes | null | undefined, reply: unknown): Promise<Noted> {
  // The first reply starts the generator, which ignores it.
  const replies = [...(notes?.replies ?? []), reply ?? null];
  const start = notes?.progress ?? {};
  const progress = { ...start };
  const moves = attempt(progress);
  try {
    let next = replies.map(one => moves.next(one))[replies.length - 1];
    // What needs no input and no other frame is done on the spot, which saves a round trip.
    while (!next.done && next.value.do === 'call' && !next.value.input && !next.value.frames.length) {
      replies.push(await callHere(next.value.name, next.value.argument));
      next = moves.next(replies[replies.length - 1]);
    }
    return { ...(next.done ? { do: 'done' } : next.value), notes: { progress: start, replies }, learned: progress.learned };
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    // Once an input has been sent, restart the time limit, however long the element took to appear.
    const advanced = progress.used?.ref !== start.used?.ref || progress.chosen !== start.chosen;
    return { ...stop.order, ...(advanced && { progress: true }), notes: { progress, replies: [] }, learned: progress.learned };
  }
}
