// The lists that a Selenium suite finds. A list is described by what its members share, and
// located only by selectors that take in every element of that kind, however many there are.

import { dialogTitle, landmarkOf, sectionOf } from './context';
import { attr, memo } from './dom';
import { looksGenerated } from './locators';
import { roleOf, testIdAttribute } from './roles';
import { type Context, cssText, type Selector, select } from './selectors';
import { hash } from './traits';
import { clip } from './words';

const MOST_TEXTS = 30;
const MOST_SEEDS = 60;
const MOST_LISTS = 40;
const MOST_ANCHORS = 3;

/** A class, id or test id, or the beginning of one that ends in an item's name. */
interface Mark {
  name: string;
  css: string;
  /** The same under a strategy of its own. */
  plain?: Selector;
  partial?: boolean;
}

const marksOf = memo((el: Element): Mark[] => {
  const [whole, beginnings]: Mark[][] = [[], []];
  for (const attribute of [testIdAttribute(el), 'id', 'name']) {
    const name = attribute && attr(el, attribute);
    const plain = attribute === 'id' || attribute === 'name' ? { using: attribute, value: name } : undefined;
    if (name && !looksGenerated(name)) whole.push({ name, plain, css: attribute === 'id' ? '#' + CSS.escape(name) : `[${attribute}=${cssText(name)}]` });
    for (const { index } of name.matchAll(/(?<=[a-z]{2})[-_]/gi)) {
      const start = name.slice(0, index + 1);
      if (!looksGenerated(start)) beginnings.unshift({ name: start, css: `[${attribute}^=${cssText(start)}]`, partial: true });
    }
  }
  for (const name of el.classList) if (!looksGenerated(name)) whole.push({ name, css: '.' + CSS.escape(name), plain: { using: 'class name', value: name } });
  return [...whole, ...beginnings];
});

const hasMark = (el: Element, mark: Mark): boolean => marksOf(el).some(own => own.css === mark.css);
const tagPath = memo((el: Element): string => `${el.parentElement ? tagPath(el.parentElement) : ''}/${el.localName}`);
const said = (el: Element): string => (el.textContent?.trim() || attr(el, 'aria-label') || attr(el, 'alt') || attr(el, 'placeholder')).replace(/\s+/g, ' ');

/** A digest of what an element says. Numbers are left out, since they are what a test checks. */
const textOf = memo((el: Element): string => hash(said(el).slice(0, 300).replace(/\s/g, '').replace(/\d+/g, '0')));

/** The selectors that match this element and others of its kind, plainest first. */
function* kinds(el: Element, context: Context): Generator<Selector> {
  const css = (value: string): Selector => ({ using: 'css selector', value });
  const tag = CSS.escape(el.localName);
  const own = marksOf(el).filter(mark => !mark.partial);
  for (const mark of own) yield mark.plain ?? css(mark.css);
  for (const mark of marksOf(el)) yield css(mark.partial ? mark.css : tag + mark.css);
  const column = el.matches('td') && el.parentElement ? `:nth-child(${[...el.parentElement.children].indexOf(el) + 1})` : '';
  let [path, anchors] = [tag, 0];
  for (let above = el.parentElement; above && above !== context && anchors < MOST_ANCHORS; above = above.parentElement) {
    const marks = marksOf(above).filter(mark => !mark.partial).slice(0, 3);
    for (const { css: anchor } of marks) {
      for (const mark of own) yield css(`${anchor} ${mark.css}`);
      yield css(`${anchor} > ${path}`);
      if (column) yield css(`${anchor} > ${path}${column}`);
    }
    anchors += Number(marks.length > 0);
    path = `${CSS.escape(above.localName)} > ${path}`;
  }
  if (context instanceof Element) yield css(tag);
}

const same = (a: Element[], b: Element[]): boolean => a.length === b.length && a.every((el, i) => el === b[i]);
const overlap = (a: Element[], b: Element[]): boolean => [[a, b], [b, a]].some(([some, others]) => some.slice(0, MOST_SEEDS).some(el => others.some(other => other.contains(el))));

interface List {
  members: Element[];
  locators: Selector[];
}

/** Every list that one of the seeds belongs to. */
function listsOf(seeds: Element[], context: Context): List[] {
  const [lists, tried] = [[] as List[], new Set<string>()];
  for (const selector of seeds.slice(0, MOST_SEEDS).flatMap(seed => [...kinds(seed, context)])) {
    if (tried.has(selector.using + selector.value)) continue;
    tried.add(selector.using + selector.value);
    const members = select(context, selector);
    const known = lists.find(list => same(list.members, members));
    if (known) known.locators.push(selector);
    else if (members.length > 0) lists.push({ members, locators: [selector] });
  }
  return lists.sort((a, b) => b.members.length - a.members.length).slice(0, MOST_LISTS);
}

const buildOf = (el: Element): string => [...el.querySelectorAll('*')].slice(0, MOST_TEXTS).map(part => `${part.localName}.${part.classList[0] ?? ''}`).join();

/**
 * Whether an element with no class is built like a sibling that has one. That class is then a state, as in <li> beside
 * <li class="done">.
 */
function isBuiltLike(el: Element, other: Element): boolean {
  return el.classList.length === 0 && el.parentElement === other.parentElement && (el.matches('li') || el.childElementCount > 0) && buildOf(el) === buildOf(other);
}

function describe(members: Element[], context: Context): object {
  const [first, inside] = [members[0], new Set(members)];
  const shared = marksOf(first).filter(mark => members.every(el => hasMark(el, mark)));
  const alike = (el: Element): boolean => isBuiltLike(el, first)
    || (first.classList.length === 0 ? el.classList.length === 0 : [...first.classList].some(name => el.classList.contains(name)));
  const leftOut = [...context.querySelectorAll(CSS.escape(first.localName))].filter(el => !inside.has(el) && tagPath(el) === tagPath(first) && alike(el));
  return {
    tag: first.localName, count: members.length, size: first.querySelectorAll('*').length,
    texts: [...new Set(members.slice(0, MOST_TEXTS).filter(said).map(textOf))].sort(),
    marks: shared.map(mark => mark.name),
    filtered: leftOut.length > 0,
    filter: leftOut.length > 0 ? shared.filter(mark => !leftOut.some(el => hasMark(el, mark))).map(mark => mark.name) : [],
    section: clip(sectionOf(first)), landmark: landmarkOf(first), dialog: clip(dialogTitle(first)),
  };
}

const everything = (context: Context): Element[] => [...context.querySelectorAll('*')].filter(el => !el.closest('head, script, style'));

/** Describes a list that the suite has found, and the other lists on the page that share some of its texts. */
export function recordList(context: Context, members: Element[]): object {
  const texts = new Set(members.slice(0, MOST_TEXTS).filter(said).map(textOf));
  const echoes = everything(context).filter(el => texts.has(textOf(el)) && !overlap([el], members));
  const rivals = listsOf(echoes, context).filter(list => !overlap(list.members, members));
  return { ...describe(members, context), rivals: rivals.slice(0, 4).map(list => describe(list.members, context)) };
}

export interface Sought {
  texts: string[];
  /** Words of the recorded members' marks. */
  words: string[];
  /** The part of the old locator that finds what holds the list. */
  holder: Selector | null;
}

function holders(context: Context, holder: Selector | null): Element[] {
  try {
    return holder ? select(context, holder) : [];
  } catch {
    return [];
  }
}

/** The lists that a recorded one may have become. If what held it is still there, they are inside that. */
export function candidateLists(context: Context, { texts, words, holder }: Sought): object[] {
  const homes = holders(context, holder);
  const atHome = (el: Element): boolean => homes.length === 0 || homes.some(home => home !== el && home.contains(el));
  const all = everything(context).filter(atHome);
  const byMark = all.filter(el => marksOf(el).some(mark => words.some(word => mark.name.toLowerCase().includes(word))));
  const lists = listsOf([...all.filter(el => texts.includes(textOf(el))).slice(0, MOST_SEEDS / 2), ...byMark], context).filter(list => list.members.every(atHome));
  return lists.map(({ members, locators }) => ({
    ...describe(members, context), locators, members, role: roleOf(members[0]), first: clip(said(members[0]), 40),
    overlaps: lists.flatMap((other, i) => (overlap(other.members, members) ? [i] : [])),
  }));
}

/** What the first of some locators finds, and those of them that find the same. */
export function followList(context: Context, locators: Selector[]): List {
  const members = select(context, locators[0]);
  return { members, locators: locators.filter(locator => same(select(context, locator), members)) };
}

/** The selectors of the lists that an element is first in. */
export const listsLedBy = (el: Element, context: Context): Selector[] => [...kinds(el, context)].filter(selector => select(context, selector, true)[0] === el);
