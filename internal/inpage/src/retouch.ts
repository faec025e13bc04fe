// Mending a broken selector by changing one part of it, such as ".btn-save" to ".save-btn". The rest stays as its
// author wrote it, including any parts that a template fills in.

import { attr, lineage } from './dom';
import { looksGenerated } from './locators';
import type { Selector } from './selectors';

const MOST_ANCESTORS = 8;

interface Substitution {
  /** Finds a part of a selector that may have stopped being true. Its first group is kept. */
  part: RegExp;
  /** What an element or one of its ancestors could put there. */
  fits: (el: Element) => string[];
}

const steady = (names: string[]): string[] => names.filter(name => /^[A-Za-z][\w-]*$/.test(name) && !looksGenerated(name));
const classes = (el: Element): string[] => steady([...el.classList]);
const id = (el: Element): string[] => steady([attr(el, 'id')]);
const tag = (el: Element): string[] => [el.localName];

const SUBSTITUTIONS: Record<string, Substitution[]> = {
  'css selector': [
    { part: /(\.)[A-Za-z][\w-]*/g, fits: classes },
    { part: /(#)[A-Za-z][\w-]*/g, fits: id },
    { part: /(^|[ >])[a-z][a-z1-6]*(?=[.#[:]|$| )/g, fits: tag },
    { part: /()\s*>\s*/g, fits: () => [' '] },
  ],
  xpath: [
    { part: /(@class\s*[=,]\s*['"] ?)[\w-]+/g, fits: classes },
    { part: /(@id\s*=\s*['"])[\w-]+/g, fits: id },
    { part: /(\/|::)[a-z][a-z1-6]*(?=[[/]|$)/g, fits: tag },
    { part: /([^/])\/(?=[a-z][a-z1-6]*([[/]|$))/g, fits: () => ['//'] },
  ],
};

/** Proposes changes of one class, id or tag, or of one child to a descendant. The caller tries them. */
export function* retouched({ using, value }: Selector, el: Element): Generator<Selector> {
  const around = lineage(el).slice(0, MOST_ANCESTORS);
  for (const { part, fits } of SUBSTITUTIONS[using] ?? []) {
    for (const found of value.matchAll(part)) {
      const [before, after] = [value.slice(0, found.index) + found[1], value.slice(found.index + found[0].length)];
      for (const now of new Set(around.flatMap(fits))) yield { using, value: before + now + after };
    }
  }
}
