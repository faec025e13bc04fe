// What sort of thing an element is.

import { getRole } from 'dom-accessibility-api';
import { attr, boxOf, closest, memo, parentOf, styleOf } from './dom';
import { isFileInput, isToggle } from './visible';
import { segmentsOf } from './widgets/segments';
import { codeWords } from './words';

const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const PRESSED = /^(button|link|tab|menuitem.*|option|treeitem)$/;
const TOGGLED = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;
const TYPED = /^(textbox|searchbox|spinbutton|slider)$/;

export const roleOf = memo((el: Element): string => {
  const role = getRole(el) ?? '';
  if (el.hasAttribute('role')) return role;
  if (el instanceof HTMLInputElement) return role || (isFileInput(el) ? 'button' : 'textbox');
  return isEditingHost(el) ? 'textbox' : role;
});

export function testIdAttribute(el: Element): string {
  return TEST_IDS.find(name => el.hasAttribute(name)) ?? '';
}

/** The names that developers gave an element, each as its words. */
export const codeNames = memo((el: Element): string[][] => {
  if (!el.hasAttributes()) return [];
  const names = [attr(el, 'id'), attr(el, 'name'), attr(el, testIdAttribute(el) || 'id'), ...el.classList];
  return names.filter(Boolean).map(codeWords);
});

/** Whether an id or class ends in one of the words, as "todo-list" does in "list". */
export function codedAs(el: Element, head: RegExp): boolean {
  return codeNames(el).some(name => head.test(name.at(-1) ?? '') && !/^(has|with|no|is|show)$/.test(name[0]));
}

export function isEditingHost(el: Element): boolean {
  return el instanceof HTMLElement && el.hasAttribute('contenteditable') && el.isContentEditable;
}

export function isField(el: Element): boolean {
  // A widget may keep an input only for its size or for its form, out of reach of keys and of screen readers.
  if (el instanceof HTMLInputElement) return !/^(button|submit|reset|image|checkbox|radio|file|hidden)$/.test(el.type) && !el.matches('[aria-hidden=true][tabindex="-1"]');
  return el instanceof HTMLTextAreaElement || isEditingHost(el) || TYPED.test(attr(el, 'role'));
}

export function isCheckable(el: Element): boolean {
  return isToggle(el) || TOGGLED.test(attr(el, 'role')) || el.hasAttribute('aria-checked');
}

export function isDropdown(el: Element): boolean {
  if (el.matches('select, [role=combobox], [role=listbox], [aria-haspopup=listbox], input[list]')) return true;
  return el.hasAttribute('class') && codedAs(el, /^(dropdown|select|combobox|picker)$/) && !el.matches('input, button, a, li, td, th');
}

export function isPressable(el: Element): boolean {
  if (el.hasAttribute('role') && PRESSED.test(roleOf(el))) return true;
  if (el instanceof HTMLInputElement) return /^(button|submit|reset|image|file)$/.test(el.type);
  return /^(a|button|summary|area)$/.test(el.localName);
}

/** Whether an element takes a value, and so is named by a label and not by its content. */
export function takesValue(el: Element): boolean {
  return isField(el) || isToggle(el) || isFileInput(el) || el.matches('select, [role=combobox], [role=listbox], [role=radiogroup]') || segmentsOf(el).length > 0;
}

export const isControl = memo((el: Element): boolean => isPressable(el) || takesValue(el) || isCheckable(el));

/** Whether an element is a control, or is made to look or act like one. */
export const isClickable = memo((el: Element): boolean => {
  if (isControl(el) || el.hasAttribute('onclick') || attr(el, 'draggable') === 'true') return true;
  const parent = parentOf(el);
  return styleOf(el).cursor === 'pointer' && (!parent || styleOf(parent).cursor !== 'pointer');
});

/** From 1 for an h1; 0 for what is no heading. */
export function headingLevel(el: Element): number {
  if (/^h[1-6]$/.test(el.localName)) return Number(el.localName[1]);
  if (attr(el, 'role') === 'heading') return Number(attr(el, 'aria-level')) || 2;
  return /^(legend|caption)$/.test(el.localName) ? 7 : 0;
}

export function isDisabled(el: Element): boolean {
  if (closest(el, 'button:disabled, input:disabled, select:disabled, textarea:disabled, [aria-disabled=true]')) return true;
  // A real button would use the disabled attribute, so a "disabled" class counts only if it changes the cursor or
  // blocks the pointer.
  const shows = !el.matches('button, input') || styleOf(el).pointerEvents === 'none' || styleOf(el).cursor === 'not-allowed';
  return el.classList.contains('disabled') && isClickable(el) && shows;
}

export function isDialog(el: Element): boolean {
  return el.matches('dialog, [role=dialog], [role=alertdialog], [aria-modal=true]');
}

/** A see-through sheet over the whole window, with something on it. */
function dimsPage(el: Element): boolean {
  if (styleOf(el).position !== 'fixed' || !el.textContent?.trim() || !/^rgba\(.*, 0\.\d+\)$/.test(styleOf(el).backgroundColor)) return false;
  return boxOf(el).width > innerWidth * 0.9 && boxOf(el).height > innerHeight * 0.9;
}

function looksLikeDialog(el: Element): boolean {
  if (dimsPage(el)) return true;
  if (el === document.body || !codeNames(el).some(name => name.some(word => /^(modal|dialog|popup|lightbox)$/.test(word)))) return false;
  return /fixed|absolute/.test(styleOf(el).position) && el.childElementCount > 0;
}

/** Makes a test for a region such as the header: by its tag or role, or else by its id or class. */
function region(selector: string, called: RegExp): (el: Element) => boolean {
  return el => el.matches(selector) || (/^(div|ul|section)$/.test(el.localName) && codeNames(el).some(name => called.test(name.join(' '))));
}

const outermost = (el: Element): boolean => !closest(parentOf(el), 'article, main, section, aside, dialog, [role=dialog], [role=main], li');
const header = region('header, [role=banner]', /^((site|page|app|main|global) )?(header|masthead|top ?bar)$/);
const footer = region('footer, [role=contentinfo]', /^((site|page|app|main|global) )?footer$/);

/** Each kind of the step model, as a test of an element. */
export const KINDS: Record<string, (el: Element) => boolean> = {
  button: el => roleOf(el) === 'button' || (isClickable(el) && codedAs(el, /^(btn|button)$/)),
  link: el => el.localName === 'a' || roleOf(el) === 'link',
  field: isField,
  checkbox: el => isCheckable(el) && roleOf(el) !== 'radio',
  radio: el => /radio$/.test(roleOf(el)),
  dropdown: isDropdown,
  option: el => /^(option|menuitem.*|treeitem|radio)$/.test(roleOf(el)),
  tab: el => roleOf(el) === 'tab' || (isClickable(el) && [el, parentOf(el) ?? el].some(at => codedAs(at, /^tabs?$/))),
  menu: el => el.matches('[aria-haspopup], [role=menu], [role=menubar], [role=menuitem], menu') || codedAs(el, /^menu$/),
  heading: el => headingLevel(el) > 0 && headingLevel(el) < 7,
  image: el => el.matches('img, svg, [role=img], picture, canvas') || codedAs(el, /^(icon|logo|avatar)$/),
  message: el => el.matches('[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]')
    || codedAs(el, /^(alert|message|msg|toast|notice|notification|flash|snackbar|banner|error[a-z]*|warning|success|feedback)$/),
  row: el => el.matches('tr, [role=row]'),
  item: el => el.matches('li, [role=listitem], article, [role=option], [role=treeitem]') || codedAs(el, /^(item|card|tile|entry)$/),
  cell: el => el.matches('td, tbody th, [role=cell], [role=gridcell]'),
  column: el => el.matches('thead th, th[scope=col], [role=columnheader]') || codedAs(el, /^(column|lane)$/),
  list: el => el.matches('ul, ol, dl, [role=list], [role=listbox], [role=tree], [role=feed]') || codedAs(el, /^(list|listing)$/),
  table: el => el.matches('table, [role=table], [role=grid], [role=treegrid]'),
  form: el => el.matches('form, [role=form], [role=search]'),
  section: el => el.matches('section, fieldset, article, details, aside, [role=region], [role=group], [role=radiogroup], [role=tabpanel]')
    || codedAs(el, /^(section|panel|card|pane)$/),
  dialog: el => isDialog(el) || looksLikeDialog(el),
  frame: el => el.matches('iframe, frame'),
  header: el => header(el) && outermost(el),
  footer: el => footer(el) && outermost(el),
  nav: region('nav, [role=navigation], [role=menubar]', /^((site|main|top) )?(nav|navbar|navigation|breadcrumbs?|pagination|pager)$/),
  sidebar: region('aside, [role=complementary]', /(^| )side ?(bar|nav)$/),
  main: region('main, [role=main]', /^(main|content|main content)$/),
};
