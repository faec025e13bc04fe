// Whether an input did what it was for.

import { amountIn } from '../compare/numbers';
import { oneLine } from '../compare/text';
import { entryOf, statesOf, valueOf } from '../fields';
import type { Effect } from '../protocol';
import { isPassword } from '../purpose';
import { fold } from '../words';

const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const isNumber = (text: string): boolean => /^-?\p{Sc}? ?-?\d[\d., ]*\p{Sc}?$/u.test(text);
/** A sign or one or two decimals carry meaning. The dots of 555.123.4567 do not. */
const isAmount = (text: string): boolean => isNumber(text) && /^-|\p{Sc}-|^[^.]*\.\d{1,2}\D*$|^[^,]*,\d{1,2}\D*$/u.test(text);

/** A field may format what was typed, with a mask's punctuation and capitals or an editor's line numbers. It may not change it. */
export function keptTyped(el: Element, typed: string): boolean {
  const value = valueOf(el);
  if (value === typed || isPassword(el)) return value === typed;
  const [got, wanted] = [lettersAndDigits(value), lettersAndDigits(typed)];
  if (entryOf(el) === 'editor') return typed.split('\n').every(line => got.includes(lettersAndDigits(line)));
  if (!wanted) return !got && (!typed || oneLine(value) === oneLine(typed));
  if (isNumber(value) && isNumber(typed) && (isAmount(value) || isAmount(typed))) return amountIn(value)?.value === amountIn(typed)?.value;
  if (typed.includes('@')) return fold(value) === fold(typed);
  // A mask may add a country code.
  return got === wanted || (value.startsWith('+') && got.endsWith(wanted) && got.length - wanted.length <= 3);
}

/** A dropdown of commands acts, and goes back to its prompt. */
function showsPrompt(el: Element): boolean {
  if (!(el instanceof HTMLSelectElement) || el.selectedIndex > 0) return false;
  const option = el.selectedOptions[0];
  return !option || option.disabled || option.value === '' || /^\W|(…|\.\.\.|:)$|^(choose|select|pick|please|actions?|bulk|go to|jump to)\b/i.test(option.label);
}

const keptChosen = (el: Element, option: string): boolean => fold(valueOf(el)).includes(fold(option)) || showsPrompt(el);

export const EFFECTS: Record<Effect, [holds: (el: Element, expected: string) => boolean, complaint: string]> = {
  typed: [keptTyped, 'did not keep what was typed'],
  chosen: [keptChosen, 'did not keep the option that was chosen'],
  ticked: [el => statesOf(el).checked, 'did not turn on'],
  unticked: [el => !statesOf(el).checked, 'did not turn off'],
  expanded: [el => statesOf(el).expanded, 'did not open'],
  collapsed: [el => !statesOf(el).expanded, 'did not close'],
};
