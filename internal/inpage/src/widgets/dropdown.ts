// Dropdowns of the page's own making: what they show, and the state of their list.

import { attr, boxOf, closest, contains, elementAt, rootOf, styleOf } from '../dom';
import { labelsOf } from '../names';
import { KINDS } from '../roles';
import { directText, writtenText } from '../text';
import { drawnIn, faceOf, isSeen, showsText } from '../visible';
import { fold, holds, tidy } from '../words';
import { boxAround } from './surface';

/** Whether a text is a prompt such as "Choose…" rather than a choice. */
export const isPrompt = (text: string): boolean => /^\W*$|(…|\.\.\.|:)\W*$|^\W*(choose|select|pick|please|(more )?actions?|bulk|go to|jump to)\b/i.test(text);

function related(el: Element, ...attributes: string[]): Element[] {
  return attributes.flatMap(name => attr(el, name).split(/\s+/)).flatMap(id => (id && rootOf(el).getElementById(id)) || []);
}

export const listOf = (dropdown: Element): Element | undefined => related(dropdown, 'aria-controls', 'aria-owns')[0];

/** The state may be on the dropdown, on a box around it or on the input inside it. */
export function isOpen(dropdown: Element): boolean {
  const bearer = dropdown.closest('[role=combobox]') ?? (dropdown.hasAttribute('aria-expanded') ? dropdown : dropdown.querySelector('[aria-expanded]'));
  return !!bearer && attr(bearer, 'aria-expanded') === 'true';
}

/** Whether text is drawn as a placeholder is: half transparent, or in a light grey. */
function isPale(el: Element): boolean {
  const [red, green, blue, alpha = 1] = (styleOf(el).color.match(/[\d.]+/g) ?? []).map(Number);
  return alpha < 0.5 || [red, green, blue].every(part => part > 150 && part < 200);
}

/** The choices that are drawn beside a dropdown's input, which itself holds only what is typed to search. */
export function shownBeside(input: Element): string {
  const box = boxAround(input);
  if (!box) return '';
  const aside = [...labelsOf(input), ...related(input, 'aria-describedby', 'aria-controls', 'aria-owns')].filter(el => !contains(el, box));
  const isAside = (el: Element): boolean => el !== box && contains(box, el) && (aside.includes(el) || el.matches('label, legend, button, [role=listbox], [role=option]'));
  const shown = drawnIn(box).filter(el => showsText(el) && /[\p{L}\p{N}]/u.test(directText(el)) && !closest(el, isAside));
  // A choice is pale too while the dropdown is disabled, or open for a search.
  const placeholder = shown.length === 1 && (isPrompt(directText(shown[0])) || (isPale(shown[0]) && !input.matches(':disabled, [aria-expanded=true]')));
  return placeholder ? '' : shown.map(directText).join(', ');
}

/** Whether an option is among those chosen, so that a click would take it off. The option that is only highlighted may be marked in the same way. */
export function holdsOption(dropdown: Element, option: Element): boolean {
  const marked = !!closest(option, '[aria-selected=true]');
  if (marked && closest(option, '[aria-multiselectable=true]')) return true;
  // What is drawn beside a search input is a choice, whether or not the list marks it. A button's text may be a command.
  const shown = dropdown instanceof HTMLInputElement ? shownBeside(dropdown) : marked && !contains(dropdown, option) ? writtenText(dropdown) : '';
  return listsChoice(shown, writtenText(option));
}

/** Whether an option is one of the choices that a dropdown shows. */
export const listsChoice = (shown: string, option: string): boolean => !!shown && fold(shown).split(/\s*[,\n]\s*/).includes(fold(tidy(option)));

/** Whether a list is still open, and Escape would close it and nothing else. One with buttons is waiting for one of them. */
export function isLeftOpen(dropdown: Element): boolean {
  if (attr(dropdown, 'aria-expanded') !== 'true') return false;
  const list = listOf(dropdown);
  const popup = closest(list ?? null, at => /fixed|absolute/.test(styleOf(at).position));
  if (!popup || contains(popup, dropdown) || drawnIn(popup).some(el => el.matches('button, [role=button]') && isSeen(el) && !closest(el, '[role=option]'))) return false;
  const { left, top, width, height } = boxOf(faceOf(dropdown));
  const over = elementAt(left + width / 2, top + height / 2);
  return !closest(dropdown, KINDS.dialog) || !over || !contains(faceOf(dropdown), over);
}

export const mentions = (value: string, option: string): boolean => holds(fold(value), fold(option));
