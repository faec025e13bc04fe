// A control as an intent step needs to know it: what it is called, where it stands, and what state it is in.

import { formOf, landmarkOf, sectionOf } from '../context';
import { adopt, attr, closest, lineage, parentOf } from '../dom';
import { entryOf, optionsOf, statesOf, valueOf } from '../fields';
import { type Blank, blankOf } from '../form';
import { wasEntered } from '../legible';
import { givenNames, iconOf, labelsOf, nameOf, namesOf, textBeside, titleOfArea } from '../names';
import { codeNames, isCheckable, isDisabled, isField, KINDS, roleOf, takesValue } from '../roles';
import { isSeen, isUsable } from '../visible';
import { clip, tidy } from '../words';
import { holderOf, isClosedMenu, openerOf } from './menus';

export interface Control {
  ref: number;
  kind: string;
  names: string[];
  /** The words of its id, classes and icon. */
  code: string;
  /** Where it leads, if that is another address: a path, or a whole URL on another site. */
  href: string;
  seen: boolean;
  usable: boolean;
  disabled: boolean;
  /** Ticked, chosen or current. */
  on: boolean;
  /** It opens a menu, which is closed. */
  menu: boolean;
  /** For a hidden control: what may open its menu, and the nearest visible element around it. */
  opener: number;
  holder: number;
  area: string;
  /** For one of a group of choices: the group's label, and the control's parent element. */
  group: string;
  parent: number;
  section: string;
  form: number;
  submits: boolean;
  /** A column's aria-sort. */
  sorted: string;
  field?: Field;
}

interface Field extends Blank {
  empty: boolean;
  required: boolean;
  optional: boolean;
  multiple: boolean;
  /** A step has typed into it, emptied it, ticked it or chosen in it. */
  touched: boolean;
  /** The option that a dropdown shows. */
  value: string;
  options: { text: string; value: string; disabled: boolean }[];
}

const changed = new WeakSet<EventTarget>();

export function listenForChoices(): void {
  addEventListener('click', event => event.isTrusted && changed.add(event.composedPath()[0]), true);
}

export const isColumnHead = (el: Element): boolean => el.matches('[role=columnheader], thead th, tr:first-child > th:not([scope=row])');

function kindOf(el: Element): string {
  if (isCheckable(el)) return KINDS.radio(el) ? 'radio' : 'checkbox';
  if (takesValue(el)) return ({ select: 'select', dropdown: 'dropdown' } as Record<string, string>)[entryOf(el)] ?? (attr(el, 'role') === 'combobox' ? 'dropdown' : 'field');
  if (closest(el, isColumnHead)) return 'column';
  return ['tab', 'option', 'link'].find(kind => KINDS[kind](el)) ?? 'button';
}

function hrefOf(el: Element): string {
  if (!(el instanceof HTMLAnchorElement) || /^(#!?|javascript:.*|)$/.test(attr(el, 'href'))) return '';
  return el.origin === location.origin ? el.pathname + el.search + el.hash : el.href;
}

function groupOf(el: Element): string {
  const marked = closest(parentOf(el), 'fieldset, [role=group], [role=radiogroup], [role=listbox]');
  const around = lineage(el).slice(1, 3);
  const before = el.parentElement?.firstElementChild;
  const label = (marked && titleOfArea(marked)) || (before && textBeside(before, 'previousSibling', 2)?.text) || (before && before.localName !== el.localName && before.textContent) || '';
  return `${clip(label, 40)} ${around.flatMap(at => codeNames(at).flat()).join(' ')}`.trim();
}

function fieldOf(el: Element): Field {
  const labels = [nameOf(el), ...labelsOf(el).map(label => label.textContent ?? ''), attr(el, 'placeholder')].join(' ');
  const styled = [el, ...labelsOf(el), el.parentElement ?? el].some(at => at.classList.contains('required'));
  const optional = /\boptional\b/i.test(labels);
  const { empty, required } = statesOf(el);
  return {
    ...blankOf(el), empty, optional, multiple: el.hasAttribute('multiple'), required: required || (!optional && (styled || /\*|\brequired\b/i.test(labels))),
    touched: wasEntered(el) || (isCheckable(el) && changed.has(el)),
    value: isField(el) || isCheckable(el) ? '' : valueOf(el),
    options: optionsOf(el).map(({ label, value, disabled }) => ({ text: tidy(label), value, disabled })),
  };
}

function namesFor(el: Element, seen: boolean): string[] {
  const hidden = [tidy(el.textContent ?? ''), el instanceof HTMLInputElement && !isField(el) ? el.value : '', ...givenNames(el), attr(el, 'title')];
  const all = seen ? [nameOf(el), ...namesOf(el).filter(name => name.weight > 2).map(name => name.text)] : hidden;
  return [...new Set(all.map(name => clip(name, 120)).filter(Boolean))];
}

export function controlOf(el: Element): Control {
  const seen = isSeen(el);
  const kind = kindOf(el);
  const form = formOf(el);
  const refOf = (other: Element | null | undefined): number => (other ? adopt(other) : 0);
  const picked = kind !== 'link' && /\b(active|selected|checked)\b/.test(attr(el, 'class'));
  return {
    ref: adopt(el), kind, names: namesFor(el, seen), code: [...codeNames(el).flat(), iconOf(el)].join(' '), href: hrefOf(el),
    seen, usable: seen && isUsable(el), disabled: isDisabled(el), on: statesOf(el).selected || picked, menu: seen && isClosedMenu(el),
    opener: seen ? 0 : refOf(openerOf(el)), holder: seen ? 0 : refOf(holderOf(el)),
    area: landmarkOf(el), group: seen && kind !== 'link' && roleOf(el) !== 'textbox' ? groupOf(el) : '', parent: refOf(el.parentElement),
    section: sectionOf(el), form: refOf(form), submits: form !== null && el.matches('button, input') && /^(submit|image)$/.test((el as HTMLButtonElement).type),
    sorted: attr(closest(el, isColumnHead) ?? el, 'aria-sort'), field: takesValue(el) || isCheckable(el) ? fieldOf(el) : undefined,
  };
}
