// The check that a person means by pointing at something.

import { adopt, boxOf, closest, contains, elementAt, rootOf, styleOf } from '../dom';
import { statesOf, valueOf } from '../fields';
import { isCheckable, isControl, isDisabled, takesValue } from '../roles';
import { writtenText } from '../text';
import type { Point } from '../types';
import { fold, tidy } from '../words';
import { controlAt, nameClicked } from './clicks';
import { type Deed, hasWords, name, nameAny, newDeed } from './deeds';
import { fieldAt, isSecret, toggling } from './fields';

const LONGEST_TEXT = 120;

let marked: { el: Element; outline: Animation } | null = null;

const subjectAt = (hit: Element): Element => fieldAt(hit) ?? closest(controlAt(hit), isControl) ?? hit;

/** The element that a person sees at a point. If a transparent element lies over a text, that is the text. */
export function shownAt(hit: Element, { x, y }: Point): Element {
  if (hasWords(hit) || controlAt(hit) || !/^rgba\(.*, 0\)$/.test(styleOf(hit).backgroundColor)) return hit;
  return rootOf(hit).elementsFromPoint(x, y).slice(0, 4).find(el => hasWords(el) && !contains(el, hit)) ?? hit;
}

/** Outlines what a click would check. An animation leaves the page's markup as it is. */
export function mark(hit: Element | null): void {
  const el = hit && subjectAt(hit);
  if (el === marked?.el) return;
  marked?.outline.cancel();
  marked = el && { el, outline: el.animate({ outline: ['2px solid #2563eb', '2px solid #2563eb'], outlineOffset: ['1px', '1px'] }, { duration: 1000, iterations: Infinity }) };
}

function inState(el: Element, value: string, not = false): Deed {
  const subject = name(el, value === 'checked' ? 'tick' : value === 'empty' ? 'value' : 'state');
  // "The Save button is visible" says more than that the word is.
  if (value === 'visible') subject.targets.sort((a, b) => Number(!!b.kind) - Number(!!a.kind));
  return newDeed('verify', { subject, value, check: { of: 'state', op: 'equals', not } });
}

/** The first line of a text, cut between two words. */
function opening(text: string): string {
  const line = tidy(text.trim().split('\n')[0]);
  return line.length > LONGEST_TEXT ? line.slice(0, LONGEST_TEXT).replace(/\s+\S*$/, '') : line;
}

export function checkOf(hit: Element): Deed {
  const el = subjectAt(hit);
  if (isCheckable(el)) return inState(el, 'checked', !statesOf(el).checked);
  if (takesValue(el)) {
    const value = valueOf(el);
    if (!value || isSecret(el)) return inState(el, 'empty', !!value);
    return newDeed('verify', { subject: name(el, 'value'), value: opening(value), check: { of: 'value', op: opening(value) === value ? 'equals' : 'contains' } });
  }
  if (isControl(el)) return isDisabled(el) ? inState(el, 'enabled', true) : inState(el, 'visible');
  const value = opening(writtenText(el));
  if (!value) return inState(el, 'visible');
  // If the text is on the page twice, the check names its element. Otherwise it would pass even when this one had gone.
  const repeated = fold(writtenText(document.body)).split(fold(value)).length > 2;
  const subject = repeated ? nameAny([el, closest(el, 'td, [role=cell], [role=gridcell]'), closest(el, 'tr, li, [role=row]')], 'read') : undefined;
  return newDeed('verify', { subject: subject?.targets.length ? subject : undefined, value, check: { of: 'text', op: 'contains' } });
}

/** What is at a point: the deeds that a person might do there, or the frame to look into and the point in it. */
export function pointAt({ x, y }: Point): { ref: number; deeds?: Deed[]; inner?: Point } | null {
  const hit = elementAt(x, y);
  if (!hit || hit === document.documentElement || (hit === document.body && !hasWords(hit))) return null;
  if (hit.matches('iframe, frame')) {
    const [box, style] = [boxOf(hit), styleOf(hit)];
    return { ref: adopt(hit), inner: { x: x - box.left - hit.clientLeft - parseFloat(style.paddingLeft), y: y - box.top - hit.clientTop - parseFloat(style.paddingTop) } };
  }
  const el = subjectAt(hit);
  const use = isCheckable(el) ? toggling(el, !statesOf(el).checked)
    : el instanceof HTMLSelectElement ? newDeed('select', { subject: name(el, 'select'), value: valueOf(el) })
    : fieldAt(el) ? newDeed('type', { subject: name(el, 'type'), value: (!isSecret(el) && opening(valueOf(el))) || '…' })
    : newDeed('click', { subject: nameClicked(hit, controlAt(hit)) });
  return { ref: adopt(el), deeds: [use, checkOf(shownAt(hit, { x, y }))] };
}
