// Ticking, opening and closing, and choosing an option.

import type { Reading } from '../fields';
import type { Match } from '../finding';
import type { Effect, Sought } from '../protocol';
import { again, call, click, confirm, enter, find, type Found, foundIn, keys, look, read, settled, turn } from './basics';
import { type Action, type Held, type Moves, notYet, type Progress } from './orders';

/** Clicks a control, once, if it is not as wanted, and then waits for it to be. */
export function* toggle({ subject }: Action, progress: Progress, effect: Exclude<Effect, 'typed' | 'chosen'>): Moves {
  if (!progress.used) {
    const el = yield* find(subject!, 'click');
    const { checked, expanded } = (yield* read(el)).states;
    if ({ ticked: checked, unticked: !checked, expanded, collapsed: !expanded }[effect]) return yield* turn(el);
    yield* click(el);
    progress.used = el;
  }
  yield* confirm(progress.used, effect);
}

/** Chooses in a select, a group of buttons or a dropdown of the page's own making. */
export function* select(action: Action, progress: Progress): Moves {
  const value = action.value ?? '';
  const described: Sought = { name: `the option "${value}"`, target: { name: value, quoted: true }, use: 'option' };
  if (!action.subject) return yield* pick(yield* find(action.other ?? described, 'click'));
  if (progress.used && progress.chosen !== undefined) return yield* confirm(progress.used, 'chosen', progress.chosen);
  if (!progress.used) {
    const el = yield* find(action.subject, 'type');
    const field = yield* read(el);
    if (field.entry === 'select' || (field.entry === 'keys' && field.options.length)) return yield* pickListed(el, field, value, progress);
    if (field.entry !== 'group' && !field.states.expanded && el.traits.role !== 'listbox') yield* click(yield* find(again(el), 'click'));
    progress.used = el;
  }
  // Opening a dropdown may draw it anew.
  const { frames, ref } = progress.used;
  const option = action.other ?? ((yield* call(progress.used, 'read')) ? { ...described, among: { frames, ref } } : described);
  const answer = yield* look({ ask: 'find', subject: option, gesture: 'click' });
  if (answer.cause === 'gone' && (yield* settled())) yield* widen(progress.used, value, progress);
  yield* pick(foundIn(answer, option));
}

/** Some dropdowns list an option only once it is typed, and others once it is scrolled to. */
function* widen(dropdown: Held, value: string, progress: Progress): Moves {
  const field = progress.filtered || !value ? null : yield* call<Match>(dropdown, 'focusedField');
  progress.filtered = true;
  if (field?.traits.tag === 'input') {
    yield* enter({ ...dropdown, ref: field.ref }, false);
    yield* keys(...value);
  } else yield* call({ ...dropdown, ref: 0 }, 'scroll', { way: 'down', all: true }, true);
}

/** Clicks an option, unless it is a checkbox or radio button that is on already. */
function* pick(option: Found): Moves {
  const reading = yield* read(option);
  yield* reading.checkable && reading.states.checked ? turn(option) : click(option);
}

/** The browser draws the list of a select, or of a field's suggestions, outside the page. */
function* pickListed(el: Found, field: Reading, name: string, progress: Progress): Moves {
  const index = (yield* call<number>(el, 'optionIndex', { name })) ?? -1;
  const option = field.options[index];
  if (!option) throw notYet(`${el.name} has no option "${name}" that can be chosen`);
  if (field.entry !== 'select') return void (yield* call(el, 'setValue', { value: option.value }, true));
  yield* call(el, 'choose', { index }, true);
  yield* turn(el);
  [progress.used, progress.chosen] = [el, option.text];
  yield* confirm(el, 'chosen', option.text);
}
