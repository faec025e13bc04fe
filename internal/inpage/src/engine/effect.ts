// Whether an input did what it was for.

import { amountIn } from '../compare/numbers';
import { oneLine } from '../compare/text';
import { entryOf, statesOf, valueOf } from '../fields';
import type { Effect } from '../protocol';
import { isPassword } from '../purpose';
import { closest, focused } from '../dom';
import { isUsable } from '../visible';
import { isPrompt, listsChoice, mentions } from '../widgets/dropdown';
import { growth, hasChanged, valueBefore } from '../widgets/evidence';
import { holdsPieces, spreadValue } from '../widgets/segments';
import { standsAt } from '../widgets/slider';
import { isExpanded } from '../widgets/tree';
import { fold } from '../words';
import { unwatchAmount, watchAmount } from './amounts';

const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const isNumber = (text: string): boolean => /^-?\p{Sc}? ?-?\d[\d., ]*\p{Sc}?$/u.test(text);
/** Whether a number has a minus sign or one or two decimals, which must survive. The dots of 555.123.4567 are only formatting. */
const isAmount = (text: string): boolean => isNumber(text) && /^-|\p{Sc}-|^[^.]*\.\d{1,2}\D*$|^[^,]*,\d{1,2}\D*$/u.test(text);

/**
 * Whether a field holds what was typed. It may reformat it, with a mask's punctuation and capitals or an editor's line
 * numbers, but not change it.
 */
export function keptTyped(el: Element, typed: string): boolean {
  const entry = entryOf(el);
  if (entry === 'segments') return holdsPieces(el, typed);
  if (entry === 'slider') return standsAt(el, typed);
  const value = el instanceof HTMLInputElement ? el.value : valueOf(el);
  unwatchAmount(el);
  if (el instanceof HTMLInputElement && value === typed && isAmount(typed) && !isPassword(el)) watchAmount(el, typed);
  const movedOn = entry === 'keys' && value !== '' && typed.startsWith(value) && focused() !== el;
  if (value === typed || (movedOn && lettersAndDigits(spreadValue(el)).startsWith(lettersAndDigits(typed)))) return true;
  if (isPassword(el)) return false;
  const [got, wanted] = [lettersAndDigits(value), lettersAndDigits(typed)];
  if (entry === 'editor') return typed.split('\n').every(line => got.includes(lettersAndDigits(line)));
  if (!wanted) return !got && (!typed || oneLine(value) === oneLine(typed));
  if (isNumber(value) && isNumber(typed) && (isAmount(value) || isAmount(typed))) return amountIn(value)?.value === amountIn(typed)?.value;
  if (typed.includes('@')) return fold(value) === fold(typed);
  // A mask may add a country code.
  return got === wanted || (value.startsWith('+') && got.endsWith(wanted) && got.length - wanted.length <= 3);
}

/** Whether a select is back on a first option such as "Choose an action…". A select of commands does that after each choice. */
function showsPrompt(el: Element): boolean {
  if (!(el instanceof HTMLSelectElement) || el.selectedIndex > 0) return false;
  const option = el.selectedOptions[0];
  return !option || option.disabled || option.value === '' || /^\W/.test(option.label) || isPrompt(option.label);
}

/**
 * Whether a dropdown took the option. It need not show the full text: it may shorten it, say "2 selected" or list it
 * elsewhere. A menu of commands has no value, and always passes.
 */
function keptChosen(el: Element, option: string): boolean {
  const value = valueOf(el);
  if (el instanceof HTMLSelectElement) return fold(value).includes(fold(option)) || showsPrompt(el);
  if (!el.matches('[role=combobox], [aria-haspopup=listbox]') || mentions(value, option)) return true;
  // The click took off an option that was chosen already.
  if (listsChoice(valueBefore(el), option)) return false;
  const marked = el.getAttribute('aria-expanded') === 'true' && hasChanged(el, 'page');
  return isPrompt(value) ? hasChanged(el, 'page') : marked || hasChanged(el, 'value') || mentions(option, value);
}

interface Confirmation {
  holds: (el: Element, expected: string) => boolean;
  complaint: string;
  /** Whether the effect may leave no trace in the page, so that a request or a native dialog is accepted as proof. */
  unshown?: (el: Element) => boolean;
}

export const EFFECTS: Record<Effect, Confirmation> = {
  typed: { holds: keptTyped, complaint: 'did not keep what was typed' },
  chosen: { holds: keptChosen, complaint: 'did not keep the option that was chosen', unshown: el => isPrompt(valueOf(el)) },
  ticked: { holds: el => statesOf(el).checked, complaint: 'did not turn on' },
  unticked: { holds: el => !statesOf(el).checked, complaint: 'did not turn off' },
  expanded: { holds: el => isExpanded(el) ?? growth(el) > 0, complaint: 'did not open' },
  collapsed: { holds: el => !(isExpanded(el) ?? growth(el) >= 0), complaint: 'did not close' },
  // The element is the button that closes it. A dialog may first ask whether to discard what was typed.
  closed: { holds: el => !isUsable(el) || hasChanged(el, 'dialogs'), complaint: 'did not close' },
  moved: { holds: el => hasChanged(el, 'page', 'parent', 'place', 'other', 'value') || !!closest(el, 'canvas, svg'), complaint: 'did not move', unshown: () => true },
};
