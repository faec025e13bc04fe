// Widgets that take their input in one element, and draw themselves in another around it.

import { boxOf, lineage, memo, parentOf, styleOf } from '../dom';

const FIELDS = 'input:not([type=hidden], [aria-hidden=true]), textarea, select';
const TALLEST_FIELD_PX = 200;

/** An input that opens a list of options. */
export const opensList = (el: Element): boolean =>
  el instanceof HTMLInputElement && el.matches('[role=combobox], [aria-haspopup=listbox], [aria-autocomplete=list]');

/** Whether an element is the hidden input through which a code editor, which paints its own text, receives keys. */
export const isKeySink = (el: Element): boolean =>
  !!Reflect.get(el, 'editContext') || (el instanceof HTMLTextAreaElement && el.matches('[role=textbox], [aria-multiline]') && boxOf(el).width <= 2);

const isPainted = (colour: string): boolean => !/^rgba\(.*, 0\)$/.test(colour);
const hasEdge = ({ borderBottomWidth, boxShadow }: CSSStyleDeclaration): boolean => parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';

function looksLikeField(el: Element): boolean {
  const [style, parent] = [styleOf(el), parentOf(el)];
  return hasEdge(style) || isPainted(style.backgroundColor) || (/text|pointer/.test(style.cursor) && !!parent && styleOf(parent).cursor !== style.cursor);
}

/** The box that a person takes for a dropdown whose input is only a part of it, or null. */
export const boxAround = memo((input: Element): Element | null => {
  if (!opensList(input) || (hasEdge(styleOf(input)) && boxOf(input).width > 40 && styleOf(input).opacity !== '0' && boxOf(parentOf(input) ?? input).width > 2)) return null;
  const alone = (at: Element): boolean => at !== document.body && at.querySelectorAll(FIELDS).length <= 1 && boxOf(at).height < TALLEST_FIELD_PX;
  return lineage(input).slice(1, 7).filter(alone).find(at => boxOf(at).width > 20 && looksLikeField(at)) ?? null;
});

const paneAround = (el: Element): Element | null => lineage(el).slice(1, 5).find(at => boxOf(at).width > 80 && boxOf(at).height > 16) ?? null;

/** The row of boxes that is drawn for a one-time code whose one input does not show, or null. */
export const codeBoxesOf = (el: Element): Element | null =>
  (el.matches('input[autocomplete~=one-time-code]') && (styleOf(el).opacity === '0' || boxOf(el).width <= 2) ? paneAround(el) : null);

/** What is drawn for an input that may not show itself: a dropdown's box, a slider's thumb, a code's boxes or an editor's pane. */
export function surfaceOf(el: Element): Element | null {
  if (el instanceof HTMLInputElement) return el.type === 'range' ? parentOf(el) : (boxAround(el) ?? codeBoxesOf(el));
  return isKeySink(el) ? paneAround(el) : null;
}
