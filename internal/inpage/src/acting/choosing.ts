// Choosing an option: in a select, a group of buttons or a dropdown of the page's own making.

import type { Listed, Reading } from '../fields';
import type { Match } from '../finding';
import type { Answer, Sought } from '../protocol';
import { again, apply, call, click, confirm, enter, find, findField, type Found, foundIn, held, keys, lull, read, seek, settled, turn } from './basics';
import { type Action, type Held, type Moves, notYet, type Progress } from './orders';
import { isSwept, sweep } from './scrolling';
import { slide } from './sliding';

const MOST_CANDIDATES = 12;

export function* select(action: Action, progress: Progress): Moves {
  const name = action.option || (action.value ?? '');
  const option: Sought = action.other ?? { name: `the option "${name}"`, target: { name, quoted: true }, use: 'option', slot: 'option' };
  if (!action.subject || (!progress.used && progress.chosen !== undefined)) return yield* pickShown(option, progress);
  if (!progress.used) {
    const placed = action.grounding ? yield* inPlace(action.subject, option) : null;
    if (placed) return yield* pickShown(placed, progress);
    const [el, field] = yield* findField(action.subject);
    if (field.entry === 'slider') return yield* slide(el, action.value ?? '');
    if (field.entry === 'select' || (field.entry === 'keys' && field.options.length)) yield* pickListed(el, field, name, !!action.grounding, progress);
    else yield* open(el, field, progress);
  }
  const dropdown = progress.used!;
  if (progress.chosen === undefined) yield* pickIn(dropdown, option, action, progress);
  if (progress.picked) yield* confirm(progress.picked, 'ticked');
  else yield* confirm(dropdown, 'chosen', progress.chosen);
  if (progress.opened) yield* close(dropdown);
}

/**
 * In 'Select "Crop" from the side tools', the subject may be a part of the page rather than a dropdown. If no such
 * dropdown exists and the option is on show there, returns the option with that scope.
 */
function* inPlace(subject: Sought, option: Sought): Moves<Sought | null> {
  const place = subject.target;
  if (!place || place.quoted || place.selector || /\p{Lu}/u.test(place.name ?? '') || /^(dropdown|field)$/.test(place.kind ?? '')) return null;
  if ((yield* seek(subject)).cause !== 'gone' || !(yield* settled())) return null;
  const placed: Sought = { ...option, target: { ...option.target, scope: { relation: 'in', target: place } } };
  return (yield* seek(placed)).outcome === 'pass' ? placed : null;
}

function* open(el: Found, field: Reading, progress: Progress): Moves {
  yield* call(el, 'noteBefore');
  if (field.entry !== 'group' && !field.open && el.traits.role !== 'listbox') {
    yield* click(yield* find(again(el), 'click'), { final: false });
    progress.opened = true;
  }
  progress.used = held(el);
}

/** A list that takes several options stays open, in the way of the next step. */
function* close(dropdown: Held): Moves {
  if (!(yield* call<boolean>(dropdown, 'isLeftOpen'))) return;
  yield* lull();
  if (!(yield* call<boolean>(dropdown, 'isLeftOpen'))) return;
  yield* keys(['Escape']);
  yield* turn(dropdown);
}

function* pickShown(option: Sought, progress: Progress): Moves {
  if (progress.chosen === undefined) yield* pick(yield* find(option, 'click'), progress);
  if (progress.picked) yield* confirm(progress.picked, 'ticked');
}

function* pickIn(dropdown: Held, option: Sought, action: Action, progress: Progress): Moves {
  // Opening a dropdown may draw it anew.
  const field = yield* call<Reading>(dropdown, 'read');
  const sought = field && !action.other ? { ...option, among: { frames: dropdown.frames, ref: dropdown.ref } } : option;
  let answer = yield* seek(sought, 'click');
  const question = action.subject?.target?.name;
  if (answer.cause === 'ambiguous' && field?.entry === 'group' && question) {
    // Several radio questions may share one container. Take the option below the question that the step names.
    answer = yield* seek({ ...option, target: { ...option.target, scope: { relation: 'below', target: { name: question, quoted: true } } } }, 'click');
  }
  if (answer.cause === 'gone' && field?.entry !== 'group' && !isSwept(progress)) yield* widen(dropdown, action.value ?? '', answer, progress);
  yield* pick(foundIn(answer, option), progress, dropdown);
}

/** Some dropdowns list an option only once it is typed, and others once it is scrolled to. */
function* widen(dropdown: Held, value: string, { message = '' }: Answer, progress: Progress): Moves {
  if (!progress.scrolls && !(yield* settled())) throw notYet(message, { cause: 'gone' });
  const box = progress.filtered || !value ? null : yield* call<Match>(dropdown, 'focusedField');
  const filter = box?.traits.tag === 'input' ? { ...dropdown, ref: box.ref } : null;
  progress.filtered = true;
  if (filter && (yield* read(filter)).states.editable) {
    yield* enter(filter, false);
    yield* keys([...value], false);
    throw notYet(message, { cause: 'gone', progress: true });
  }
  yield* sweep(progress, message, dropdown);
}

/** Clicks an option, unless it is on already and a click would take it off. */
function* pick(option: Found, progress: Progress, dropdown?: Held): Moves {
  const { checkable, states, text } = yield* read(option);
  const name = option.traits.name || text;
  const taken = checkable ? states.checked : dropdown?.frames.join() === option.frames.join() && (yield* call<boolean>(dropdown, 'holdsOption', { option: option.ref }));
  yield* taken ? turn(option) : click(option);
  progress.chosen = name;
  if (checkable && !progress.opened) progress.picked = held(option);
}

/** Chooses in a native select or datalist by script, since the browser draws their lists outside the page. */
function* pickListed(el: Found, field: Reading, name: string, grounding: boolean, progress: Progress): Moves {
  const { whole = [], partly = [] } = (yield* call<Listed>(el, 'optionsNamed', { name })) ?? {};
  const fitting = whole.length || !grounding || !(yield* settled()) ? whole.slice(0, 1) : partly;
  const named = (options: Reading['options']): string[] => options.filter(({ text }) => text).slice(0, MOST_CANDIDATES).map(({ text }) => `option "${text}"`);
  if (!fitting.length) throw notYet(`${el.name} has no option "${name}"`, { cause: 'gone', candidates: named(field.options) });
  if (fitting.length > 1) throw notYet(`${fitting.length} options of ${el.name} fit "${name}"`, { cause: 'ambiguous', candidates: named(fitting.map(i => field.options[i])) });
  const [index] = fitting;
  const { text, value, disabled } = field.options[index];
  if (disabled) throw notYet(`the option "${text}" is disabled`);
  progress.learned = { option: text, remark: whole.length ? undefined : `took "${name}" to mean the option "${text}"` };
  yield* field.entry === 'select' ? apply(el, 'choose', { index }) : apply(el, 'setValue', { value });
  yield* turn(el);
  [progress.used, progress.chosen] = [held(el), field.entry === 'select' ? text : value];
}
