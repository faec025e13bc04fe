// Dragging one element onto another.

import type { Aim } from '../pointer';
import type { Point } from '../types';
import { again, call, confirm, find, held, inWindow, lull, moveTo, turn } from './basics';
import { type Action, type Held, type Moves, notYet, type Progress } from './orders';

/** Libraries that sort as the pointer passes need several moves, and a frame or two to answer each. */
const MOVES = 10;
const PAUSE_MS = 25;
/** Some work out the place of a drop on a timer, or only once their own animation is over. */
const REST_MS = 160;
const FIRST_PULL_PX = 6;

export function* drag({ subject, other }: Action, progress: Progress): Moves {
  if (!progress.used) {
    const end = yield* find(other!, 'hover');
    const item = yield* find(subject!, 'hover');
    const ref = (yield* call<number>(item, 'gripOf')) ?? item.ref;
    const grip = ref === item.ref ? item : yield* find(again({ ...item, ref }), 'hover');
    const together = item.frames.join() === end.frames.join();
    const from = yield* inWindow(grip);
    const inView = together ? yield* call<Point>(end, 'landingOn', { item: item.ref, from: grip.aim }) : null;
    const to = yield* inWindow({ ...end, aim: inView ?? end.aim });
    yield* call(item, 'noteBefore', { other: together ? end.ref : 0 });
    yield { do: 'mouse', events: [{ type: 'move', ...from }, { type: 'down', ...from, clicks: 1 }, { type: 'move', ...towards(from, to, FIRST_PULL_PX) }] };
    // Scrolling to the item may have moved the destination out of view, so aim at it again.
    const far = inView || end.frames.length ? null : yield* call<Aim>(end, 'aim', { gesture: 'hover' });
    yield* carry({ ...end, ref: 0 }, from, far && !far.problem ? (far as Point) : to);
    progress.used = held(item);
    yield* turn(end);
    // End the attempt, so that the next one confirms the move with a fresh time limit. The drag may have used this one
    // up.
    throw notYet(`${item.name} did not move`);
  }
  // An item that the page rejects may slide back, so wait before confirming.
  yield* lull();
  yield* confirm(progress.used, 'moved');
}

const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y) || 1;

function towards(from: Point, to: Point, px: number): Point {
  const part = px / distance(from, to);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

function* carry(place: Held, from: Point, to: Point): Moves {
  for (let i = 1; i <= MOVES; i++) {
    yield { do: 'pause', ms: PAUSE_MS };
    yield* moveTo(towards(from, to, (distance(from, to) * i) / MOVES - 2));
  }
  for (const short of [1, 0]) {
    yield* call(place, 'rest', { ms: REST_MS });
    yield* moveTo(towards(to, from, short));
  }
  yield { do: 'mouse', events: [{ type: 'up', ...to, clicks: 1 }], final: true };
}
