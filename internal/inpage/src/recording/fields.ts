// What a person puts into a field: its value counts, and not the keys that made it.

import { closest, focused, shadowOf } from '../dom';
import { entryOf, valueOf } from '../fields';
import { isPassword } from '../purpose';
import { isCheckable, isEditingHost, isField } from '../roles';
import { isSeen } from '../visible';
import { segmentsOf } from '../widgets/segments';
import { tidy } from '../words';
import { onTheWay, turnTo, typesIn } from './choices';
import { type Deed, name, newDeed, tell } from './deeds';
import { loginField } from './login';
import { dropResponse } from './response';

/** The field that is being filled in, and its deed. */
let filling: { el: Element; deed: Deed } | null = null;
/** The click that put the caret in a field, which typing makes needless. */
let entered: { el: Element; id: number } | null = null;
/** A password stays one when the page's Show button has made its field plain. */
const passwords = new WeakSet<Element>();
const chosen = new WeakSet<HTMLOptionElement>();

/** The whole field that an element is, or is a part of. */
export function fieldAt(el: Element | null): Element | null {
  const field = closest(el, at => isField(at) || isEditingHost(at));
  const group = closest(field, '[role=group]');
  if (field && isPassword(field)) passwords.add(field);
  return group && field && segmentsOf(group).includes(field) ? group : field;
}

/** The element that an event is about. One from a closed shadow root names only its host. */
export function targetOf(event: Event): Element | null {
  const [first] = event.composedPath();
  return first instanceof Element ? (shadowOf(first) && focused()) || first : null;
}

export const isSecret = (field: Element): boolean => passwords.has(field) || isPassword(field) || loginField(field) === 'password';

export const contentOf = (field: Element): string => (field.matches('input, textarea') && entryOf(field) !== 'editor' ? (field as HTMLInputElement).value : valueOf(field));

/** Whether the page draws the value itself, and may not announce a change to it. */
export const isDrawn = (field: Element): boolean => /^(editor|segments|slider)$/.test(entryOf(field));

export function enter(el: Element, click: Deed): void {
  entered = { el, id: click.id };
}

export function leaveField(): void {
  filling = entered = null;
}

/** A field for tags empties itself after each one. What is typed next is then a new deed, not a correction. */
export function beforeTyping(field: Element): void {
  if (filling?.el === field && filling.deed.value && !contentOf(field)) filling.deed = { ...filling.deed, id: newDeed('type').id, apart: true, value: '' };
}

export function typed(field: Element): void {
  dropResponse();
  if (filling?.el !== field) {
    typesIn(field);
    filling = { el: field, deed: newDeed('type', { subject: name(field, 'type'), secret: isSecret(field), login: loginField(field) }) };
  }
  const replaces = entered?.el === field ? [entered.id] : [];
  onTheWay(tell(Object.assign(filling.deed, { value: contentOf(field), replaces })));
}

export function selected(el: HTMLSelectElement): void {
  if (!isSeen(el)) return;
  dropResponse();
  leaveField();
  turnTo(null);
  const subject = name(el, 'select');
  for (const option of el.selectedOptions) {
    if (!el.multiple || !chosen.has(option)) tell(newDeed('select', { subject, value: tidy(option.label), apart: el.multiple }));
  }
  for (const option of el.options) option.selected ? chosen.add(option) : chosen.delete(option);
}

/** The deed that leaves a checkbox or a radio button on or off. */
export function toggling(el: Element, on: boolean): Deed {
  if (el.matches('[type=radio], [role$=radio]') && isCheckable(el)) {
    const [{ name: value, quoted, kind, scope, ordinal } = {}] = name(el, 'option').targets;
    if (quoted && !kind && !scope && !ordinal) return newDeed('select', { value, apart: true });
  }
  return newDeed(on ? 'tick' : 'untick', { subject: name(el, 'tick') });
}
