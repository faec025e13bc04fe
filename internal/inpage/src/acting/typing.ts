// Giving a field a value, in whichever way it takes one.

import type { Reading } from '../fields';
import type { Match } from '../finding';
import type { Sought } from '../protocol';
import { again, call, effectOn, enter, find, type Found, inWindow, keys, passed, pressesAt, read, TOP } from './basics';
import { select, toggle } from './choosing';
import { upload } from './files';
import { type Action, failure, type Moves, notYet, type Progress } from './orders';

/** The most characters that are typed key by key. Longer text is inserted, as by pasting. */
const LONGEST_KEYED = 120;
/** The gap between keys for a field that lost some at full speed. */
const SLOW_KEY_MS = 25;
/** How often a field that draws itself anew is read before it is said to have lost the text. */
const READINGS = 4;
const MOST_TYPINGS = 3;
/** A line break would send the form, and WebDriver has no key for the others. */
const NO_KEY = /[\p{Cc}\p{Co}\u{10000}-\u{10ffff}]/u;
const SWITCH_WORDS: Record<string, boolean> = { yes: true, on: true, true: true, checked: true, 1: true, no: false, off: false, false: false, unchecked: false, 0: false };

export function* fill(action: Action, progress: Progress): Moves {
  if (progress.used) return yield* other(action, progress);
  const subject = action.subject ?? (yield* focusedField());
  const el = yield* find(subject, 'type');
  const field = yield* read(el);
  if (!['keys', 'editor', 'set'].includes(field.entry)) {
    progress.entry = field.entry;
    return yield* other({ ...action, subject }, progress);
  }
  if (!field.states.editable) throw notYet(`${el.name} is read-only`);
  const before = (progress.before ??= field.value);
  const wanted = (action.verb === 'append' ? before : '') + (action.value ?? '');
  const typings = (progress.typings ?? 0) + 1;
  if (field.entry === 'set') yield* call(el, 'setValue', { value: wanted }, true);
  else if (action.verb === 'append' && typings === 1) yield* type(el, field, action.value ?? '', true, typings);
  else yield* type(el, field, wanted, false, typings);
  progress.typings = typings;

  let answer = yield* effectOn(el, 'typed', wanted);
  for (let n = 1; n < READINGS && answer && answer.outcome !== 'pass'; n++) {
    yield* call(el, 'changed');
    answer = yield* effectOn(el, 'typed', wanted);
  }
  if (!answer || (answer.outcome !== 'pass' && action.lenient && (typings > 1 || (yield* read(el)).value !== before))) return;
  const last = typings >= MOST_TYPINGS || field.entry === 'set';
  passed(answer.outcome === 'pass' ? answer : { ...answer, outcome: last ? 'fail' : 'wait' });
}

function* focusedField(): Moves<Sought> {
  const field = yield* call<Match>(TOP, 'focusedField');
  if (!field) throw notYet('no field has the focus');
  return again({ frames: [], ref: field.ref, name: 'the focused field' });
}

function* other(action: Action, progress: Progress): Moves {
  const name = action.subject?.name ?? 'the element';
  if (progress.entry === 'none') throw failure(`${name} takes no text`);
  if (progress.entry === 'file') return yield* upload(action, progress);
  if (progress.entry !== 'toggle') return yield* select(action, progress);
  const on: unknown = SWITCH_WORDS[(action.value ?? '').trim().toLowerCase()];
  if (typeof on !== 'boolean') throw failure(`${name} is a checkbox, which takes yes or no`);
  yield* toggle(action, progress, on ? 'ticked' : 'unticked');
}

/** Each further typing is gentler than the last, and since it replaces the whole content, none repeats a key's effect. */
function* type(el: Found, field: Reading, text: string, append: boolean, typings: number): Moves {
  const editor = field.entry === 'editor';
  // An editor keeps its own caret, which only real input moves.
  if (editor) yield { do: 'mouse', events: pressesAt(yield* inWindow(el)) };
  const deaf = yield* enter(el, append);
  if (editor && (append || field.value.trim() || typings > 1)) yield* keys(append ? 'ControlOrMeta+End' : 'ControlOrMeta+a');
  if (!append && (!text || typings > 1)) yield* keys('Backspace');
  if (!text) return;
  const characters = [...text];
  // Keys would make an editor close brackets. A field to which nothing listens cannot tell one way from the other.
  if (editor || typings === MOST_TYPINGS || (typings === 1 && deaf) || characters.length > LONGEST_KEYED || NO_KEY.test(text)) yield { do: 'insert', text };
  else if (typings === 1) yield* keys(...characters);
  else {
    for (const character of characters) {
      yield* keys(character);
      yield { do: 'pause', ms: SLOW_KEY_MS };
    }
  }
}
