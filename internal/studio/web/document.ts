// The open file. The disk is the truth: edits are saved as they are made, and only over the version that was edited.

import { attempt, byId, inWords, latest, make, onClick, tell } from './dom';
import * as editor from './editor';
import { call, on, state } from './link';
import { setReading } from './notes';
import type { Problem, Reading, Version } from './protocol';

const SAVE_AFTER_MS = 500;
const NO_READING: Reading = { lines: [], standing: null };

export let name = '';
export let reading = NO_READING;
/** Called when the file or its reading has changed. */
export const watchers: (() => void)[] = [];

/** The version on disk that the editor's text comes from, and the stamp that the file had when it was last compared. */
let [base, stamp]: [Version, string | undefined] = [{ text: '', digest: '' }, undefined];
/** Set when the file was changed elsewhere: what it now holds, and where the editor's text has been copied. */
let conflict: { theirs: Version; copy: string } | null = null;
let timer: number | undefined;
/** Reads and writes take turns, so that each sees what the last left. */
let turn: Promise<unknown> = Promise.resolve();
/** True during a recording, which writes at a line number, so nothing else may change the text. */
let held = false;

function inTurn(task: () => Promise<void>): Promise<void> {
  const mine = turn.then(task);
  turn = mine.catch(() => undefined);
  return mine;
}

const unsaved = (): boolean => name !== '' && editor.text() !== base.text;

function showSaved(trouble = ''): void {
  Object.assign(byId('saved'), { textContent: trouble || (conflict ? 'Not saved' : unsaved() ? 'Saving…' : 'Saved'), className: trouble || conflict ? 'error' : '' });
}

/** The lines of a text, with those marked that the other lacks. */
function compared(text: string, other: string): HTMLElement[] {
  const others = new Set(other.split('\n'));
  return text.split('\n').map(line => make('div', others.has(line) ? '' : 'differs', line || ' '));
}

function showConflict(): void {
  const [box, theirs] = [byId('conflict'), conflict?.theirs];
  box.hidden = !theirs;
  showSaved();
  if (!theirs) return;
  byId('conflict-why').textContent = `${theirs.digest ? 'This file was changed elsewhere while you were editing it' : 'This file was deleted or moved'}. Your text is safe in ${conflict?.copy}.`;
  byId('mine').replaceChildren(...compared(editor.text(), theirs.text));
  byId('theirs').replaceChildren(...(theirs.digest ? compared(theirs.text, editor.text()) : [make('div', '', 'No file')]));
  for (const side of box.querySelectorAll('.code')) side.scrollTop = (side.querySelector<HTMLElement>('.differs')?.offsetTop ?? 0) - 40;
}

async function write(): Promise<void> {
  const text = editor.text();
  try {
    const { digest, theirs, copy } = await call('save', { name, text, replaces: base.digest });
    if (theirs) conflict = { theirs, copy: copy ?? '' };
    else [base, conflict] = [{ text, digest }, null];
    editor.lock(held || Boolean(conflict));
    showConflict();
  } catch (problem) {
    showSaved('Not saved');
    throw problem;
  }
}

const saveNow = (): Promise<void> => inTurn(async () => (unsaved() ? write() : undefined));

/** Resolves once the disk has what the editor shows. */
export async function save(): Promise<void> {
  clearTimeout(timer);
  await saveNow();
  if (conflict) throw { message: 'first choose which version of the file to keep' } satisfies Problem;
}

export const reread = latest<void>(async () => {
  const [asked, text] = [name, editor.text()];
  const read = asked ? await call('read', { name, text }) : NO_READING;
  if (asked !== name || text !== editor.text()) return;
  editor.view.dispatch({ effects: setReading.of((reading = read)) });
  for (const watcher of watchers) watcher();
});

function present(next: string, version: Version): void {
  [name, base, conflict, reading, stamp] = [next, version, null, NO_READING, undefined];
  editor.present(next, editor.stateFor(version.text));
  history.replaceState(null, '', `#${encodeURI(next)}`);
  showConflict();
  for (const watcher of watchers) watcher();
  reread();
}

export async function open(next: string): Promise<void> {
  if (next === name) return;
  if (held) throw { message: 'stop the recording first' } satisfies Problem;
  await save();
  await inTurn(async () => {
    const version = await call('open', next);
    // Keys may have come while the file was on its way.
    if (unsaved()) await write();
    if (!conflict) present(next, version);
  });
}

/** Loads what another program has written to the file, or shows a conflict if the editor has changes too. */
const compare = (): Promise<void> => inTurn(async () => {
  const theirs = await call('open', name);
  if (theirs.digest === (conflict?.theirs ?? base).digest) return;
  if (!theirs.digest || unsaved() || held || conflict) return write();
  base = theirs;
  editor.adopt(theirs.text);
});

export function hold(on: boolean): void {
  held = on;
  editor.lock(held || Boolean(conflict));
}

const keepMine = (): Promise<void> => inTurn(async () => {
  if (!conflict) return;
  const { theirs } = conflict;
  const copy = theirs.digest && (await call('setAside', { name, text: theirs.text }));
  base = theirs;
  await write();
  if (copy) tell(`The other version is in ${copy}.`);
});

const keepTheirs = (): Promise<void> => inTurn(async () => {
  if (!conflict) return;
  if (held) throw { message: 'stop the recording first' } satisfies Problem;
  const copy = await call('setAside', { name, text: editor.text() });
  [base, conflict] = [conflict.theirs, null];
  editor.lock(false);
  if (base.digest) editor.adopt(base.text);
  else present('', base);
  showConflict();
  tell(`Your version is in ${copy}.`);
});

editor.hooks.edited = fromDisk => {
  clearTimeout(timer);
  if (!fromDisk) timer = setTimeout(() => attempt(saveNow), SAVE_AFTER_MS);
  showConflict();
  reread();
};

on('state', () => {
  const now = state.files.find(file => file.name === name)?.stamp ?? '';
  if (!name || now === stamp) return;
  stamp = now;
  compare().catch((problem: Problem) => showSaved(inWords(problem)));
});
on('connected', connected => connected && attempt(saveNow));
onClick('keep-mine', keepMine);
onClick('keep-theirs', keepTheirs);
addEventListener('beforeunload', event => unsaved() && event.preventDefault());
