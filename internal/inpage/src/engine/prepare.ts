// What some readers need before they can look: an add-on, or a measurement that takes time.

import { hasAddOn } from '../addons';
import { forget } from '../dom';
import type { Look, Question } from '../protocol';
import { readerOf } from '../readers';
import { resolve } from './resolve';
import { unsettled } from './settle';
import { Situation } from './situation';
import { ownTraffic } from './traffic';

/** Returns a Look if the caller must stop and answer with it: the add-on is not loaded, or the page has not settled. */
export async function prepare(question: Question): Promise<Look | undefined> {
  const { ask, check, subject, within } = question;
  const reader = check && ask === 'check' ? readerOf(check) : {};
  if (reader.addOn) {
    if (!hasAddOn(reader.addOn)) return { inner: [], found: null, needs: reader.addOn };
    // An add-on's work is slow, and is wasted on a page that is still changing.
    const s = new Situation(question, [{ elements: [], traffic: question.world.traffic ? undefined : ownTraffic(question.world) }]);
    const early = within ? undefined : unsettled(s, true);
    if (early) return { inner: [], found: null, answer: { ...early, memory: s.memory } };
  }
  if (reader.prepare) {
    await reader.prepare(subject ? resolve(subject, question).map(hit => hit.el) : [], question);
    forget();
  }
  return undefined;
}
