// A deed is one thing that a person did while darn was recording, such as a click. Its Go twin is inpage.Deed.

import { adopt, closest } from '../dom';
import { cssPath } from '../locators';
import { targetsOf } from '../naming';
import { isControl } from '../roles';
import { search } from '../search';
import { directText } from '../text';
import type { Target, Use } from '../types';
import { drawnIn, isSeen } from '../visible';

/** An element, with the words that found it alone just before it was used. */
export interface Named {
  ref: number;
  targets: Target[];
  /** The last resort, for when no words do. */
  path: string;
}

export interface Deed {
  /** A later deed with the same id replaces this one. */
  id: number;
  verb: string;
  subject?: Named;
  to?: Named;
  value?: string;
  check?: { of: string; op: string; not?: boolean };
  /** It may have been a stray one, and counts only if it is told again without this. */
  doubtful?: boolean;
  /** The earlier deeds that this one makes needless, such as the click that opened a dropdown. */
  replaces?: number[];
  /** The value is a further one, such as a second tag, rather than a correction of the one before. */
  apart?: boolean;
  secret?: boolean;
  login?: 'username' | 'password' | 'submit';
  files?: { name: string; data?: string }[];
}

/**
 * How many targets to offer Go: one, and a spare in case the grammar would read the first differently. A page with
 * frames needs more, since a name may also match in another frame.
 */
const TARGETS = 2;
const TARGETS_BESIDE_FRAMES = 6;

// A random start keeps the ids of different documents apart.
let lastID = Math.floor(Math.random() * 1e9) * 1e6;

export const newDeed = (verb: string, more: Partial<Deed> = {}): Deed => ({ id: ++lastID, verb, ...more });

/** Passes a deed to the function that the browser has put here for it. */
export function tell(deed: Deed): Deed {
  (Reflect.get(globalThis, 'darnHears') as (text: string) => void)(JSON.stringify(deed));
  return deed;
}

export function name(el: Element, use: Use): Named {
  // Go may write the name in quotation marks, and by then the page has changed. So test now that it matches that way
  // too.
  const holdsQuoted = (target: Target): boolean => {
    const hits = target.name && !target.quoted ? search({ target: { ...target, quoted: true }, use }) : [{ el }];
    return hits.length === 1 && hits[0].el === el;
  };
  return { ref: adopt(el), targets: targetsOf(el, use, [], false, window.length ? TARGETS_BESIDE_FRAMES : TARGETS, holdsQuoted), path: cssPath(el) };
}

/** Of elements that would do equally well, names the first that has words of its own, or else the first that can be counted. */
export function nameAny(all: (Element | null | undefined)[], use: Use): Named {
  const tried: Named[] = [];
  for (const el of new Set(all)) {
    if (!el) continue;
    const named = name(el, use);
    if (named.targets.some(target => !target.ordinal)) return named;
    tried.push(named);
  }
  return tried.find(named => named.targets.length) ?? tried[0];
}

export const hasWords = (el: Element): boolean => /[\p{L}\p{N}]/u.test(directText(el));

/** The first text in a row or a card that is not on one of its buttons. */
export const titleIn = (el: Element): Element | undefined =>
  drawnIn(el).find(inner => hasWords(inner) && isSeen(inner) && !closest(inner, at => at !== el && isControl(at) && at.localName !== 'a' && el.contains(at)));
