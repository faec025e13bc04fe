// Giving files to a file input, or to the one that a button opens.

import { adopt } from '../dom';
import { isFileInput } from '../visible';
import { call, click, find, read, ready, turn } from './basics';
import { type Action, type Moves, notYet, type Progress } from './orders';

export function* upload({ subject }: Action, progress: Progress): Moves {
  if (!progress.used) {
    yield* ready();
    const el = yield* find(subject ?? { name: 'the file field', target: {}, use: 'upload' });
    const field = yield* read(el);
    if (!field.states.enabled) throw notYet(`${el.name} is disabled`);
    if (field.entry === 'file') {
      yield { do: 'files', frames: el.frames, ref: el.ref };
      return yield* turn(el);
    }
    const button = yield* find(subject!, 'click');
    yield* call(button, 'catchChooser');
    yield* click(button);
    progress.used = button;
  }
  const ref = yield* call<number>(progress.used, 'caughtChooser');
  if (!ref) throw notYet(`${progress.used.name} did not open a file chooser`);
  yield { do: 'files', frames: progress.used.frames, ref };
  yield* turn(progress.used);
}

let catching: 'never' | 'now' | 'done' = 'never';
let caught: HTMLInputElement | null = null;

function take(target: unknown): boolean {
  if (catching !== 'now' || !(target instanceof Element) || !isFileInput(target)) return false;
  caught = target;
  return true;
}

/** Keeps the next file input from opening the system's chooser, which WebDriver cannot reach. */
export function catchChooser(): void {
  if (catching === 'never') {
    for (const name of ['click', 'showPicker'] as const) {
      HTMLInputElement.prototype[name] = new Proxy(HTMLInputElement.prototype[name], {
        apply: (real, self, args) => (take(self) ? undefined : Reflect.apply(real, self, args)),
      });
    }
    addEventListener('click', event => take(event.composedPath()[0]) && event.preventDefault(), true);
  }
  [catching, caught] = ['now', null];
}

export function caughtChooser(): number | null {
  if (!caught) return null;
  catching = 'done';
  // WebDriver can only reach an element that is in the document.
  if (!caught.isConnected) document.body.append(Object.assign(caught, { hidden: true }));
  return adopt(caught);
}
