// The live page: its picture, the marks on it, and the person's input to it.

import { attempt, boxesOf, button, byId, latest, make, onClick, redraw, tell } from './dom';
import { call, on, send, state } from './link';
import type { Dropdown, Input, Mark, Words } from './protocol';

const [stage, picture, address] = [byId('stage'), byId<HTMLImageElement>('picture'), byId<HTMLInputElement>('address')];
const list = byId<HTMLDialogElement>('dropdown');

/** Callbacks that other modules set, so that this one need not import them. */
export const hooks = { words: (_words: Words | null, _picked: boolean): void => undefined };

let picking = false;
/** True once an element has been picked. Its suggested steps then stay while the pointer moves on. */
let pinned = false;
let over = false;
/** Where the button went down, while it is held. */
let press: { clientX: number; clientY: number } | null = null;
let lastPress = { clientX: 0, clientY: 0 };
let resting: number | undefined;

export function mark(found: Mark | null | undefined): void {
  byId('marks').replaceChildren(...boxesOf(found));
}

function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): { x: number; y: number } {
  const box = picture.getBoundingClientRect();
  const scale = (state.page?.window[0] || picture.naturalWidth) / box.width;
  return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
}

const describe = latest<{ x: number; y: number }>(async at => {
  const words = await call('words', at);
  if (pinned || !over) return;
  mark(words?.mark);
  hooks.words(words ?? null, false);
});

async function pick(at: { x: number; y: number }): Promise<void> {
  const words = await call('words', at);
  pinned = Boolean(words?.lines.length);
  setPicking(false);
  mark(words?.mark);
  hooks.words(words ?? null, pinned);
}

export function unpin(): void {
  pinned = false;
  mark(null);
  hooks.words(null, false);
}

function setPicking(now: boolean): void {
  picking = now;
  const shown = state.recording ? state.recording.pointing : picking;
  byId('pick').setAttribute('aria-pressed', String(shown));
  stage.classList.toggle('picking', shown);
}

export async function togglePicking(): Promise<void> {
  if (state.recording) return call('point', !state.recording.pointing);
  unpin();
  setPicking(!picking);
}

function mouse(kind: Input['kind'], event: MouseEvent): void {
  send({ kind, ...pointOf(event), right: event.button === 2, count: event.detail });
}

stage.addEventListener('mousedown', event => attempt(async () => {
  if (event.button === 1) return;
  if (!state.recording && (picking || event.altKey)) return pick(pointOf(event));
  press = lastPress = event;
  unpin();
  if (!event.altKey) return mouse('down', event);
  // The page must know that this click is a check before the click comes.
  press = null;
  await call('point', true);
  mouse('down', event);
  mouse('up', event);
}));
addEventListener('mouseup', event => {
  if (press) mouse('up', event);
  press = null;
});
addEventListener('mousemove', event => {
  const was = over;
  over = stage.contains(event.target as Node);
  clearTimeout(resting);
  if (was && !over && !pinned) unpin();
  if (!over && !press) return;
  if (!picking) mouse('move', event);
  if (!press && !pinned && state.mode === 'idle') resting = setTimeout(() => describe(pointOf(event)), 80);
});
stage.addEventListener('contextmenu', event => event.preventDefault());
stage.addEventListener('wheel', event => {
  event.preventDefault();
  const unit = [1, 40, 600][event.deltaMode];
  unpin();
  send({ kind: 'wheel', ...pointOf(event), across: event.deltaX * unit, down: event.deltaY * unit });
}, { passive: false });

stage.addEventListener('keydown', event => {
  const { key, shiftKey } = event;
  const command = event.ctrlKey || event.metaKey;
  // Paste comes as an event of its own, with the text of this machine's clipboard.
  if (/^(Control|Alt|AltGraph|Meta|Shift|CapsLock|Dead|Process|Unidentified)$/.test(key) || (command && key === 'v')) return;
  event.preventDefault();
  const character = [...key].length === 1;
  const typed = character && (event.getModifierState('AltGraph') || (event.altKey && !command && !/^\w$/.test(key)));
  const held = typed ? [] : [command && 'ControlOrMeta', event.altKey && 'Alt', shiftKey && (!character || command) && 'Shift'];
  send({ kind: 'key', text: [...held.filter(Boolean), key].join('+') });
});
addEventListener('paste', event => document.activeElement === stage && send({ kind: 'text', text: event.clipboardData?.getData('text/plain') }));

function showList({ options }: Dropdown): void {
  press = null;
  const buttons = options.map(({ label, disabled, selected }, count) => Object.assign(button('', label || ' ', () => {
    send({ kind: 'option', count });
    list.close();
  }), { disabled, autofocus: selected }));
  list.replaceChildren(...buttons);
  list.showModal();
  list.style.left = `${Math.min(lastPress.clientX, innerWidth - list.offsetWidth - 8)}px`;
  list.style.top = `${Math.min(lastPress.clientY + 12, innerHeight - list.offsetHeight - 8)}px`;
}

list.addEventListener('mousedown', event => event.target === list && list.close());
list.addEventListener('keydown', event => {
  const usable = [...list.querySelectorAll<HTMLElement>('button:enabled')];
  const next = usable[usable.indexOf(event.target as HTMLElement) + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
  if (next) event.preventDefault(), next.focus();
});

on('dropdown', showList);
on('picture', blob => {
  const old = picture.src;
  picture.src = URL.createObjectURL(new Blob([blob], { type: 'image/jpeg' }));
  URL.revokeObjectURL(old);
});
on('state', ({ page, mode }) => {
  [stage.hidden, byId('no-page').hidden] = [!page, Boolean(page)];
  if (!page) picture.removeAttribute('src');
  stage.className = mode;
  stage.parentElement?.style.setProperty('--shape', String(page?.window[0] ? page.window[0] / page.window[1] : 16 / 9));
  if (mode !== 'idle' || !page) picking = pinned = false;
  setPicking(picking);
  if (document.activeElement !== address) address.value = page ? page.url.replace('about:blank', '') : state.address;
  for (const id of ['back', 'reload', 'pick']) byId<HTMLButtonElement>(id).disabled = !page || mode === 'playing';
  byId('pick').textContent = mode === 'recording' ? 'Check an element' : 'Pick an element';
  byId('no-page-why').textContent = mode === 'checking' ? 'Whole runs use browsers of their own.' : mode === 'playing' ? 'Starting the browser…' : 'Run a spec, record one, or type your app’s address above.';
  const tabs = page && page.tabs.length > 1 ? page.tabs : [];
  byId('tabs').hidden = !tabs.length;
  redraw(byId('tabs'), [tabs, page?.tab], () => tabs.map((title, count) =>
    Object.assign(button('', make('span', '', title || 'New tab'), () => send({ kind: 'tab', count })), { ariaPressed: String(count === page?.tab) })));
});

onClick('back', () => send({ kind: 'go', count: -1 }));
onClick('reload', () => send({ kind: 'go', count: 0 }));
onClick('pick', togglePicking);
byId('address-bar').addEventListener('submit', event => {
  event.preventDefault();
  attempt(async () => {
    tell('');
    await call('visit', address.value);
    stage.focus();
  });
});
