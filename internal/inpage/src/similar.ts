// Shortlisting the elements that resemble one, before their costly traits are read.

import { attr, boxOf, closest, isFlat, memo, parentOf } from './dom';
import { givenNames } from './names';
import { isClickable, isControl, takesValue } from './roles';
import { suits } from './search';
import { isLargePage } from './skim';
import { directText, shortText } from './text';
import type { Traits, Use } from './types';
import { drawn, perhapsDrawn } from './visible';
import { fold, words } from './words';

/** How many elements before and after one are near it. */
const REACH = 500;
const MOST_NAMESAKES = 200;

/** The elements that could take the place of one with these traits. A control counts once, without its label or its inner parts. */
export function poolFor(like: Traits, use: Use, among = drawn()): Element[] {
  const usable = among.filter(el => (el !== document.body || takesValue(el)) && suits(el, use));
  if (/^(type|tick|select|value)$/.test(use)) return usable;
  const outside = (el: Element): boolean => !closest(parentOf(el), isControl) || el.localName === like.tag || fold(directText(el)) === fold(like.name ?? '-');
  if (/^(read|area)$/.test(use)) return usable.filter(el => el.localName === like.tag || el.hasAttributes() || directText(el) !== '');
  const plain = !/^(a|button|input|select|textarea|summary)$/.test(like.tag);
  const isLabel = (el: Element): boolean => el instanceof HTMLLabelElement && el.control !== null;
  return usable.filter(el => isControl(el) || (!isLabel(el) && outside(el) && (isClickable(el) || (plain && (directText(el) !== '' || el.localName === like.tag)))));
}

/**
 * The elements among which to seek an element's look-alikes. On a very large page, only those near it and those with
 * the same tag that have its text in theirs.
 */
export const surroundings = memo((el: Element): Element[] => {
  if (!isLargePage() || !isFlat()) return drawn();
  const all = perhapsDrawn('*');
  const [at, text] = [all.indexOf(el), el.textContent ?? ''];
  const namesakes = new Set([...document.getElementsByTagName(el.localName)].filter(other => other.textContent?.includes(text)).slice(0, MOST_NAMESAKES));
  return all.filter((other, i) => Math.abs(i - at) < REACH || namesakes.has(other));
});

/** The most alike of a pool, by what is cheap to read. */
export function mostAlike(like: Traits, pool: Element[], most: number): Element[] {
  if (pool.length <= most) return pool;
  const wanted = new Set(words(`${like.name ?? ''} ${like.text ?? ''}`));
  const [x, y] = like.box ?? [0, 0];
  const likeness = (el: Element): number => {
    const said = words(`${takesValue(el) ? (givenNames(el)[0] ?? attr(el, 'placeholder')) : shortText(el)} ${attr(el, 'aria-label')}`);
    const shared = said.filter(word => wanted.has(word)).length / Math.max(said.length, wanted.size, 1);
    const same = (name: string, value: string | undefined): number => Number(!!value && attr(el, name) === value);
    const box = boxOf(el);
    const away = Math.hypot(box.x + scrollX - x, box.y + scrollY - y);
    return 8 * shared + 6 * same('id', like.id) + 4 * same('name', like.field) + 4 * Number(!!like.href && attr(el, 'href').endsWith(like.href))
      + Number(el.localName === like.tag) + Number(like.classes?.some(name => el.classList.contains(name)) ?? false) + 3 / (1 + away / 100);
  };
  return pool.map(el => ({ el, score: likeness(el) })).sort((a, b) => b.score - a.score).slice(0, most).map(({ el }) => el);
}
