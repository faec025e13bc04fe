// Making and finding elements. Text only ever becomes text nodes.

import type { Mark, Problem } from './protocol';

type Child = Node | string | false | null | undefined;

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

export function make<K extends keyof HTMLElementTagNameMap>(tag: K, className = '', ...children: Child[]): HTMLElementTagNameMap[K] {
  const el = Object.assign(document.createElement(tag), { className });
  el.append(...children.filter((child): child is Node | string => Boolean(child)));
  return el;
}

export function button(className: string, label: Child, action: () => unknown): HTMLButtonElement {
  const el = Object.assign(make('button', className, label), { type: 'button' as const });
  el.addEventListener('click', () => attempt(action));
  return el;
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener('click', () => attempt(action));
}

/** Rows of a description list. One with no values is left out. */
export function facts(...rows: [label: string, values: string | string[] | undefined, className?: string][]): HTMLElement {
  return make('dl', '', ...rows.flatMap(([label, given, className]) => {
    const values = [given ?? []].flat().filter(Boolean);
    return values.length ? [make('dt', '', label), ...values.map(value => make('dd', className, value))] : [];
  }));
}

/** Boxes to lay over a picture of the window. */
export function boxesOf(mark: Mark | null | undefined): HTMLElement[] {
  return (mark?.boxes ?? []).map(([x, y, width, height]) => {
    const [across, down] = mark?.window ?? [1, 1];
    const box = make('i', `box ${mark?.kind}`);
    box.style.cssText = `left: ${(100 * x) / across}%; top: ${(100 * y) / down}%; width: ${(100 * width) / across}%; height: ${(100 * height) / down}%`;
    return box;
  });
}

const drawn = new WeakMap<Element, string>();

/** Fills an element anew only if what it shows has changed, so that the focus and the scroll stay. */
export function redraw(el: HTMLElement, shown: unknown, children: () => Child[]): void {
  const key = JSON.stringify(shown);
  if (drawn.get(el) === key) return;
  drawn.set(el, key);
  const focused = [...el.querySelectorAll('button')].indexOf(document.activeElement as HTMLButtonElement);
  el.replaceChildren(...make('div', '', ...children()).childNodes);
  const buttons = el.querySelectorAll('button');
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

export function sentence(text: string): string {
  // A message may begin with a file's name, which must stay as it is.
  return (/^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text) + (/[.?!:]$/.test(text) ? '' : '.');
}

export const inWords = ({ message, hint }: Problem): string => [sentence(message), hint].filter(Boolean).join(' ');

let fading: number | undefined;

/** Shows a toast. It hides itself after a while, unless it is an error. */
export function tell(text: string, bad = false): void {
  clearTimeout(fading);
  byId('toast-text').textContent = text;
  Object.assign(byId('toast'), { hidden: !text, className: bad ? 'failed' : 'passed' });
  if (!bad) fading = setTimeout(() => (byId('toast').hidden = true), 9000);
}

/** Does something, and shows its problem if it has one. */
export function attempt(action: () => unknown): void {
  (async () => action())().catch((problem: Problem) => tell(inWords(problem), true));
}

/** Wraps a task so that its runs never overlap. Calls made while it runs lead to one more run, with the latest value. */
export function latest<T>(task: (value: T) => Promise<void>): (value: T) => void {
  let next: [T] | null = null;
  let running = false;
  return async value => {
    next = [value];
    if (running) return;
    for (running = true; next; ) {
      const [current] = next;
      next = null;
      // Errors are ignored: these tasks only refresh the display, and a lost connection has its own notice.
      await task(current).catch(() => undefined);
    }
    running = false;
  };
}
