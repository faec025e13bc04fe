// What an element is called.

import { computeAccessibleName } from 'dom-accessibility-api';
import { attr, boxOf, childNodesOf, lineage, memo, parentOf, rootOf } from './dom';
import { BESIDE_NAMED } from './ranking';
import { codeNames, headingLevel, isCheckable, isControl, isDropdown, isEditingHost, isField, isPressable, takesValue } from './roles';
import { directText, shortText } from './text';
import { drawnIn, isFileInput, isSeen, isToggle, mayShow, Sight, sightOf } from './visible';
import { columnOf, rowLabelOf } from './widgets/grid';
import { starNumber } from './widgets/rating';
import { segmentsOf } from './widgets/segments';
import { boxAround, codeBoxesOf } from './widgets/surface';
import { codeWords, tidy } from './words';

/** The labels of a document or shadow root by control. Asking each control for its own is quadratic. */
const labelTable = memo((root: Document | ShadowRoot) => {
  const table = new Map<Element, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll('label')) {
    // A label may point at a widget that is no form control. That of a slider names its thumb.
    const widget = label.control ?? root.getElementById(label.htmlFor);
    const control = widget?.querySelector('[role=slider]') ?? widget;
    if (control) table.set(control, [...(table.get(control) ?? []), label]);
  }
  return table;
});

export function labelsOf(el: Element): Element[] {
  const root = rootOf(el);
  const named = attr(el, 'aria-labelledby').split(/\s+/).flatMap(id => (id && root.getElementById(id)) || []);
  return named.length ? named : (labelTable(root).get(el) ?? []);
}

/** A label's words, without those of the control inside it. */
function labelText(label: Element): string {
  const read = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || takesValue(node) || node.matches('output, script, style')) return ' ';
    return mayShow(node) || !mayShow(label) ? childNodesOf(node).map(read).join('') : ' ';
  };
  // A label that shows only a picture has its words for screen readers.
  return tidy(childNodesOf(label).map(read).join('')) || (label.querySelector('select, textarea, script, style') ? '' : tidy(label.textContent ?? ''));
}

/** The name that the markup gives: aria-labelledby, a label or aria-label. */
export const givenNames = memo((el: Element): string[] => {
  const labels = labelsOf(el).map(labelText).filter(Boolean);
  const names = [...(labels.length > 1 ? [labels.join(' ')] : []), ...labels, tidy(attr(el, 'aria-label'))];
  return names.filter(Boolean);
});

const holdsValueControl = memo((el: Element): boolean =>
  (takesValue(el) && isSeen(el)) || (mayShow(el) && childNodesOf(el).some(node => node instanceof Element && holdsValueControl(node))));

export interface Beside {
  text: string;
  node: Node;
}

/** The nearest text before or after an element that belongs to no other field. */
export function textBeside(el: Element, step: 'previousSibling' | 'nextSibling', levels = 4): Beside | null {
  for (let at: Element | null = el; at && at !== document.body && levels-- > 0; at = parentOf(at)) {
    for (let node: Node | null = at[step]; node; node = node[step]) {
      if (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) return { text: tidy(node.data), node };
      if (!(node instanceof Element)) continue;
      if (holdsValueControl(node)) return null;
      if (node instanceof HTMLLabelElement && node.control && node.control !== el && isSeen(node.control)) return null;
      const text = shortText(node);
      if (/[\p{L}\p{N}]/u.test(text)) return { text, node };
    }
  }
  return null;
}

/** Whether a text lies over the start of a field, as a floating label does. */
function floatsOver(text: Element | null, field: Element): boolean {
  if (!text || isControl(text) || !/\p{L}{2}/u.test(shortText(text))) return false;
  const [a, b] = [boxOf(text), boxOf(field)];
  return a.bottom > b.top && a.top < b.bottom - 2 && Math.abs(a.left - b.left) < 40 && a.right > b.left + 2 && a.left < b.right - 2;
}

/** The text that a person would take for the label of a control that has none. */
export const labelBeside = memo((el: Element): Beside | null => {
  if (!(takesValue(el) || isCheckable(el) || isDropdown(el)) || labelsOf(el).some(label => label !== el && labelText(label))) return null;
  if (starNumber(el) || segmentsOf(el.closest('[role=group]') ?? el).includes(el)) return null;
  const before = (): Beside | null => textBeside(boxAround(el) ?? codeBoxesOf(el) ?? el, 'previousSibling');
  const after = (): Beside | null => textBeside(el, 'nextSibling', 2);
  const found = isCheckable(el) || isFileInput(el) || floatsOver(el.nextElementSibling, el) ? (after() ?? before()) : before();
  if (!found || found.text.length > 80 || (attr(el, 'role') === 'listbox' && found.node instanceof Element && isPressable(found.node))) return null;
  const far = found.node instanceof Element && isSeen(el) && boxOf(el).top - boxOf(found.node).bottom > 80;
  return far ? null : found;
});

/** The label of the hidden textarea that an editor stands in for. The editor may be of another document, where instanceof does not work. */
function labelOfReplaced(editor: Element): string {
  for (let at: Element | null = editor, levels = 8; at && levels-- > 0; at = at.parentElement) {
    const before = at.previousElementSibling as HTMLTextAreaElement | null;
    if (before?.localName === 'textarea' && !before.offsetWidth) return tidy(before.labels[0]?.textContent ?? attr(before, 'aria-label'));
  }
  return '';
}

/** The label of the hidden select that a drawn dropdown stands in for. */
function labelOfHiddenSelect(dropdown: Element): string {
  const select = lineage(dropdown).slice(0, 4).map(at => at.previousElementSibling).find(Boolean);
  return select instanceof HTMLSelectElement && !isSeen(select) && !labelsOf(dropdown).some(label => label instanceof HTMLLabelElement) ? (givenNames(select)[0] ?? '') : '';
}

/** The label on the component or iframe around a field, as in <my-input label="Email">. */
function hostLabel(el: Element): string {
  if (el === document.body && isField(el) && frameElement) return labelOfReplaced(frameElement) || attr(frameElement, 'aria-label') || attr(frameElement, 'title');
  const root = rootOf(el);
  return root instanceof ShadowRoot && isControl(el) ? attr(root.host, 'label') || attr(root.host, 'aria-label') : '';
}

export function placeholderOf(el: Element): string {
  if (!isField(el)) return '';
  const shown = el.querySelector('[data-placeholder]');
  return tidy(attr(el, 'placeholder') || attr(el, 'aria-placeholder') || attr(shown ?? el, 'data-placeholder'));
}

function titleOf(el: Element): string {
  // Scripts that draw their own tooltips keep the text in an attribute of some such name.
  const kept = (): string | undefined => el.getAttributeNames().find(name => /^(data-)?(\w+-)?(original-title|tooltip(-content|-text)?|tip(py-content)?)$/.test(name) && !/^(true|false|)$/.test(attr(el, name)));
  return attr(el, 'title') || attr(el, kept() ?? 'title');
}

const accessibleName = memo((el: Element): string => tidy(computeAccessibleName(el, { computedStyleSupportsPseudoElements: false })));

/** What a button or link says, to the eye or else to a screen reader. */
function contentNames(el: Element): string[] {
  const text = sightOf(el) === Sight.Faint && isControl(el) ? tidy(el.textContent ?? '') : shortText(el);
  const pictured = !/[\p{L}\p{N}]/u.test(text) && isControl(el) && (el.childElementCount > 0 || el instanceof HTMLInputElement);
  return pictured && !givenNames(el).length ? [accessibleName(el), text] : [text];
}

/** The label of a file input is the text before it. The text after it is usually that of its styled button. */
const captionOfUpload = (input: Element): Beside | null => textBeside(input, 'previousSibling', 9);

/** The names of the group around a field, if that is the group's only field. */
function groupNames(field: Element): string[] {
  const group = field.parentElement?.closest('[role=group]');
  return group && !takesValue(group) && drawnIn(group).filter(takesValue).length === 1 ? givenNames(group) : [];
}

export interface Name {
  text: string;
  /** Visible labels outrank placeholders and tooltips. */
  weight: number;
}

/** Every name by which a tester might call an element. */
export const namesOf = memo((el: Element): Name[] => {
  const names: Name[] = [];
  const add = (weight: number, ...texts: (string | undefined)[]): void => {
    for (const text of texts) if (text) names.push({ text, weight });
  };
  if (el.hasAttributes() || isControl(el) || el.localName === 'output') add(10, ...givenNames(el), attr(el, 'alt'), hostLabel(el));
  if (!takesValue(el)) add(10, ...contentNames(el));
  if (el instanceof SVGElement) add(8, el.querySelector(':scope > title')?.textContent ?? '');
  add(8, placeholderOf(el));
  if (isControl(el) || isDropdown(el)) add(names.length && takesValue(el) ? BESIDE_NAMED : 7, labelBeside(el)?.text);
  if (attr(el, 'role') === 'combobox') add(11, labelOfHiddenSelect(el));
  if (isEditingHost(el)) add(9, labelOfReplaced(el));
  if (isFileInput(el) && !labelsOf(el).length) add(6, captionOfUpload(el)?.text);
  if (takesValue(el) && !labelsOf(el).length) add(6, columnOf(el) || rowLabelOf(el), ...groupNames(el));
  add(5, titleOf(el), starNumber(el));
  if (el instanceof HTMLSelectElement) add(2, el.options[0]?.label, el.selectedOptions[0]?.label);
  else if (attr(el, 'role') === 'combobox') add(2, shortText(el));
  if (isToggle(el) && el.hasAttribute('value')) add(1, el.value);
  return names;
});

/** The one name that a fingerprint keeps. What a button shows outranks what it tells a screen reader. */
export function nameOf(el: Element): string {
  if (el.matches('fieldset, [role=radiogroup]') && titleOfArea(el)) return titleOfArea(el);
  if (isPressable(el) && !isFileInput(el) && shortText(el).length > 1 && !isDropdown(el)) return /\p{L}{2}/u.test(shortText(el)) ? shortText(el) : (givenNames(el)[0] ?? shortText(el));
  const beside = isDropdown(el) && !givenNames(el).length ? labelBeside(el)?.text : '';
  return beside || (namesOf(el).find(name => name.weight > 2)?.text ?? '');
}

/** The heading, legend or label of a container. */
export const titleOfArea = memo((el: Element): string => {
  const given = givenNames(el)[0] ?? (el.matches('iframe') ? attr(el, 'title') : '');
  if (given) return given;
  const heading = drawnIn(el).slice(1, 40).find(inner => (headingLevel(inner) || inner.localName === 'summary') && shortText(inner));
  return heading ? shortText(heading) : '';
});

/** The label of a value on display, as "Total" is in a table, a list of terms or "Total: $30". */
export function labelOfValue(el: Element): string {
  const given = givenNames(el)[0];
  if (given) return given;
  const leading = /^(\p{L}(?:[\p{L} ]|[-'’/]\p{L})*?)\s*(:|#|[\d$€£¥])/u;
  const inline = leading.exec(directText(el)) ?? leading.exec(directText(el) && !shortText(el).includes(':') ? '' : shortText(el));
  if (inline?.[2] === ':') return inline[1];
  const before = textBeside(el, 'previousSibling', 2)?.text ?? '';
  return before && before.length <= 40 && !/\d/.test(before) ? before : (inline?.[1] ?? '');
}

const ICON_NOISE = /^(icon|icons|svg|fa|fas|far|fab|glyphicon|bi|mdi|octicon|material|img|png|jpg|gif|static|assets|images?|sm|lg|\d+)$/;

/** The words that say what an icon shows. */
export const iconOf = memo((el: Element): string => {
  const icon = el.matches('img, svg, i') ? el : el.querySelector('svg, img, i, [class*=icon]');
  if (!icon) return '';
  const file = attr(icon.querySelector('use') ?? icon, 'href') || attr(icon, 'src');
  const fromFile = file.startsWith('data:') ? [] : codeWords(file.split('?')[0].split(/[/#]/).at(-1) ?? '');
  const all = [...codeNames(icon).flat(), ...codeWords(attr(icon, 'data-icon')), ...fromFile];
  return [...new Set(all)].filter(word => !ICON_NOISE.test(word) && !/\d/.test(word)).slice(0, 4).join(' ');
});
