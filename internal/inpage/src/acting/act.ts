// How each verb is performed, for both darn and its exports. orders.ts explains how the caller carries the orders out.

import type { Match } from '../finding';
import type { Use } from '../types';
import { again, call, click, confirm, enter, find, held, inWindow, keys, moveTo, ready, TOP, turn } from './basics';
import { select } from './choosing';
import { drag } from './dragging';
import { upload } from './files';
import { type Action, failure, type Moves, nextOrder, type Noted, type Notes, notYet, type Progress } from './orders';
import { scroll } from './scrolling';
import { setExpanded, tick } from './toggling';
import { fill } from './typing';

/** "Close the dialog" is a click on its Close button, after which it must go. */
function* clickOrClose({ subject }: Action, progress: Progress): Moves {
  const { name, quoted, scope } = subject!.target ?? {};
  const closes = name === 'Close' && !quoted && /^(dialog|message)$/.test(scope?.target.kind ?? '');
  if (!progress.used) {
    const el = yield* find(subject!, 'click');
    if (closes) yield* call(el, 'noteBefore');
    yield* click(el);
    progress.used = held(el);
  }
  if (closes) yield* confirm({ ...progress.used, name: `the ${scope?.target.kind}` }, 'closed');
}

function* hover({ subject }: Action): Moves {
  const el = yield* find(subject!, 'hover');
  yield* moveTo(yield* inWindow(el));
  yield* turn(el);
}

function* press({ verb, subject, value }: Action): Moves {
  yield* ready();
  const el = subject && (yield* find(subject));
  if (el) yield* enter(el, true);
  if (verb === 'press') yield* keys([value ?? '']);
  yield* turn(el ?? TOP);
}

/**
 * Submits a form as a person would: by its button, or else by Enter in a field. A recorded subject is already that
 * button or field, not the form.
 */
function* submit({ subject }: Action): Moves {
  yield* ready();
  const named = subject && (yield* find(subject));
  const known = named && (subject.is || subject.slot || named.traits.role === 'button');
  const sender = known ? named : yield* call<Match>(named ?? TOP, 'submitter');
  if (!sender) throw notYet('there is no form to submit', { cause: 'gone' });
  const el = { frames: named?.frames ?? [], ref: sender.ref, name: named?.name ?? 'the form' };
  if (!/^(textbox|searchbox|combobox|spinbutton)$/.test(sender.traits.role ?? '')) return yield* click(yield* find(again(el), 'click'));
  yield* enter(el, true);
  yield* keys(['Enter']);
  yield* turn(el);
}

const VERBS: Record<string, [Use, (action: Action, progress: Progress) => Moves]> = {
  click: ['click', clickOrClose],
  double_click: ['point', function* ({ subject }) { yield* click(yield* find(subject!, 'click'), { times: 2 }); }],
  right_click: ['point', function* ({ subject }) { yield* click(yield* find(subject!, 'click'), { right: true }); }],
  tick: ['tick', (action, progress) => tick(action, progress, true)],
  untick: ['tick', (action, progress) => tick(action, progress, false)],
  expand: ['click', (action, progress) => setExpanded(action, progress, true)],
  collapse: ['click', (action, progress) => setExpanded(action, progress, false)],
  type: ['type', fill], append: ['type', fill], focus: ['state', press], press: ['state', press],
  hover: ['point', hover], drag: ['point', drag], scroll: ['point', scroll],
  select: ['select', select], submit: ['area', submit], upload: ['upload', upload],
};

export function act({ action, notes, reply }: { action: Action; notes?: Notes | null; reply?: unknown }): Promise<Noted> {
  return nextOrder(function* (progress) {
    if (!Object.hasOwn(VERBS, action.verb)) throw failure(`There is no action "${action.verb}"`, { cause: 'input' });
    const [use, moves] = VERBS[action.verb];
    const subject = action.subject && { use: action.verb === 'scroll' && action.value ? 'area' : use, ...action.subject };
    const other = action.other && { use: action.verb === 'drag' ? 'area' as const : 'option' as const, ...action.other };
    yield* moves({ ...action, subject, other }, progress);
  }, notes, reply);
}
