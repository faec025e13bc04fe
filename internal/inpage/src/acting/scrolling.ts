// Scrolling in a direction, and in search of something that is drawn only once it is scrolled to.

import { apply, call, everyFrame, find, foundIn, look, ready, settled, TOP } from './basics';
import { type Action, failure, type Held, type Moves, notYet, type Progress } from './orders';

/** A feed may never end. */
const MOST_SCROLLS = 300;

/** A search goes to the end, and then once more from the start, since it may have begun past the element. */
export const isSwept = ({ sweeps = 0, scrolls = 0 }: Progress): boolean => sweeps >= 2 || scrolls >= MOST_SCROLLS;

/** Scrolls a step further: the list of a dropdown or, with none, every pane of every frame. It ends the attempt, so that the next looks again. */
export function* sweep(progress: Progress, missing: string, dropdown?: Held): Moves {
  const places = dropdown ? [dropdown] : yield* everyFrame();
  function* move(way: string): Moves<boolean> {
    let moved = false;
    for (const place of places) moved = !!(yield* call<boolean>(place, 'sweep', { way })) || moved;
    return moved;
  }
  let moved = yield* move('on');
  if (moved) progress.scrolls = (progress.scrolls ?? 0) + 1;
  // The end of a feed may be about to load more.
  else if (yield* settled()) {
    moved = yield* move('on');
    if (!moved) progress.sweeps = (progress.sweeps ?? 0) + 1;
    if (!moved && !isSwept(progress) && !(moved = yield* move('back'))) progress.sweeps = 2;
  }
  throw notYet(missing, { cause: 'gone', progress: moved });
}

export function* scroll({ subject, value }: Action, progress: Progress): Moves {
  yield* ready();
  if (value) {
    if (!/^(top|bottom|up|down)$/.test(value)) throw failure(`Scroll to the top or bottom, or up or down, not "${value}"`, { cause: 'input' });
    return void (yield* apply(subject ? yield* find(subject) : TOP, 'scroll', { way: value }));
  }
  // Until everything has been scrolled through, accept only an exact match. The real element may be further down.
  const answer = yield* look({ ask: 'find', subject: { ...subject, strict: !isSwept(progress) } });
  if (answer.cause === 'gone' && !isSwept(progress)) yield* sweep(progress, answer.message ?? '');
  yield* apply(foundIn(answer, subject!), 'show');
}
