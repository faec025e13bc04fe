// A snapshot of the page just before the last action. A check that was already true then proves nothing until the page
// has answered that action.

import { formOf, openDialog } from '../context';
import { focused } from '../dom';
import { statesOf, valueOf } from '../fields';
import { legibleText } from '../legible';
import { errors } from '../messages';
import type { Memory } from '../protocol';
import { loginForm } from '../readers/whereabouts';
import { isControl, takesValue } from '../roles';
import { drawn, isSeen } from '../visible';
import { realNow } from '../world';

/** Tells this document from the ones before it. */
export const DOCUMENT = Math.random();

/** No snapshot is taken of a larger page, so its checks always wait for it to settle. */
const MOST_ELEMENTS = 15_000;
const MOST_CONTROLS = 400;

export interface Before {
  text: string;
  title: string;
  /** The text of each element that could be seen. */
  texts: Map<Element, string>;
  controls: Map<Element, { value: string; states: Record<string, boolean> }>;
  /** The form or dialog that was being filled in. */
  form: Element | null;
}

let noted: Before | null = null;
let actedOn = false;

function note(): Before {
  const seen = drawn().filter(isSeen);
  const controls = seen.filter(el => isControl(el) && (el.localName !== 'a' || el.hasAttribute('role'))).slice(0, MOST_CONTROLS);
  const active = focused();
  return {
    text: legibleText(document.body), title: document.title,
    texts: new Map(seen.map(el => [el, legibleText(el)])),
    controls: new Map(controls.map(el => [el, { value: takesValue(el) ? valueOf(el) : '', states: statesOf(el) }])),
    form: openDialog() ?? (active && formOf(active)),
  };
}

/** Call just before an action. watched says whether a check comes after it, and so whether a snapshot is needed. */
export function beginAction(memory: Memory, watched: boolean): void {
  noted = watched && document.body && document.getElementsByTagName('*').length <= MOST_ELEMENTS ? note() : null;
  memory.before = { document: DOCUMENT, at: realNow(), url: location.href, errors: noted ? errors().map(({ text }) => text) : [], login: !!noted && !!loginForm() };
  actedOn = true;
  memory.repeats = {};
  memory.provisional = memory.aftermath = undefined;
  memory.checked = memory.refusal_expected = false;
}

/** Whether the last action loaded this document. Always false in an inner frame, where that cannot be known. */
export const isNewDocument = (): boolean => window === top && !actedOn;

export const pageBefore = (memory: Memory): Before | null => (memory.before?.document === DOCUMENT ? noted : null);
