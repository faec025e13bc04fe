// Breaking what a page shows, for darn audit. Nothing here runs in an ordinary run.

import { isMarkedRow, peersOf } from './context';
import { childNodesOf, closest, parentOf, styleOf } from './dom';
import { KINDS } from './roles';
import { writtenText } from './text';
import { drawn, isSeen, roots } from './visible';
import { clip } from './words';

let watcher: MutationObserver | null = null;
let altered = 0;

/** The next digit or letter, so that an altered text keeps its shape. */
function next(char: string): string {
  if (/\d/.test(char)) return String((Number(char) + 1) % 10);
  return /[xX]/.test(char) ? 'y' : 'x';
}

/** Changes the last digit of a text or, if it has none, its last letter. */
const spoil = (text: string): string =>
  /\d/.test(text) ? text.replace(/\d(?=\D*$)/, next) : text.replace(/\S(?=\P{L}*$)/u, next);

const patternOf = (text: string): RegExp =>
  new RegExp(text.trim().replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/['‘’"“”]/g, '[\'‘’"“”]').replace(/\s+/g, '\\s*'), 'gi');

/** The text nodes that are read as one line with this one. */
function lineOf(node: Text): Text[] {
  const inline = (el: Element): boolean => /^(inline|contents)/.test(styleOf(el).display);
  const texts = (el: Element): Text[] =>
    childNodesOf(el).flatMap(child => (child instanceof Text ? [child] : child instanceof Element && inline(child) ? texts(child) : []));
  let block: Element | null = node.parentElement;
  while (block && inline(block) && parentOf(block)) block = parentOf(block);
  return block ? texts(block) : [node];
}

/** Alters each match in a line that one of the chosen nodes has a part in. */
function alterLine(line: Text[], pattern: RegExp, chosen: Set<Text>): void {
  const owners = line.flatMap(node => Array.from({ length: node.length }, (_, at) => ({ node, at })));
  for (const found of line.map(node => node.data).join('').matchAll(pattern)) {
    const places = owners.slice(found.index, found.index + found[0].length);
    if (!places.some(place => chosen.has(place.node))) continue;
    const spoilt = spoil(found[0]);
    places.forEach(({ node, at }, i) => {
      if (i < spoilt.length && spoilt[i] !== found[0][i]) node.replaceData(at, 1, spoilt[i]);
    });
    altered++;
  }
}

function alterNodes(nodes: Text[], pattern: RegExp): void {
  const chosen = new Set(nodes.filter(node => node.isConnected && node.data.trim() && !node.parentElement?.matches('script, style')));
  const done = new Set<Text>();
  for (const node of chosen) {
    if (done.has(node)) continue;
    const line = lineOf(node);
    line.forEach(one => done.add(one));
    alterLine(line, pattern, chosen);
  }
}

const textsIn = (node: Node): Text[] => (node instanceof Text ? [node] : node instanceof Element ? childNodesOf(node).flatMap(textsIn) : []);

/** Alters a text wherever the page writes it from now on. With none, stops. */
export function alterNew({ text }: { text: string }): void {
  watcher?.disconnect();
  watcher = null;
  altered = 0;
  if (!text.trim()) return;
  const pattern = patternOf(text);
  watcher = new MutationObserver((records, self) => {
    alterNodes(records.flatMap(record => (record.type === 'characterData' ? [record.target] : [...record.addedNodes])).flatMap(textsIn), pattern);
    self.takeRecords();
  });
  for (const root of roots()) watcher.observe(root, { subtree: true, childList: true, characterData: true });
}

/** Alters a text wherever the page shows it, unless it has just been altered where it was new. Returns in how many places. */
export function alterShown({ text, everywhere }: { text: string; everywhere: boolean }): number {
  if (altered && !everywhere) return altered;
  const [pattern, before] = [patternOf(text), altered];
  alterNew({ text });
  altered = before;
  alterNodes(textsIn(document.documentElement), pattern);
  for (const field of drawn().filter(el => el.matches('input, textarea')) as HTMLInputElement[]) {
    if (field.type === 'file' || field.value.search(pattern) < 0) continue;
    field.value = field.value.replace(pattern, spoil);
    altered++;
  }
  watcher?.takeRecords();
  return altered;
}

const isEntry = (el: Element): boolean =>
  KINDS.row(el) ? !closest(el, 'thead, tfoot') && !!el.querySelector('td, [role=cell], [role=gridcell]') : isMarkedRow(el) || (KINDS.item(el) && peersOf(el).length > 0);

const isNotContent = (el: Element): boolean =>
  !!closest(el, 'select, [role=menu], [role=tablist], [role=listbox]') || [KINDS.nav, KINDS.header, KINDS.footer, KINDS.message].some(is => within(el, is));

const within = (el: Element | null, is: (el: Element) => boolean): boolean => !!el && (is(el) || within(parentOf(el), is));

/** The entries of each list or table, leaving out menus and navigation. */
function entriesByList(): Element[][] {
  const byParent = new Map<Element | null, Element[]>();
  for (const el of drawn().filter(el => isEntry(el) && isSeen(el) && writtenText(el).trim() && !isNotContent(el))) {
    byParent.set(parentOf(el), [...(byParent.get(parentOf(el)) ?? []), el]);
  }
  return [...byParent.values()];
}

/** The text of each entry of each list. */
export const lists = (): string[][] => entriesByList().map(entries => entries.slice(0, 200).map(el => clip(writtenText(el), 300)));

/** Hides the entries of one of those lists. Removing them would upset the scripts that own them. */
export function emptyList({ index }: { index: number }): number {
  const entries = entriesByList()[index] ?? [];
  for (const el of entries) (el as HTMLElement).style.setProperty('display', 'none', 'important');
  return entries.length;
}
