// The text that a person reads.

import { childNodesOf, memo, styleOf } from './dom';
import { mayShow, showsText } from './visible';
import { tidy } from './words';

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  if (transform === 'capitalize') return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, letter => letter.toUpperCase());
  return text;
}

/**
 * The text of a form control. What can be typed over is left out: a check that
 * the page shows a value must not pass on the field that it was typed into.
 */
function controlText(el: Element): string | null {
  if (el instanceof HTMLSelectElement) return [...(el.size > 1 || el.multiple ? el.options : el.selectedOptions)].map(o => o.label).join('\n');
  if (el instanceof HTMLTextAreaElement) return el.readOnly || el.disabled ? el.value : '';
  if (el instanceof HTMLInputElement) {
    if (/^(submit|button|reset)$/.test(el.type)) return el.value;
    return (el.readOnly || el.disabled) && !/^(password|checkbox|radio|hidden|file)$/.test(el.type) ? el.value : '';
  }
  return /^(iframe|canvas|video|audio|object)$/.test(el.localName) ? '' : null;
}

/** What sets an element's text off from its neighbours'. */
export function gapAround(el: Element): string {
  if (el.localName === 'br') return '\n';
  const display = styleOf(el).display;
  if (display === 'inline' || display === 'contents') return '';
  if (display.startsWith('inline')) return el.matches('button, input, select, a, label, li') ? ' ' : '';
  return display === 'table-cell' ? ' ' : '\n';
}

interface Way {
  asDisplayed: boolean;
  gap: (el: Element) => string;
  /** An inner element whose text is left out. */
  skips?: (el: Element) => boolean;
}

export function textReader({ asDisplayed, gap, skips }: Way): (el: Element) => string {
  const read = memo((el: Element): string => {
    if (!mayShow(el)) return '';
    const own = (text: string): string => {
      if (!text.trim()) return text && ' ';
      if (!showsText(el)) return '';
      const style = styleOf(el);
      const flowed = text.includes('\n') && !style.whiteSpace.startsWith('pre') && !el.matches('select') ? text.replaceAll('\n', ' ') : text;
      return asDisplayed ? transformed(flowed, style.textTransform) : flowed;
    };
    const control = controlText(el);
    if (control !== null) return own(control);
    let text = '';
    for (const node of childNodesOf(el)) {
      if (node instanceof Text) text += own(node.data);
      else if (node instanceof Element && mayShow(node)) text += gap(node) + (skips?.(node) ? ' ' : read(node)) + gap(node);
    }
    return text;
  });
  return read;
}

/** Visible text as it is written in the markup, with a line for each block. */
export const writtenText = textReader({ asDisplayed: false, gap: gapAround });
/** The same after text-transform. */
export const displayedText = textReader({ asDisplayed: true, gap: gapAround });

const LONG_CHARS = 1500;

/** Whether an element has a great deal of text. Of a long table, only the first rows are read to find out. */
const isLong = memo((el: Element): boolean => {
  if (!mayShow(el)) return false;
  let length = 0;
  for (const child of el.childElementCount && controlText(el) === null ? childNodesOf(el) : []) {
    if (child instanceof Element && (isLong(child) || (length += writtenText(child).length) > LONG_CHARS)) return true;
  }
  return writtenText(el).length > LONG_CHARS;
});

/** An element's text if it is short enough to be a name, else nothing. */
export const shortText = memo((el: Element): string => {
  if (isLong(el)) return '';
  const tidied = tidy(writtenText(el));
  return tidied.length > 250 ? '' : tidied;
});

/** The markup's text directly inside an element, whether it shows or not. */
export function ownText(el: Element): string {
  let text = '';
  for (const node of childNodesOf(el)) if (node instanceof Text) text += node.data + ' ';
  return text;
}

/** The text directly inside an element, without that of its children. */
export const directText = memo((el: Element): string => {
  const text = ownText(el);
  return text.trim() && text.length < 1500 && showsText(el) && controlText(el) === null ? tidy(text) : '';
});
