// Giving a field a value, in whichever way it takes one.

import type { Reading } from '../fields';
import type { Match } from '../finding';
import type { Sought } from '../protocol';
import { asAsked, asInputTakes } from '../widgets/dates';
import type { Piece } from '../widgets/segments';
import { again, apply, call, enter, everyFrame, findField, type Found, inWindow, keys, lacking, passed, pressesAt, read } from './basics';
import { select } from './choosing';
import { upload } from './files';
import { type Action, failure, type Moves, notYet, type Progress } from './orders';
import { slide } from './sliding';
import { tick } from './toggling';

/** The most characters that are typed key by key. Longer text is inserted, as by pasting. */
const LONGEST_KEYED = 120;
/** The gap between keys for a field that lost some at full speed. */
const SLOW_KEY_MS = 25;
/** How often a field that draws itself anew is read before it is said to have lost the text. */
const READINGS = 4;
const MOST_TYPINGS = 3;
/** Characters that are inserted rather than typed. A line break would submit the form, and WebDriver has no key for the others. */
const NO_KEY = /[\p{Cc}\p{Co}\u{10000}-\u{10ffff}]/u;
const SWITCH_WORDS: Record<string, boolean> = { yes: true, on: true, true: true, checked: true, 1: true, no: false, off: false, false: false, unchecked: false, 0: false };

export function* fill(action: Action, progress: Progress): Moves {
  if (progress.used) return yield* fillWithoutKeys(action, progress);
  const subject = action.subject ?? (yield* focusedField());
  const [el, field] = yield* findField(subject);
  if (!['keys', 'editor', 'set', 'segments', 'slider'].includes(field.entry)) {
    progress.entry = field.entry;
    return yield* fillWithoutKeys({ ...action, subject }, progress);
  }
  progress.learned = { secret: field.password };
  if (!field.states.editable) throw notYet(`${el.name} is read-only`);
  if (field.entry === 'slider') return yield* slide(el, action.value ?? '');
  const before = (progress.before ??= field.value);
  const typings = (progress.typings ?? 0) + 1;
  const wanted = yield* give(el, field, action, before, typings);
  progress.typings = typings;

  let lost = yield* lacking(el, 'typed', wanted);
  for (let n = 1; n < READINGS && lost; n++) {
    yield* call(el, 'changed');
    lost = yield* lacking(el, 'typed', wanted);
  }
  if (!lost) return;
  const { value } = yield* read(el);
  if (action.lenient && (typings > 1 || value !== before)) progress.learned = { secret: field.password, remark: field.password ? undefined : `the field holds "${value}"` };
  else passed({ ...lost, outcome: typings >= MOST_TYPINGS || field.entry === 'set' ? 'fail' : 'wait' });
}

/** Puts the value in, and says what the field should then hold. */
function* give(el: Found, field: Reading, { verb, value, day }: Action, before: string, typings: number): Moves<string> {
  const text = day && field.entry === 'keys' ? asAsked(value ?? '', `${el.traits.placeholder} ${el.traits.name}`) : (value ?? '');
  const whole = (verb === 'append' ? before : '') + text;
  if (field.entry === 'segments') return yield* typeInSegments(el, whole);
  if (field.entry === 'set') {
    const formal = asInputTakes(whole, field.type, !!day);
    yield* apply(el, 'setValue', { value: formal });
    return formal;
  }
  const append = verb === 'append' && typings === 1;
  yield* type(el, field, append ? text : whole, append, typings);
  return whole;
}

function* focusedField(): Moves<Sought> {
  for (const place of (yield* everyFrame()).reverse()) {
    const field = yield* call<Match>(place, 'focusedField');
    if (field) return again({ ...place, ref: field.ref, name: 'the focused field' });
  }
  throw notYet('no field has the focus', { cause: 'gone' });
}

function* fillWithoutKeys(action: Action, progress: Progress): Moves {
  const name = action.subject?.name ?? 'the element';
  if (progress.entry === 'none') throw failure(`${name} takes no text`, { cause: 'gone' });
  if (progress.entry === 'file') return yield* upload(action, progress);
  if (progress.entry !== 'toggle') return yield* select(action, progress);
  const on: unknown = SWITCH_WORDS[(action.value ?? '').trim().toLowerCase()];
  if (typeof on !== 'boolean') throw failure(`${name} is a checkbox, which cannot hold "${action.value}"`, { cause: 'input' });
  yield* tick(action, progress, on);
}

/** Types into each box of a code, or each part of a date. */
function* typeInSegments(el: Found, text: string): Moves<string> {
  const pieces = yield* call<Piece[]>(el, 'piecesFor', { text });
  if (!pieces?.length) throw failure(`${el.name} is made of parts, and what is to be typed does not fit them`);
  for (const [i, piece] of pieces.entries()) {
    yield* enter({ ...el, ref: piece.ref }, false);
    yield* keys(piece.text ? [...piece.text] : ['Backspace'], i === pieces.length - 1);
    // Such a field moves the focus on by itself, which must not come after the next part has been entered.
    yield* call(el, 'frameTurn');
  }
  return pieces.map(piece => piece.text).join(' ');
}

/**
 * Types the text. If the field loses it, the second try is slow and the third inserts it whole. Each retry replaces the
 * content, so nothing is typed twice.
 */
function* type(el: Found, field: Reading, text: string, append: boolean, typings: number): Moves {
  const editor = field.entry === 'editor';
  // An editor keeps its own caret, which only real input moves.
  if (editor) yield { do: 'mouse', events: pressesAt(yield* inWindow(el)) };
  const deaf = yield* enter(el, append);
  if (editor && (append || field.value.trim() || typings > 1)) yield* keys([append ? 'ControlOrMeta+End' : 'ControlOrMeta+a'], false);
  if (!append && (!text || typings > 1)) yield* keys(['Backspace'], !text);
  if (!text) return;
  const characters = [...text];
  // Insert the text in one event where keys would do harm, as in an editor that closes brackets, or where nothing
  // listens to them.
  if (editor || typings === MOST_TYPINGS || (typings === 1 && deaf) || characters.length > LONGEST_KEYED || NO_KEY.test(text)) yield { do: 'insert', text, final: true };
  else if (typings === 1) yield* keys(characters);
  else {
    for (const character of characters) {
      yield* keys([character]);
      yield { do: 'pause', ms: SLOW_KEY_MS };
    }
  }
}
