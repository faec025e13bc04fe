// A short cut on very large pages. Nearly all of such a page is the rows of a long list or table, and reading their
// styles takes seconds. So darn first looks at the page without the rows that do not mention what the step says.
// If that does not give a sure answer, it reads the whole page.

import { childNodesOf, isAbridged, once, shadowOf, withChildren } from './dom';
import { fold, words } from './words';

/** A page with this many elements is very large. */
const LARGE = 4000;
/** An element with this many children is a long list. */
const LONG_LIST = 200;
/** The rows at each end of a list are always read, so that a control which every row has is still seen to repeat. */
const END_ROWS = 12;

export const isLargePage = (): boolean => document.getElementsByTagName('*').length >= LARGE;

/** Markup does not show what is in a shadow root, so a list that has one is read whole. */
const longLists = once((): Element[] => [...document.querySelectorAll(`body :nth-child(${LONG_LIST})`)]
  .flatMap(row => row.parentElement ?? [])
  .filter(list => !shadowOf(list) && !Array.prototype.some.call(list.getElementsByTagName('*'), shadowOf)));

/** Whether a row's markup has all the words of one of the texts, in its content or in an attribute. */
function mentions(row: Element, texts: string[][]): boolean {
  const markup = fold(row.outerHTML + row.textContent);
  return texts.some(all => all.every(word => markup.includes(word)));
}

/** The children of a list, without the rows that are built like both of their neighbours and say nothing of the texts. */
function abridge(list: Element, texts: string[][]): Node[] {
  const rows = [...list.children];
  const mentioning = rows.map(row => mentions(row, texts));
  const isOrdinary = (row: Element, i: number): boolean => i >= END_ROWS && i < rows.length - END_ROWS
    && [i - 1, i, i + 1].every(at => !mentioning[at] && rows[at].localName === row.localName && !rows[at].matches('dialog, [role=dialog], [role=alertdialog]'));
  const skipped = new Set<Node>(rows.filter(isOrdinary));
  return childNodesOf(list).filter(node => !skipped.has(node));
}

/**
 * On a very large page, calls look with the long lists cut down to the rows that mention one of the texts, and returns its result.
 * look is given those lists, and returns undefined unless it is sure. On any other page look is not called.
 */
export function skim<T>(texts: string[], look: (lists: Element[]) => T | undefined): T | undefined {
  if (isAbridged() || !texts.length || !isLargePage()) return undefined;
  const wanted = texts.map(text => words(fold(text)));
  const kept = new Map(longLists().map(list => [list, abridge(list, wanted)]));
  const skips = [...kept].some(([list, nodes]) => nodes.length < list.childNodes.length);
  return skips ? withChildren(kept, () => look([...kept.keys()])) : undefined;
}
