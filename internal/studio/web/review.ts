// The review: what the last run left to accept or reject.

import { boxesOf, button, byId, facts, make, redraw, sentence, tell } from './dom';
import { call, on, state } from './link';
import type { Item } from './protocol';

/** Callbacks that other modules set, so that this one need not import them. */
export const hooks = { edit: async (_file: string, _line: number): Promise<void> => undefined };

const KINDS = {
  heal: { tone: 'healed', label: 'Healed', says: 'An element was found in another way. Accepting proves the repair by a clean run, and saves it.' },
  refusal: { tone: 'failed', label: 'Not healed', says: 'The element is gone, and darn would not guess. Choosing one proves it by a clean run, and saves it.' },
  text: { tone: 'flaky', label: 'Text changed', says: 'The page says something else. Accepting changes what the step expects.' },
  picture: { tone: 'blocked', label: 'Picture', says: 'Accepting makes the new picture the baseline.' },
};

const pictures = new Map<string, Promise<string>>();

function figure(item: Item, index: number): HTMLElement {
  const { caption, mark } = item.images[index];
  const image = Object.assign(make('img'), { alt: `${caption}: ${item.title}` });
  const key = `${item.id} ${index}`;
  const data = pictures.get(key) ?? call('image', { id: item.id, index });
  pictures.set(key, data);
  const shot = button('shot', image, () => {
    byId('zoomed').replaceChildren(shot.cloneNode(true));
    byId<HTMLDialogElement>('zoom').showModal();
  });
  shot.append(...boxesOf(mark));
  data.then(png => (image.src = `data:image/png;base64,${png}`), () => shot.replaceWith(make('p', 'note', 'The picture is no longer among the reports.')));
  return make('figure', '', make('figcaption', '', caption), shot);
}

function card(item: Item): HTMLElement {
  const { tone, label, says } = KINDS[item.kind];
  const action = (className: string, words: string, accept: boolean, code = ''): HTMLButtonElement =>
    button(`decides ${className}`, words, async () => tell(await call('decide', { id: item.id, accept, code })));
  const candidates = (item.candidates ?? []).map(({ text, code }) => make('li', '', make('span', '', text), code && action('primary', 'Accept', true, code)));
  const details = make('div', 'details',
    ...item.changes.map(change => facts(['Step', change.step], ['Before', change.before, 'code was'], ['After', change.after, 'code now'], ['Reasons', change.reasons?.join('; ')])),
    candidates.length > 0 && make('ul', 'candidates', ...candidates), ...(item.notes ?? []).map(note => make('p', 'note', sentence(note))));
  const article = make('article', `item ${item.kind} ${tone}`,
    make('header', '', make('span', 'status', label), make('h2', '', item.title), make('span', 'where', item.line ? `${item.file}:${item.line}` : item.file)),
    make('div', 'evidence', details, item.images.length > 0 && make('div', 'figures', ...item.images.map((_, index) => figure(item, index)))),
    make('footer', '', make('p', 'note', says), Boolean(item.line) && button('quiet', 'Edit the step', () => hooks.edit(item.file, item.line ?? 1)),
      action('', 'Reject', false), item.acceptable && action('primary', item.changes.length > 1 ? `Accept all ${item.changes.length}` : 'Accept', true)));
  article.setAttribute('aria-label', `${label}: ${item.title}`);
  return article;
}

on('state', ({ review: { items, failures, totals, error }, mode, doing }) => {
  Object.assign(byId('waiting'), { textContent: String(items.length), hidden: !items.length });
  byId('totals').textContent = mode === 'checking' ? `${doing}…` : totals ? `Last run: ${totals}` : '';
  byId('review').classList.toggle('busy', mode === 'checking');
  byId('stop-run').hidden = mode !== 'checking';
  Object.assign(byId('review-error'), { textContent: error, hidden: !error });
  byId('no-items').hidden = items.length > 0 || mode === 'checking';
  byId('no-items-why').textContent = totals ? 'The last run left no heal, reworded text or changed picture.' : 'Run all specs, here or with darn run. Heals, reworded texts and changed pictures then wait here.';
  redraw(byId('items'), items, () => items.map(card));
  byId('failed').hidden = !failures.length;
  redraw(byId('failures'), failures, () => failures.map(({ title, file, line, message }) =>
    make('li', '', make('span', 'sign failed'), make('div', '', make('b', '', title), make('p', 'note', sentence(message))), button('quiet where', `${file}:${line}`, () => hooks.edit(file, line)))));
  for (const el of document.querySelectorAll<HTMLButtonElement>('.decides, #run-all')) el.disabled = state.mode !== 'idle';
});

byId('zoom').addEventListener('click', () => byId<HTMLDialogElement>('zoom').close());
