// The page as a tree of what can be read and used, for a model. Go redacts, folds and cuts it.

import { isMarkedRow, openDialog, peersOf } from './context';
import { adopt, attr, childNodesOf, closest, memo } from './dom';
import { read } from './fields';
import { givenNames, iconOf, nameOf } from './names';
import { isChallenge } from './page';
import { codeNames, headingLevel, isCheckable, isClickable, isControl, isDropdown, isField, KINDS, roleOf, takesValue } from './roles';
import { writtenText } from './text';
import { drawnIn, isFileInput, isSeen, isUsable, mayShow, showsText, Sight, sightOf } from './visible';
import { clip, tidy } from './words';

const MOST_NODES = 6000;
const LONGEST_TEXT = 2000;
const AREAS = ['dialog', 'message', 'header', 'footer', 'sidebar', 'nav', 'form', 'table', 'list'];

export interface Part {
  ref: number;
  role: string;
  name: string;
  value?: string;
  href?: string;
  states?: string[];
  options?: string[];
  children?: Part[];
}

const shows = (el: Element): boolean => isSeen(el) || (sightOf(el) === Sight.Faint && el.matches('button, [role=button]') && isUsable(el));

/** Whether an element has a line to itself, however it is nested. */
const standsOut = (el: Element): boolean => (isClickable(el) && shows(el)) || (el.matches('iframe, frame, img[alt]:not([alt=""])') && isSeen(el));

const holdsParts = memo((el: Element): boolean =>
  childNodesOf(el).some(node => node instanceof Element && (standsOut(node) || (mayShow(node) && holdsParts(node)))));

const textOf = (el: Element): string => clip(writtenText(el), LONGEST_TEXT);

function controlRole(el: Element): string {
  if (isFileInput(el)) return 'file input';
  if (isCheckable(el)) return KINDS.radio(el) ? 'radio' : 'checkbox';
  if (el instanceof HTMLInputElement && el.type === 'password') return 'password field';
  if (isField(el)) return el instanceof HTMLInputElement && !/^(text|search)$/.test(el.type) ? `${el.type} field` : 'field';
  if (isDropdown(el)) return 'dropdown';
  return isControl(el) ? roleOf(el) || (el.localName === 'a' ? 'link' : 'button') : 'clickable';
}

function control(el: Element): Part {
  const reading = read(el, '');
  const { states } = reading;
  const part: Part = { ref: adopt(el), role: controlRole(el), name: clip(nameOf(el), LONGEST_TEXT) };
  const flags = ['checked', 'required', 'focused'].filter(state => states[state]);
  if (states.expanded && el.matches('[aria-expanded], summary')) flags.push('expanded');
  if (states.selected && !states.checked) flags.push('selected');
  if (!states.enabled) flags.push('disabled');
  else if (isField(el) && !states.editable) flags.push('read-only');
  if (el.matches(':user-invalid, [aria-invalid=true]')) flags.push('invalid');
  for (const limit of ['min', 'max', 'minlength', 'maxlength']) if (/^[\d:T.-]+$/.test(attr(el, limit))) flags.push(`${limit}=${attr(el, limit)}`);
  if (!/[\p{L}\p{N}]/u.test(part.name)) {
    const clue = iconOf(el) || (codeNames(el)[0] ?? []).join(' ');
    if (clue) flags.push(`coded as ${clip(clue, 30)}`);
  }
  if (takesValue(el) && !isCheckable(el)) {
    if (reading.password) flags.push(reading.value ? 'filled' : 'empty');
    else part.value = clip(reading.value, LONGEST_TEXT);
  }
  if (reading.options.length) part.options = reading.options.filter(option => !option.disabled).map(option => option.text);
  if (el instanceof HTMLAnchorElement && !/^(#?$|javascript:)/.test(attr(el, 'href'))) part.href = el.href;
  return { ...part, states: flags };
}

function rowRole(el: Element): string {
  if (KINDS.row(el)) return 'row';
  return isMarkedRow(el) || (KINDS.item(el) && peersOf(el).length > 0) ? 'item' : '';
}

function hidesButtons(row: Element): boolean {
  return [...row.querySelectorAll('button')].some(button => !shows(button));
}

export function outline(): { url: string; parts: Part[]; cut: boolean } {
  let room = MOST_NODES;
  const inside = (el: Element): Part[] => childNodesOf(el).flatMap(node => {
    if (node instanceof Element) return partsOf(node);
    const text = node instanceof Text && showsText(el) ? clip(node.data, LONGEST_TEXT) : '';
    return /[\p{L}\p{N}]/u.test(text) && !labelsControl(el) ? [{ ref: adopt(el), role: 'text', name: text }] : [];
  });
  const labelsControl = (el: Element): boolean => {
    const label = closest(el, 'label') as HTMLLabelElement | null;
    return !!label?.control && isSeen(label.control) && tidy(nameOf(label.control)) === textOf(label);
  };
  const partsOf = (el: Element): Part[] => {
    if (room <= 0 || !(mayShow(el) || shows(el))) return [];
    const line = (role: string, name: string, more: Partial<Part> = {}): Part[] => (room--, [{ ref: adopt(el), role, name, ...more }]);
    if (isChallenge(el)) return line('captcha', '');
    if (el.matches('iframe, frame')) return isSeen(el) ? line('frame', attr(el, 'title')) : [];
    const group = el.matches('[role=listbox], [role=radiogroup]') || (!isField(el) && drawnIn(el).slice(1, 300).some(inner => isControl(inner) && isSeen(inner)));
    if (isControl(el) && shows(el)) return room--, [{ ...control(el), children: group ? inside(el).filter(part => part.role !== 'text') : undefined }];
    if (el.localName === 'img') return attr(el, 'alt').trim() && isSeen(el) ? line('image', clip(attr(el, 'alt'), LONGEST_TEXT)) : [];
    const row = rowRole(el);
    if (!(isMarkedRow(el) && holdsParts(el)) && row !== 'row' && el.localName !== 'label' && isClickable(el) && isSeen(el) && !group && textOf(el).length < 120) return room--, [control(el)];
    const role = row || AREAS.find(kind => KINDS[kind](el)) || (headingLevel(el) ? 'heading' : '');
    const plain = !holdsParts(el) && !writtenText(el).trim().includes('\n') && role !== 'row';
    if (plain) return textOf(el) && !labelsControl(el) ? line(role || 'text', textOf(el)) : [];
    const children = inside(el);
    if (!role || !children.length) return children;
    const flags = row && hidesButtons(el) ? ['has hidden buttons: hover'] : [];
    // A wrapper around one thing says nothing that the thing does not.
    if (children.length === 1 && !flags.length && (children[0].role === role || role === 'item')) return children;
    return line(role, row ? '' : clip(givenNames(el)[0] ?? '', 80), { children, states: flags });
  };
  // The open dialog comes first, so that it survives when a long outline is cut short.
  const dialog = openDialog();
  const first = dialog ? partsOf(dialog) : [];
  const without = (parts: Part[]): Part[] => parts.filter(part => part.ref !== first[0]?.ref).map(part => ({ ...part, children: part.children && without(part.children) }));
  const rest = document.body ? inside(document.body) : [];
  return { url: location.href, parts: [...first, ...without(rest)], cut: room <= 0 };
}
