// Runs in the page's own world. On request it stops the next file chooser from opening, and reports the file input
// behind it, so that the adapter can set the files directly.

import { CATCH_CHOOSER, CAUGHT_CHOOSER } from './questions';

let state: 'untouched' | 'catching' | 'idle' = 'untouched';

function take(input: unknown): boolean {
  if (state !== 'catching' || !(input instanceof HTMLInputElement) || input.type !== 'file') return false;
  state = 'idle';
  if (!input.isConnected) {
    // An adapter can only reach an element that is in the document.
    document.documentElement.append(Object.assign(input, { hidden: true }));
    input.addEventListener('change', () => queueMicrotask(() => input.remove()), { once: true });
  }
  input.dispatchEvent(new Event(CAUGHT_CHOOSER, { composed: true }));
  return true;
}

/** Stands for showOpenFilePicker, with handles that can only be read. */
function pickFiles(options?: { multiple?: boolean }): Promise<unknown[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: !!options?.multiple });
  const handleOf = (file: File): unknown => ({ kind: 'file', name: file.name, getFile: async () => file });
  return new Promise(resolve => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])].map(handleOf)));
    take(input);
  });
}

function intercept(): void {
  for (const name of ['click', 'showPicker'] as const) {
    HTMLInputElement.prototype[name] = new Proxy(HTMLInputElement.prototype[name], {
      apply: (real, self, args) => (take(self) ? undefined : Reflect.apply(real, self, args)),
    });
  }
  addEventListener('click', event => take(event.composedPath()[0]) && event.preventDefault(), true);
  const picker = Reflect.get(window, 'showOpenFilePicker');
  if (!picker) return;
  Reflect.set(window, 'showOpenFilePicker', new Proxy(picker, {
    apply: (real, self, args) => (state === 'catching' ? pickFiles(args[0]) : Reflect.apply(real, self, args)),
  }));
}

addEventListener(CATCH_CHOOSER, event => {
  event.preventDefault();
  if (state === 'untouched') intercept();
  state = 'catching';
}, true);
