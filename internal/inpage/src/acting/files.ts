// Giving files to a file input, to the chooser that a button opens, or to a zone that takes them by a drop.

import { apply, call, click, find, held, look, read, ready, turn } from './basics';
import { type Action, failure, type Held, type Moves, notYet, type Progress } from './orders';

const UNABLE = 'this back end cannot answer a file chooser, so name the file field itself';

export function* upload({ subject }: Action, progress: Progress): Moves {
  if (!progress.used) {
    yield* ready();
    const el = yield* find(subject ?? { name: 'the file field', target: {}, use: 'upload' });
    const field = yield* read(el);
    if (!field.states.enabled) throw notYet(`${el.name} is disabled`);
    if (field.entry === 'file') return yield* giveFiles(el, el.ref);
    const button = yield* find(subject!, 'click');
    if ((yield* call<boolean>(button, 'catchChooser')) === false) throw failure(UNABLE, { cause: 'environment' });
    yield* click(button, { final: false });
    progress.used = held(button);
  }
  const place = { ...progress.used, ref: 0 };
  const chooser = yield* call<number>(place, 'caughtChooser');
  if (chooser) return yield* giveFiles(place, chooser);
  const unopened = `${place.name} did not open a file chooser`;
  if ((yield* look({ ask: 'lull' })).outcome !== 'pass') throw notYet(unopened);
  const carrier = yield* call<number>(progress.used, 'carrierFor');
  if (!carrier) throw notYet(unopened);
  yield { do: 'files', frames: place.frames, ref: carrier };
  if ((yield* apply<boolean>(progress.used, 'dropFiles', { carrier })) === false) throw failure(`${unopened}, and took no drop`);
  yield* turn(place);
}

function* giveFiles(place: Held, ref: number): Moves {
  yield { do: 'files', frames: place.frames, ref, final: true };
  yield* turn(place);
}
