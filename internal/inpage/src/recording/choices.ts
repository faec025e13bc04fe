// A choice in a dropdown of the page's own making: opening it, searching it and taking an option are one deed.

import { closest, contains, lineage, rootOf } from '../dom';
import { searchAmong } from '../finding';
import { nameOf } from '../names';
import { isDropdown } from '../roles';
import { writtenText } from '../text';
import { isOpen } from '../widgets/dropdown';
import { boxAround, opensList } from '../widgets/surface';
import { fold } from '../words';
import { type Deed, name, type Named, newDeed } from './deeds';

interface Opened {
  el: Element;
  named: Named;
  /** The deeds since it was opened, and what they typed. */
  way: number[];
  typed: string;
}

let opened: Opened | null = null;

export function dropdownAt(hit: Element): Element | null {
  if (closest(hit, 'select, [role=listbox], [role=option]')) return null;
  const near = lineage(hit).slice(0, -2).slice(0, 5);
  const boxed = near.flatMap(at => [...at.querySelectorAll('input')].slice(0, 3)).find(input => contains(boxAround(input) ?? input, hit) && opensList(input));
  return boxed ?? near.find(at => at.matches('[role=combobox], [aria-haspopup=listbox]')) ?? near.slice(0, 3).find(isDropdown) ?? null;
}

export const listIsOpen = (): boolean => !!opened && opened.el.isConnected && isOpen(opened.el);

/** Notes the dropdown that the person is now using, or null if they have moved on to something else. */
export function turnTo(dropdown: Element | null): void {
  opened = dropdown && { el: dropdown, named: name(dropdown, 'select'), way: [], typed: '' };
}

/** Text is about to go into a field, which may be the search box of the open list. */
export function typesIn(field: Element): void {
  if (!listIsOpen() && opened?.el !== field) turnTo(opensList(field) ? field : null);
}

export function onTheWay(deed: Deed): void {
  opened?.way.push(deed.id);
  if (opened && deed.verb === 'type') opened.typed = deed.value ?? '';
}

/** The option that Enter would take. */
export function activeOption(field: Element): Element | null {
  return closest(rootOf(field).getElementById(field.getAttribute('aria-activedescendant') ?? ''), '[role=option]');
}

/** The "select" deed for a click on an option. Null unless replaying that step would choose this very option. */
export function choiceOf(hit: Element): Deed | null {
  const option = closest(hit, '[role=option]');
  if (!option || !opened?.el.isConnected || !opened.named.targets.length || (!opened.way.length && !listIsOpen())) return null;
  const value = nameOf(option);
  // A step searches the list by the option's own text, so that must be what the person began to type.
  if (!value || (opened.typed && (!fold(value).includes(fold(opened.typed)) || writtenText(option).trim().includes('\n')))) return null;
  const hits = searchAmong({ target: { name: value, quoted: true }, use: 'option' }, opened.el);
  if (hits.length !== 1 || !contains(option, hits[0].el)) return null;
  const deed = newDeed('select', { subject: opened.named, value, replaces: opened.way, apart: true });
  opened = { ...opened, way: [], typed: '' };
  return deed;
}
