// Ticking and unticking, opening and closing. Each gives its input once, if any is needed, and then waits for the effect.

import type { Opener } from '../widgets/tree';
import { again, call, click, confirm, enter, find, held, keys, read, turn } from './basics';
import type { Action, Moves, Progress } from './orders';

export function* tick({ subject }: Action, progress: Progress, on: boolean): Moves {
  if (!progress.used) {
    const el = yield* find(subject!, 'click');
    if ((yield* read(el)).states.checked === on) return yield* turn(el);
    yield* click(el);
    progress.used = held(el);
  }
  yield* confirm(progress.used, on ? 'ticked' : 'unticked');
}

export function* setExpanded({ subject }: Action, progress: Progress, open: boolean): Moves {
  if (!progress.used) {
    const el = yield* find(subject!, 'click');
    const opener = yield* call<Opener>(el, 'openerOf');
    if (opener?.expanded === open) return yield* turn(el);
    const part = { ...held(el), ref: opener?.ref ?? el.ref };
    yield* call(el, 'noteBefore');
    if (opener?.key) {
      yield* enter(part, true);
      yield* keys([opener.key]);
    } else yield* click(part.ref === el.ref ? el : yield* find(again(part), 'click'));
    progress.used = held(el);
  }
  yield* confirm(progress.used, open ? 'expanded' : 'collapsed');
}
