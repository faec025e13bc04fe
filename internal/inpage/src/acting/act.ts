// Each verb as an export performs it. orders.ts says how an adapter follows.

import type { Match } from '../finding';
import type { Use } from '../types';
import { again, call, click, enter, find, foundIn, inWindow, keys, look, ready, settled, TOP, turn } from './basics';
import { select, toggle } from './choosing';
import { upload } from './files';
import { type Action, failure, type Mouse, type Moves, nextOrder, type Notes, notYet, type Order, type Progress } from './orders';
import { fill } from './typing';

/** Libraries that sort as the pointer passes need several moves, and a frame or two to answer each. */
const DRAG_MOVES = 8;
const DRAG_PAUSE_MS = 25;
/** A feed may never end. */
const MOST_SCROLLS = 300;

function* hover({ subject }: Action): Moves {
  const el = yield* find(subject!, 'hover');
  yield { do: 'mouse', events: [{ type: 'move', ...(yield* inWindow(el)) }] };
  yield* turn(el);
}

function* drag({ subject, other }: Action): Moves {
  const end = yield* find(other!, 'hover');
  let to = yield* inWindow(end);
  const from = yield* inWindow(yield* find(subject!, 'hover'));
  yield { do: 'mouse', events: [{ type: 'move', ...from }, { type: 'down', ...from, clicks: 1 }, { type: 'move', x: from.x + 6, y: from.y + 6 }] };
  // Reaching the source may have scrolled the destination away.
  const aim = yield* call<{ problem?: string }>(end, 'aim', { gesture: 'hover' });
  if (aim && !aim.problem) to = yield* inWindow({ ...end, aim });
  for (let i = 1; i <= DRAG_MOVES + 1; i++) {
    const part = Math.min(i / DRAG_MOVES, 1);
    const move: Mouse = { type: 'move', x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
    yield { do: 'mouse', events: [move] };
    yield { do: 'pause', ms: DRAG_PAUSE_MS };
  }
  yield { do: 'mouse', events: [{ type: 'up', ...to, clicks: 1 }] };
  yield* turn(end);
}

function* press({ verb, subject, value }: Action): Moves {
  yield* ready();
  if (subject) yield* enter(yield* find(subject), true);
  if (verb === 'press') yield* keys(value ?? '');
  yield* turn();
}

/** Sends a form as a person would: by its button, or else by Enter in a field. */
function* submit({ subject }: Action): Moves {
  yield* ready();
  const named = subject && (yield* find(subject));
  const sender = named && named.traits.role === 'button' ? named : yield* call<Match>(named ?? TOP, 'submitter');
  if (!sender) throw notYet('there is no form to submit');
  const el = { frames: named?.frames ?? [], ref: sender.ref, name: named?.name ?? 'the form' };
  if (!/^(textbox|searchbox|combobox|spinbutton)$/.test(sender.traits.role ?? '')) return yield* click(yield* find(again(el), 'click'));
  yield* enter(el, true);
  yield* keys('Enter');
  yield* turn(el);
}

function* scroll({ subject, value }: Action, progress: Progress): Moves {
  yield* ready();
  if (value) {
    if (!/^(top|bottom|up|down)$/.test(value)) throw failure(`Scroll to the top or bottom, or up or down, not "${value}"`);
    return void (yield* call(subject ? yield* find(subject) : TOP, 'scroll', { way: value }, true));
  }
  const answer = yield* look({ ask: 'find', subject: subject! });
  if (answer.cause === 'gone' && (progress.scrolls = (progress.scrolls ?? 0) + 1) < MOST_SCROLLS) {
    const message = answer.message ?? '';
    if (yield* call<boolean>(TOP, 'scroll', { way: 'down', all: true }, true)) throw notYet(message, true);
    // The end of a feed may be about to load more. After that, the element may be above where the search began.
    if (!progress.rewound && (yield* settled())) {
      if (!(yield* call<boolean>(TOP, 'scroll', { way: 'down', all: true }))) {
        progress.rewound = true;
        yield* call(TOP, 'scroll', { way: 'top', all: true }, true);
      }
      throw notYet(message, true);
    }
  }
  yield* call(foundIn(answer, subject!), 'show');
}

const VERBS: Record<string, (action: Action, progress: Progress) => Moves> = {
  *click({ subject }) { yield* click(yield* find(subject!, 'click')); },
  *double_click({ subject }) { yield* click(yield* find(subject!, 'click'), 2); },
  *right_click({ subject }) { yield* click(yield* find(subject!, 'click'), 1, true); },
  tick: (action, progress) => toggle(action, progress, 'ticked'),
  untick: (action, progress) => toggle(action, progress, 'unticked'),
  expand: (action, progress) => toggle(action, progress, 'expanded'),
  collapse: (action, progress) => toggle(action, progress, 'collapsed'),
  type: fill, append: fill, focus: press,
  hover, drag, press, select, submit, scroll, upload,
};

const USES: Record<string, Use> = {
  click: 'click', double_click: 'point', right_click: 'point', expand: 'click', collapse: 'click', hover: 'point', drag: 'point', scroll: 'point',
  tick: 'tick', untick: 'tick', type: 'type', append: 'type', focus: 'state', press: 'state', select: 'select', submit: 'area', upload: 'upload',
};

export function act({ action, notes, reply }: { action: Action; notes?: Notes | null; reply?: unknown }): Order & { notes: Notes } {
  return nextOrder(function* (progress) {
    if (!Object.hasOwn(VERBS, action.verb)) throw failure(`There is no action "${action.verb}"`);
    const use = action.verb === 'scroll' && action.value ? 'area' : USES[action.verb];
    const subject = action.subject && { use, ...action.subject };
    const other = action.other && { use: action.verb === 'drag' ? 'area' as const : 'option' as const, ...action.other };
    yield* VERBS[action.verb]({ ...action, subject, other }, progress);
  }, notes, reply);
}
