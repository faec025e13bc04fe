// The elements that a word stands for in "every row", "the prices" or "some recipes".

import { momentIn } from './compare/dates';
import { areaOf, headingsOver, isMarkedRow, peersOf } from './context';
import { closest, contains, parentOf } from './dom';
import { inSiteFrame } from './health';
import { byHint, valuesNamed } from './named';
import { columnHeader } from './widgets/grid';
import { Called } from './ranking';
import { isControl, KINDS } from './roles';
import { entries, placesOf, search } from './search';
import { directText, shortText, writtenText } from './text';
import { Fit, type Target } from './types';
import { drawnIn, isSeen } from './visible';
import { singular, stem, Wanted, words } from './words';

/** What a value of a common sort looks like, for a page that neither labels it nor calls it so. */
const SORTS: [RegExp, (el: Element) => boolean][] = [
  [/^(price|cost|amount|fare|fee|total)$/, el => /^(from )?-?(\p{Sc} ?\d[\d., ]*|\d[\d., ]*\p{Sc})/u.test(directText(el)) || /\p{Sc} ?\d[\d.,]*$/u.test(directText(el))],
  [/^(date|time|day)$/, el => directText(el).length < 40 && momentIn(directText(el)) !== null],
  [/^(image|picture|photo|thumbnail)$/, el => el instanceof HTMLImageElement && el.naturalWidth > 0],
];

const shown = (root: Element): Element[] => drawnIn(root).filter(el => el !== root && isSeen(el));
const innermost = (all: Element[]): Element[] => {
  const outer = new Set(all.flatMap(el => closest(parentOf(el), at => all.includes(at)) ?? []));
  return all.filter(el => !outer.has(el));
};

/** What an entry is called: its heading, or else its first words. */
export function titleOf(entry: Element): Element {
  const inner = shown(entry);
  return inner.find(KINDS.heading) ?? [entry, ...inner].find(el => /\p{L}/u.test(directText(el)) && !closest(el, 'button')) ?? entry;
}

function calledSo(name: string, pool: Element[]): Element[] {
  const called = (terms: string[]): Element[] => byHint(terms, pool).filter(hit => hit.score >= Called.Plainly).map(hit => hit.el);
  const terms = words(name).map(singular);
  return [terms, terms.slice(-1)].map(called).find(found => found.length) ?? [];
}

/** The values of a sort inside an element: under a column heading or label of that name, called so, or plainly of that sort. */
export function valuesOf(name: string, root: Element): Element[] {
  const pool = shown(root).filter(el => !closest(el, 'del, s, tfoot') && (root !== document.body || !inSiteFrame(el)));
  const one = words(name).map(singular).join(' ');
  const last = one.split(' ').at(-1) ?? '';
  const names = [...new Set([name, one, last])].map(text => new Wanted(text));
  const heads = (fit: Fit): Element[] => pool.filter(el => KINDS.cell(el) && !isPlaceholder(el.parentElement ?? el) && names.some(wanted => wanted.fit(shortText(columnHeader(el) ?? document.head)) === fit));
  const labelled = (): Element[] => names.slice(0, 2).flatMap(wanted => valuesNamed(wanted, false))
    .filter(hit => hit.label && hit.fit === Fit.Exact && pool.includes(hit.el) && !closest(hit.label, KINDS.heading) && !isControl(hit.el)).map(hit => hit.el);
  const ways = [
    () => heads(Fit.Exact),
    () => innermost(calledSo(name, pool).filter(el => !isControl(el) || el.localName === 'a')),
    () => heads(Fit.Partial),
    () => [...new Set(labelled())],
    () => innermost(pool.filter(SORTS.find(([sort]) => sort.test(last))?.[1] ?? (() => false))),
    () => (/^(name|title)$/.test(last) ? (root === document.body ? thingsIn('item', root) : [root]).map(titleOf) : []),
  ];
  for (const way of ways) {
    const found = way();
    if (found.length) return found;
  }
  return [];
}

/** A row that only says that there is nothing to list. */
export function isPlaceholder(entry: Element): boolean {
  const cells = [...entry.children].filter(KINDS.cell);
  const alone = !peersOf(entry).some(peer => peer.querySelector('td') || !KINDS.row(peer));
  return alone && ((cells.length === 1 && Number(cells[0].getAttribute('colspan')) > 1) || /^(no|nothing|0) .*\b(found|yet|available|to (show|display)|results?|data|records?)\b/i.test(shortText(entry)));
}

/** The things that a noun such as "recipe" means: those called so, those under such a heading, or else the page's main list. */
export function thingsIn(noun: string, root: Element): Element[] {
  const pool = shown(root).filter(el => root !== document.body || !inSiteFrame(el));
  const called = calledSo(noun, pool).filter(el => !isControl(el) && writtenText(el).trim() !== '');
  const outer = called.filter(el => !closest(parentOf(el), at => called.includes(at)));
  if (outer.length > 1 || outer.some(el => isMarkedRow(el) || !drawnIn(el).some(isMarkedRow))) return outer.filter(el => !isPlaceholder(el));
  const all = [entries('item', pool, false), entries('row', pool, false)].flat().filter(el => !isPlaceholder(el) && writtenText(el).trim() !== '');
  const head = stem(words(noun).at(-1) ?? '');
  const titled = (el: Element): boolean => headingsOver(el).slice(0, 1).some(heading => words(shortText(heading)).some(word => stem(word) === head) && contains(areaOf(heading) ?? root, el));
  const groups = new Map<Element | null, Element[]>();
  for (const el of new Set(all)) groups.get(parentOf(el))?.push(el) ?? groups.set(parentOf(el), [el]);
  const lists = [...groups.values()].sort((a, b) => b.length - a.length);
  return lists.find(([first]) => titled(first)) ?? lists[0] ?? [];
}

/** The parts of the page that a target's scope names. A loose description that matches nothing means the whole page. */
function rootsOf({ scope }: Target): Element[] {
  if (!scope) return [document.body];
  const areas = search({ target: scope.target, use: 'area' }).map(hit => hit.el).filter(el => !isControl(el) && el.childElementCount > 0);
  const loose = !scope.target.quoted && !/^\p{Lu}/u.test(scope.target.name ?? '') && !scope.target.selector && !placesOf(scope.target).length;
  return areas.length || !loose ? areas : [document.body];
}

/**
 * Every element that a target such as "price" in "every price" means. In a check of their order, even a quoted name is
 * a column or label, not a text to find.
 */
export function membersOf(target: Target, ordered = false): Element[] {
  const { name = '', noun = '', kind = '' } = target;
  const isValue = name !== '' && (kind === 'column' || kind === 'cell' || (!kind && (ordered || !target.quoted)));
  if (isValue) {
    const values = rootsOf(target).flatMap(root => valuesOf(`${name}${kind ? '' : ' ' + noun}`.trim(), root));
    if (values.length || kind || target.quoted) return values;
  }
  const found = isValue ? [] : search({ target, use: 'count' }).map(hit => hit.el);
  const vague = !target.selector && !target.quoted && (!kind || kind === 'item');
  if (found.length || !vague) return found;
  return rootsOf(target).flatMap(root => (!name && valuesOf(noun, root).length > 1 && SORTS.some(([sort]) => sort.test(noun)) ? valuesOf(noun, root) : thingsIn(noun || name || 'item', root)));
}
