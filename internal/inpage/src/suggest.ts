// Locators for a person's own Selenium code: steadiest and plainest first, each proved to
// find one element and no other, hidden or not, from the context that the code searches.

import { attr } from './dom';
import { listsLedBy } from './lists';
import { normalSpace, xpathText } from './locate';
import { cssPath, locatorsFor, looksGenerated } from './locators';
import { retouched } from './retouch';
import { takesValue, testIdAttribute } from './roles';
import { type Context, cssText, type Selector, select } from './selectors';
import { placeOf } from './traits';
import { Fit, type Locator } from './types';

const MOST = 16;

export interface Wants {
  /** The suite reads the element, so its text must not find it. */
  reads: boolean;
  /** Words in the old locator that the test relies on, such as "success" in .alert-success. The new locator must keep them. */
  keep: string[];
  /** The old locator is also used for a list. Selectors for a list that starts with this element are then offered too, last. */
  many?: boolean;
  old: Selector;
}

const css = (value: string): Selector => ({ using: 'css selector', value });

function bound({ by, value, args }: Locator, context: Context): Selector {
  const source = value.replace(/\$(\d+)/g, (whole, n: string) => (args ? (by === 'css' ? cssText(args[Number(n) - 1]) : xpathText(args[Number(n) - 1])) : whole));
  return by === 'css' ? css(source) : { using: 'xpath', value: context instanceof Element ? source.replace(/^(\(?)\/\//, '$1.//') : source };
}

function pathFrom(context: Element, el: Element): string {
  return el === context || !el.parentElement ? ':scope' : `${pathFrom(context, el.parentElement)} > ${CSS.escape(el.localName)}:nth-of-type(${placeOf(el)})`;
}

function* proposals(el: Element, context: Context, { reads, keep, old }: Wants): Generator<Selector> {
  const tag = CSS.escape(el.localName);
  const steady = (name: string): boolean => !!name && attr(el, name) !== '' && !looksGenerated(attr(el, name));
  const withAttribute = (name: string): string => `[${name}=${cssText(attr(el, name))}]`;
  const anywhere = context instanceof Element ? './/' : '//';
  if (testIdAttribute(el) && !/\d{2}|[-_]\d/.test(attr(el, testIdAttribute(el)))) yield css(withAttribute(testIdAttribute(el)));
  if (steady('id')) yield { using: 'id', value: attr(el, 'id') };
  if (steady('name')) yield { using: 'name', value: attr(el, 'name') };
  yield* retouched(old, el);
  // Drivers compare link text as it is displayed, so one that a style recases would not last.
  const text = normalSpace(el);
  const worded = !reads && !takesValue(el) && text !== '' && text.length <= 80;
  if (worded && el instanceof HTMLAnchorElement && el.innerText.trim() === text) yield { using: 'link text', value: text };
  const recorded = locatorsFor({ el, fit: Fit.Exact, score: 0 }, { reads, ordinal: 0, variable: false, said: '' }).filter(({ by, text }) => by === 'xpath' || !text);
  if (!(context instanceof Element)) yield* recorded.map(locator => bound(locator, context));
  for (const name of ['aria-label', 'placeholder', 'alt', 'title']) if (attr(el, name) && !reads) yield css(tag + withAttribute(name));
  if (el.matches('input[type=submit], input[type=button]') && attr(el, 'value')) yield css(tag + withAttribute('value'));
  if (worded) yield { using: 'xpath', value: `${anywhere}${el.localName}[normalize-space()=${xpathText(text)}]` };
  for (const kept of keep) yield { using: 'xpath', value: `${anywhere}${el.localName}[contains(normalize-space(), ${xpathText(kept)})]` };
  const classes = (of: Element): string[] => [...of.classList].filter(name => !looksGenerated(name)).map(name => '.' + CSS.escape(name));
  const own = classes(el).filter(name => keep.length > 0 || !/active|selected|focus|hover|open|show|current/.test(name));
  yield* own.map(name => css(tag + name));
  for (const name of el.classList) if (own.includes('.' + CSS.escape(name))) yield { using: 'class name', value: name };
  if (keep.length > 0 && el.parentElement) yield* classes(el.parentElement).map(name => css(`${name} > ${tag}`));
  if (context instanceof Element) {
    if (attr(el, 'type')) yield css(tag + withAttribute('type'));
    yield css(tag);
    yield* recorded.map(locator => bound(locator, context));
  }
  yield css(context instanceof Element ? pathFrom(context, el) : cssPath(el));
}

function findsOnly(selector: Selector, el: Element, context: Context): boolean {
  try {
    const all = context instanceof ShadowRoot && selector.using === 'xpath' ? [] : select(context, selector);
    return all.length === 1 && all[0] === el;
  } catch {
    return false;
  }
}

export function suggest(el: Element, context: Context, wants: Wants): Selector[] {
  const found = new Map<string, Selector>();
  const keeps = (selector: Selector): boolean => wants.keep.every(word => selector.value.toLowerCase().includes(word.toLowerCase()));
  for (const selector of proposals(el, context, wants)) {
    if (keeps(selector) && findsOnly(selector, el, context)) found.set(selector.using + selector.value, selector);
  }
  return [...[...found.values()].slice(0, MOST), ...(wants.many ? listsLedBy(el, context).filter(keeps) : [])];
}
