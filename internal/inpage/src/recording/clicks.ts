// Turning a click on an element into a deed: a click, a tick, a choice or nothing.

import { deafToClicks } from '../changes';
import { isMarkedRow } from '../context';
import { closest, focused } from '../dom';
import { entryOf, statesOf } from '../fields';
import { headingLevel, isCheckable, isClickable, isControl, isDisabled, isPressable } from '../roles';
import { directText, writtenText } from '../text';
import type { Use } from '../types';
import { drawnIn, isFileInput, isSeen } from '../visible';
import { choiceOf, dropdownAt, listIsOpen, onTheWay, turnTo } from './choices';
import { type Deed, hasWords, name, nameAny, type Named, newDeed, tell, titleIn } from './deeds';
import { enter, fieldAt, leaveField, toggling } from './fields';
import { logsIn } from './login';
import { Response } from './response';

/** A deed that is prepared on the press, before the page can change, and sent on the release if it was a click and not a drag. */
export interface Click {
  el: Element;
  deed: Deed;
  /** Set if the deed counts only when the page answers it. */
  response?: Response;
}

/** The last checkbox whose change has been told already. */
let toggled: Element | null = null;

export const wasToggled = (el: Element): boolean => toggled === el;

/** The control that an element is a part of, or the label of. */
export function controlAt(hit: Element): Element | null {
  const near = closest(hit, at => isClickable(at) || (at instanceof HTMLLabelElement && !!at.control));
  const label = near && !isControl(near) ? closest(near, 'label') : null;
  return (label as HTMLLabelElement | null)?.control ?? (near && !isControl(near) ? (closest(near, at => isPressable(at) || isCheckable(at)) ?? near) : near);
}

/** The part by which a person would call a control that holds several texts, as a card does. */
function partOf(control: Element, text: Element | null): Element | null {
  const parts = drawnIn(control).filter(el => el !== control && hasWords(el) && isSeen(el));
  if (parts.length < 2 || !writtenText(control).trim().includes('\n')) return null;
  const phrases = parts.filter(el => /\p{L} \p{L}/u.test(directText(el)));
  return drawnIn(control).find(el => headingLevel(el) > 0) ?? phrases.find(el => el === text) ?? phrases[0] ?? null;
}

/** A control goes by its own name, and a row by the text that was pressed, or else by its title. */
export function nameClicked(hit: Element, control: Element | null, use: Use = 'click'): Named {
  const text = hasWords(hit) ? hit : null;
  if (control && isControl(control)) return nameAny([partOf(control, text), control, text, titleIn(control)], use);
  const row = control ?? closest(hit, isMarkedRow);
  return nameAny([text, control, row && titleIn(row), hit, row], use);
}

/** A click on a blank area may close a popup or leave a field. It has no element to name, so it is recorded as Escape or Tab. */
function onBlank(hit: Element): Click {
  const editing = fieldAt(focused());
  return { el: hit, deed: newDeed('press', { value: editing ? 'Tab' : 'Escape' }), response: new Response(null, !editing) };
}

export function clickOn(hit: Element): Click | null {
  const control = controlAt(hit);
  toggled = null;
  if (control && (isDisabled(control) || isFileInput(control) || control instanceof HTMLSelectElement)) return null;
  const choice = choiceOf(hit);
  if (choice) return { el: hit, deed: choice };
  const [field, dropdown] = [fieldAt(control ?? hit), dropdownAt(hit)];
  const blank = !control && !dropdown && !field && !hasWords(hit) && !closest(hit, at => isMarkedRow(at) || at.matches('img, svg, i'));
  // A click that only closes a dropdown is not recorded, since a Select step closes the list itself.
  if (blank) return listIsOpen() ? (turnTo(null), null) : onBlank(hit);
  if (dropdown || !field || !listIsOpen()) turnTo(dropdown);
  if (control && isCheckable(control)) {
    toggled = control;
    const { checked } = statesOf(control);
    return checked && control.matches('[type=radio], [role$=radio]') ? null : { el: control, deed: toggling(control, !checked) };
  }
  if (field && entryOf(field) === 'slider') return null;
  const el = field ?? control ?? hit;
  const deed = newDeed('click', { subject: field ? name(field, 'click') : nameClicked(hit, control), login: !field && logsIn(el) ? 'submit' : undefined });
  if (!field && (control ?? dropdown)) return { el, deed };
  // If nothing listens to the click and it leaves no field, a change that follows was not caused by it. It stays
  // doubtful.
  const unheard = !field && !fieldAt(focused()) && hit.getRootNode() === document && deafToClicks(hit);
  return unheard ? { el, deed: { ...deed, doubtful: true } } : { el, deed, response: new Response(el) };
}

export function tellClick({ el, deed, response }: Click): void {
  response ? response.decides(deed) : tell(deed);
  if (deed.verb === 'click') onTheWay(deed);
  leaveField();
  if (fieldAt(el) === el) enter(el, deed);
}
