// Evaluating locators.

import { evaluateDialect } from './dialect';
import { element, held, shadowOf } from './dom';
import type { Hop, Locator } from './types';
import { roots } from './visible';

export type Root = Document | ShadowRoot;

/** Text content as XPath's normalize-space() gives it. */
export function normalSpace(node: Node): string {
  return (node.textContent ?? '').replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
}

/** A text as an XPath literal. XPath has no escapes, so one with both kinds of quotation mark needs concat(). */
export function xpathText(text: string): string {
  if (!text.includes("'")) return `'${text}'`;
  return text.includes('"') ? `concat('${text.replaceAll("'", `', "'", '`)}')` : `"${text}"`;
}

const quote = (by: string, text: string): string => (by === 'css' ? `"${CSS.escape(text)}"` : xpathText(text));

export function evaluate({ by, value, args, text }: Locator, root: Root): Element[] {
  if (by === 'selector') return evaluateDialect(value);
  const source = args ? value.replace(/\$(\d+)/g, (slot, n: string) => (Number(n) - 1 in args ? quote(by, args[Number(n) - 1]) : slot)) : value;
  let found: Node[];
  try {
    if (by === 'refs') found = value.split(' ').flatMap(ref => held(Number(ref)) ?? []);
    else if (by === 'css') found = [...root.querySelectorAll(source)];
    else {
      const result = document.evaluate(source, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      found = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i) as Node);
    }
  } catch {
    throw new Error(`darn: invalid selector ${by}=${source}`);
  }
  return found.filter((node): node is Element => node instanceof Element && (!text || normalSpace(node) === text));
}

/** The matches of a step's own css=… or xpath=…. CSS looks into every shadow root. ref=N is the element with that reference. */
export function evaluateSelector(selector: string): Element[] {
  const value = selector.slice(selector.indexOf('=') + 1);
  if (selector.startsWith('ref=')) return [element(Number(value))];
  if (selector.startsWith('selector=')) return evaluateDialect(value);
  return selector.startsWith('xpath=') ? evaluate({ by: 'xpath', value }, document) : roots().flatMap(root => evaluate({ by: 'css', value }, root));
}

export type Arrival = { root: Root } | { frame: Element; used: number } | null;

/** Follows hops as far as this document goes: to their end, or to a frame. */
export function follow(via: Hop[]): Arrival {
  let root: Root = document;
  for (const [i, hop] of via.entries()) {
    const host: Element | undefined = evaluate({ by: 'css', value: hop.css }, root)[hop.index ?? 0];
    if (host && hop.into === 'frame') return { frame: host, used: i + 1 };
    const shadow: ShadowRoot | null = host ? shadowOf(host) : null;
    if (!shadow) return null;
    root = shadow;
  }
  return { root };
}
