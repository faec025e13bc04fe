// Preparing fields for input, and reading elements back.

import { deafToKeys } from './changes';
import { attr, contains, focused, rootOf } from './dom';
import { markEntered } from './legible';
import { keepsMeaning } from './meaning';
import { isMarkedInvalid } from './messages';
import { isPassword } from './purpose';
import { isCheckable, isDisabled, isDropdown, isEditingHost, isField, takesValue } from './roles';
import { displayedText, writtenText } from './text';
import { Fit } from './types';
import { drawnIn, faceOf, isFileInput, isSeen, isToggle } from './visible';
import { isOpen, shownBeside } from './widgets/dropdown';
import { isBelowChosen } from './widgets/rating';
import { joinedValue, segmentsOf } from './widgets/segments';
import { isSlider } from './widgets/slider';
import { isKeySink, opensList } from './widgets/surface';
import { isExpanded } from './widgets/tree';
import { fold, tidy, Wanted } from './words';

/** How a value gets into an element. */
export type Entry = 'keys' | 'editor' | 'segments' | 'slider' | 'set' | 'select' | 'dropdown' | 'toggle' | 'group' | 'file' | 'none';

export interface Reading {
  entry: Entry;
  type: string;
  /** What an icon or indicator says in place of text. */
  label: string;
  text: string;
  displayed: string;
  value: string;
  /** A select's value attribute, where value is its option's text. */
  code: string;
  options: { text: string; value: string; disabled: boolean }[];
  attribute: string | null;
  password: boolean;
  multiline: boolean;
  checkable: boolean;
  /** A dropdown whose list shows. */
  open: boolean;
  states: Record<string, boolean>;
}

/** The sign that a dropdown draws after its value. */
const ARROW = /\s*[▲-▽⌃⌄˅⇅↕⏷]$/u;

/** The element that takes the keys for a field, or for the container of an editor. */
function inputOf(el: Element): Element {
  return isField(el) && !el.querySelector('input, textarea, [contenteditable]') ? el : (drawnIn(el).find(inner => inner.matches('input, textarea') ? isField(inner) : isEditingHost(inner)) ?? el);
}

export function entryOf(el: Element): Entry {
  if (el instanceof HTMLSelectElement) return 'select';
  if (isFileInput(el)) return 'file';
  if (isCheckable(el)) return 'toggle';
  if (el instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|color|range)$/.test(el.type) && !isSlider(el)) return 'set';
  if (isKeySink(el)) return 'editor';
  if (isSlider(el)) return 'slider';
  if (segmentsOf(el).length) return 'segments';
  if (opensList(el) && el.matches('[readonly], [aria-readonly=true]')) return 'dropdown';
  if (el.matches('input, textarea')) return isField(el) ? 'keys' : 'none';
  if (isDropdown(el) && !isEditingHost(el)) return 'dropdown';
  if (isField(inputOf(el))) return 'editor';
  return drawnIn(el).some(isCheckable) ? 'group' : 'none';
}

export function valueOf(el: Element): string {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(option => tidy(option.label)).join(', ');
  if (isFileInput(el)) return [...(el.files ?? [])].map(file => file.name).join(', ');
  if (isKeySink(el)) return writtenText(faceOf(el)).trim();
  if (segmentsOf(el).length) return joinedValue(el);
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value || shownBeside(el);
  if (el instanceof HTMLProgressElement || el instanceof HTMLMeterElement) return String(el.value);
  const input = entryOf(el) === 'editor' || entryOf(el) === 'dropdown' ? inputOf(el) : el;
  if (input !== el && isSeen(input) && valueOf(input)) return valueOf(input);
  const text = writtenText(el).trim();
  return attr(el, 'aria-valuetext') || attr(el, 'aria-valuenow') || (entryOf(el) === 'dropdown' ? text.replace(ARROW, '') : text);
}

/** A picture that has tried to load and could not. */
export function isBroken(el: Element): boolean {
  return el instanceof HTMLImageElement && el.complete && el.naturalWidth === 0 && !!attr(el, 'src');
}

/** A switch that shows "Off" counts as off, whatever its aria-checked says. */
const saysOff = (el: Element): boolean => attr(el, 'role') === 'switch' && /^off$/i.test(writtenText(el).trim());

export function statesOf(el: Element): Record<string, boolean> {
  const aria = (name: string): boolean => attr(el, 'aria-' + name) === 'true';
  const checked = isToggle(el) ? el.checked : ((aria('checked') && !isBelowChosen(el)) || aria('pressed')) && !saysOff(el);
  const active = focused();
  const marked = [el, el.closest('li') ?? el].some(at => at.matches('.active, .selected, .current, [aria-selected=true], [aria-current]:not([aria-current=false])'));
  return {
    visible: isSeen(el) && !isBroken(el),
    enabled: !isDisabled(el),
    checked,
    focused: active !== null && contains(el, active),
    empty: valueOf(el).trim() === '' || (el instanceof HTMLSelectElement && el.value === ''),
    selected: checked || marked,
    expanded: isExpanded(el) ?? !!el.closest('details')?.open,
    required: el.matches(':required') || aria('required'),
    editable: !isDisabled(el) && !inputOf(el).matches('[readonly], [aria-readonly=true]') && (takesValue(el) || isField(inputOf(el))),
    invalid: el.matches(':invalid') || isMarkedInvalid(el),
  };
}

export function optionsOf(el: Element): HTMLOptionElement[] {
  const list = el instanceof HTMLInputElement ? el.list : el;
  return list instanceof HTMLSelectElement || list instanceof HTMLDataListElement ? [...list.options] : [];
}

export function read(el: Element, attribute: string): Reading {
  const value = valueOf(el);
  const holdsValue = takesValue(el) && !isCheckable(el);
  return {
    entry: entryOf(el),
    type: el instanceof HTMLInputElement ? el.type : '',
    label: attr(el, 'aria-label') || attr(el, 'title') || attr(el, 'alt'),
    text: holdsValue ? value : writtenText(el),
    displayed: holdsValue ? value : displayedText(el),
    value,
    code: el instanceof HTMLSelectElement ? el.value : '',
    options: optionsOf(el).map(o => ({ text: tidy(o.label || (el instanceof HTMLSelectElement ? '' : o.value)), value: o.value, disabled: o.matches(':disabled') })),
    attribute: attribute ? el.getAttribute(attribute) : null,
    password: isPassword(el),
    multiline: !(el instanceof HTMLInputElement),
    checkable: isCheckable(el) || el.hasAttribute('aria-pressed'),
    open: isOpen(el),
    states: statesOf(el),
  };
}

/** Focuses a field and selects its content, or puts the caret after it. */
export function enter(el: Element, append: boolean): { focused: boolean; deaf: boolean } {
  const input = inputOf(el);
  markEntered(input);
  if (input instanceof HTMLElement || input instanceof SVGElement) input.focus({ preventScroll: true });
  if (input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement) {
    input.select();
    if (append && input.type !== 'range') (input.selectionStart === null ? getSelection()?.collapseToEnd() : input.setSelectionRange(input.value.length, input.value.length));
  } else if (isEditingHost(input)) {
    getSelection()?.selectAllChildren(input);
    if (append) getSelection()?.collapseToEnd();
  }
  return { focused: rootOf(input).activeElement === input, deaf: deafToKeys(input) };
}

function announce(el: Element): void {
  markEntered(el);
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Sets a date, colour or range, whose pickers take no portable keys. */
export function setValue(el: HTMLInputElement, value: string): void {
  el.focus({ preventScroll: true });
  // React wraps the element's own setter, and ignores an input event for a value that it saw being set. The prototype's
  // setter bypasses that.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set?.call(el, value);
  announce(el);
}

/** The indexes of the options that a name fits wholly or in part, best first. */
export interface Listed {
  whole: number[];
  partly: number[];
}

/** The options of a select or a datalist that have this text or, failing that, this value. */
export function optionsNamed(el: Element, name: string): Listed {
  const { options } = read(el, '');
  const places = (fits: (option: Reading['options'][0]) => boolean): number[] => options.flatMap((option, i) => (fits(option) ? i : []));
  const whole = [places(o => o.text === tidy(name)), places(o => fold(o.text) === fold(name)), places(o => o.value === name)].flat();
  const wanted = new Wanted(name);
  return { whole: whole.sort((a, b) => Number(options[a].disabled) - Number(options[b].disabled)), partly: places(o => wanted.fit(o.text) !== Fit.None && keepsMeaning(o.text, name, 'choice')) };
}

/** Chooses in a native select, whose list is drawn outside the page. */
export function choose(el: HTMLSelectElement, index: number): void {
  el.focus({ preventScroll: true });
  if (el.options[index].selected) return;
  el.options[index].selected = true;
  announce(el);
}
