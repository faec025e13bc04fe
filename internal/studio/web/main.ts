// The studio's page: its views, its list of files and its keys.

import * as file from './document';
import { attempt, button, byId, inWords, make, onClick, redraw, tell } from './dom';
import * as editor from './editor';
import { call, connect, on, state } from './link';
import { play, record } from './playing';
import type { Problem } from './protocol';
import './questions';
import * as review from './review';
import { togglePicking } from './screen';

const creating = byId<HTMLDialogElement>('creating');
let lastNotice: number | undefined;

function showView(name: 'specs' | 'review'): void {
  for (const view of ['specs', 'review']) {
    byId(view).hidden = view !== name;
    byId(`to-${view}`).setAttribute('aria-pressed', String(view === name));
  }
}

async function edit(name: string, line?: number): Promise<void> {
  await file.open(name);
  showView('specs');
  if (line) editor.goTo(line);
  editor.view.focus();
}

function showFiles(): void {
  redraw(byId('files'), [state.files.map(({ name, status }) => [name, status]), file.name], () => state.files.map(({ name, status }) => {
    const el = button('', make('span', '', name.replace(/^specs\//, '')), () => edit(name));
    el.prepend(Object.assign(make('span', `sign ${status ?? 'unknown'}`), { title: status ? `Last run: ${status}` : '' }));
    el.setAttribute('aria-current', String(name === file.name));
    return el;
  }));
  [byId('sheet').hidden, byId('no-file').hidden] = [!file.name, Boolean(file.name)];
  byId('no-file-title').textContent = state.files.length ? 'No spec is open' : 'No specs yet';
  byId('name').textContent = file.name;
  document.title = [file.name.split('/').pop(), 'darn studio'].filter(Boolean).join(' · ');
}

function askForTitle(): void {
  byId<HTMLInputElement>('title').value = '';
  byId<HTMLInputElement>('app').value = state.address;
  byId('creating-error').textContent = '';
  creating.showModal();
}

async function create(): Promise<void> {
  const name = await call('create', { title: byId<HTMLInputElement>('title').value, address: byId<HTMLInputElement>('app').value });
  creating.close();
  attempt(() => edit(name, Infinity));
}

function setTheme(dark: boolean): void {
  document.documentElement.className = dark ? 'dark' : 'light';
  byId('theme').setAttribute('aria-pressed', String(dark));
}

/** Moves between the files, the editor and the live page, which keeps Tab for itself. */
function nextPane(): void {
  const panes = [byId('files').querySelector<HTMLElement>('[aria-current=true]') ?? byId('new'), editor.view.contentDOM, byId('stage')].filter(el => el.offsetParent);
  panes[(panes.indexOf(document.activeElement as HTMLElement) + 1) % panes.length]?.focus();
}

const KEYS: Record<string, () => unknown> = {
  'Control+Enter': () => play('end'), 'Shift+Enter': () => play('step'), 'Alt+Enter': () => play('line'), 'Control+KeyS': file.save,
  'Alt+KeyR': record, 'Alt+KeyP': togglePicking, F6: nextPane,
};

addEventListener('keydown', event => {
  const chord = [(event.ctrlKey || event.metaKey) && 'Control', event.altKey && 'Alt', event.shiftKey && 'Shift', event.code].filter(Boolean).join('+');
  // The live page may have its own use for Enter and for saving.
  const forPage = event.target === byId('stage') && /Enter|KeyS/.test(chord);
  if (!KEYS[chord] || forPage || byId('specs').hidden || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  event.stopPropagation();
  attempt(KEYS[chord]);
}, true);

on('state', ({ notice, first, files }) => {
  if (lastNotice === undefined) {
    const names = files.map(({ name }) => name);
    const wanted = [decodeURI(location.hash.slice(1)), first, ...names.filter(name => name.startsWith('specs/')), ...names].find(name => names.includes(name));
    byId('main').hidden = false;
    if (wanted) attempt(() => edit(wanted));
  } else if (notice.id !== lastNotice) {
    tell(notice.text, notice.bad);
  }
  lastNotice = notice.id;
  showFiles();
});
on('connected', connected => (byId('lost').hidden = connected));

file.watchers.push(showFiles);
review.hooks.edit = edit;
onClick('to-specs', () => showView('specs'));
onClick('to-review', () => showView('review'));
onClick('run-all', async () => {
  await file.save();
  tell('');
  showView('review');
  await call('runAll', {});
});
onClick('stop-run', () => call('stop', {}));
onClick('new', askForTitle);
onClick('first', askForTitle);
onClick('no-create', () => creating.close());
onClick('toast-close', () => tell(''));
onClick('theme', () => setTheme(byId('theme').getAttribute('aria-pressed') !== 'true'));
creating.addEventListener('submit', event => {
  event.preventDefault();
  create().catch((problem: Problem) => (byId('creating-error').textContent = inWords(problem)));
});
byId('theme').setAttribute('aria-pressed', String(matchMedia('(prefers-color-scheme: dark)').matches));
connect();
