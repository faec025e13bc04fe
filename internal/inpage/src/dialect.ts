// Playwright's selector dialect: CSS with text pseudo-classes, text=, role=, xpath=,
// parts chained by >>, and fallbacks separated by " | ".

import { shadowOf } from './dom';
import { namesOf } from './names';
import { headingLevel, isDisabled, roleOf } from './roles';
import { isSeen } from './visible';

type Origin = Document | Element;
type Test = (el: Element) => boolean;

/** The places in a selector that are outside quotes and brackets. */
function outside(text: string): number[] {
  const places: number[] = [];
  let depth = 0;
  let quote = '';
  let part = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (!quote && !depth) {
      places.push(i);
      if (text.startsWith('>>', i) || text.startsWith(' | ', i)) part = i + 2;
      // In unquoted text, an apostrophe or bracket is only text.
      else if (/^\s*text=[^"']/.test(text.slice(part, i + 1))) continue;
    }
    if (char === '\\') i++;
    else if (quote) quote = char === quote ? '' : quote;
    else if (char === '"' || char === "'") quote = char;
    else if (char === '(' || char === '[') depth++;
    else if (char === ')' || char === ']') depth--;
  }
  if (quote || depth) throw new SyntaxError();
  return places;
}

function split(text: string, separator: string): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const at of outside(text)) {
    if (at < from || !text.startsWith(separator, at)) continue;
    parts.push(text.slice(from, at));
    from = at + separator.length;
  }
  return [...parts, text.slice(from)].map(part => part.trim());
}

const normal = (text: string): string => text.replace(/\s+/g, ' ').trim();
const QUOTED = /^(["'])(.*)\1$/s;
const unquote = (text: string): string => QUOTED.exec(text.trim())?.[2].replace(/\\(.)/g, '$1') ?? text.trim();

function childrenOf(from: Origin): Element[] {
  return [...((from instanceof Element && shadowOf(from)?.children) || []), ...from.children];
}

function descendants(from: Origin): Element[] {
  const all: Element[] = [];
  const stack = childrenOf(from).reverse();
  for (let el; (el = stack.pop()); ) {
    all.push(el);
    for (const child of childrenOf(el).reverse()) stack.push(child);
  }
  return all;
}

function above(el: Element): Element | null {
  return el.parentNode instanceof ShadowRoot ? el.parentNode.host : el.parentElement;
}

let texts = new Map<Element, string>();

/** All the text in an element, seen or not. */
function fullText(el: Element): string {
  if (/^(script|style|noscript|head)$/.test(el.localName)) return '';
  if (el instanceof HTMLInputElement && /^(submit|button|reset)$/.test(el.type)) return el.value;
  let text = texts.get(el);
  if (text === undefined) {
    const nodes = [...(shadowOf(el)?.childNodes ?? []), ...el.childNodes];
    texts.set(el, (text = nodes.map(node => (node instanceof Element ? fullText(node) : node instanceof Text ? node.data : '')).join('')));
  }
  return text;
}

const including = (part: string) => (text: string): boolean => normal(text).toLowerCase().includes(normal(part).toLowerCase());
const equal = (whole: string) => (text: string): boolean => normal(text) === normal(whole);

function patterned(written: string): ((text: string) => boolean) | null {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(written) ?? [];
  return source ? text => new RegExp(source, flags).test(normal(text)) : null;
}

/** Matches the smallest element whose text fits. */
const smallest = (fits: (text: string) => boolean): Test => el =>
  !el.closest('head') && fits(fullText(el)) && !childrenOf(el).some(child => fits(fullText(child)));

/** An element's own text nodes count too, so that an icon or badge inside does not spoil an exact text. */
const exactly = (whole: string): Test => el =>
  smallest(equal(whole))(el) || (fullText(el) !== '' && !el.closest('head') && [...el.childNodes].some(node => node instanceof Text && equal(whole)(node.data)));

const PSEUDOS: Record<string, (argument: string) => Test> = {
  'visible': () => isSeen,
  'has-text': argument => el => including(unquote(argument))(fullText(el)),
  'text': argument => smallest(including(unquote(argument))),
  'text-is': argument => exactly(unquote(argument)),
  'text-matches': argument => {
    const [source, flags] = split(argument, ',').map(unquote);
    return smallest(text => new RegExp(source, flags).test(normal(text)));
  },
  'has': argument => el => css(argument, el).length > 0,
  'is': argument => anyOf(argument),
  'not': argument => { const test = anyOf(argument); return el => !test(el); },
};

function anyOf(list: string): Test {
  const found = new Set(css(list, document));
  return el => found.has(el);
}

/** A test for one compound selector, such as li.done:has-text("Milk"). */
function compound(text: string): Test {
  const starts = outside(text).filter(at => text[at] === ':');
  const tests: Test[] = [];
  let native = text;
  for (const at of starts.reverse()) {
    const name = /^:([\w-]+)/.exec(text.slice(at))?.[1] ?? '';
    if (!Object.hasOwn(PSEUDOS, name)) continue;
    const open = at + name.length + 1;
    const end = text[open] === '(' ? (outside(text).find(place => place > open) ?? text.length) : open;
    tests.push(PSEUDOS[name](text.slice(open + 1, end - 1)));
    native = native.slice(0, at) + native.slice(end);
  }
  // This throws for what the browser cannot read, whether or not anything would match.
  document.createDocumentFragment().querySelector(native || '*');
  return el => el.matches(native || '*') && tests.every(test => test(el));
}

function siblingsBefore(el: Element): Element[] {
  const all: Element[] = [];
  for (let at = el.previousElementSibling; at; at = at.previousElementSibling) all.push(at);
  return all;
}

/** CSS whose combinators cross shadow roots, matched from the right. */
function complex(text: string, from: Origin): Test {
  const steps: { combinator: string; test: Test }[] = [];
  let [start, combinator] = [0, ' '];
  for (const at of [...outside(text).filter(place => /[\s>+~]/.test(text[place])), text.length]) {
    const piece = text.slice(start, at);
    if (piece && piece !== ':scope') steps.push({ combinator, test: compound(piece) });
    if (piece) combinator = ' ';
    if (/[>+~]/.test(text[at] ?? '')) combinator = text[at];
    start = at + 1;
  }
  if (!steps.length || combinator !== ' ') throw new SyntaxError();
  const related = (el: Element, how: string): Element[] => {
    if (how === '+' || how === '~') return siblingsBefore(el).slice(0, how === '+' ? 1 : undefined);
    const all: Element[] = [];
    for (let at = above(el); at && all.at(-1) !== from; at = how === '>' ? null : above(at)) all.push(at);
    return all;
  };
  const matches = (el: Element, i: number): boolean => {
    if (el === from || !steps[i].test(el)) return false;
    if (i === 0) return from === document || related(el, steps[0].combinator).includes(from as Element);
    return related(el, steps[i].combinator).some(other => matches(other, i - 1));
  };
  return el => matches(el, steps.length - 1);
}

function css(list: string, from: Origin): Element[] {
  const parts = split(list, ',');
  const tests = parts.map(part => complex(part, from));
  const sideways = from instanceof Element && parts.some(part => /^(:scope\s*)?[+~]/.test(part));
  return descendants((sideways && above(from)) || from).filter(el => tests.some(test => test(el)));
}

function byRole(written: string): Test {
  const starts = outside(written).filter(at => written[at] === '[');
  const tests = starts.map((at, i): Test => {
    const [, key, value = 'true', flag] = /^\[\s*([\w-]+)\s*(?:=\s*(".*"|'.*'|\/.*\/\w*|[^\]]*)\s*([is])?)?\]$/s.exec(written.slice(at, starts[i + 1]).trim()) ?? [];
    if (key === 'name') {
      const fits = patterned(value) ?? (flag === 's' ? equal(unquote(value)) : (name: string) => equal(unquote(value).toLowerCase())(name.toLowerCase()));
      return el => namesOf(el).some(name => fits(name.text));
    }
    if (key === 'level') return el => headingLevel(el) === Number(value);
    if (key === 'disabled') return el => String(isDisabled(el)) === value;
    if (!/^(checked|selected|expanded|pressed)$/.test(key ?? '')) throw new SyntaxError();
    return el => String(el.matches(`[aria-${key}=true]${key === 'checked' || key === 'selected' ? ', :checked' : ''}`)) === value;
  });
  const role = written.slice(0, starts[0]).trim();
  return el => roleOf(el) === role && isSeen(el) && tests.every(test => test(el));
}

function xpath(path: string, from: Origin): Element[] {
  const source = from !== document && path.startsWith('/') ? '.' + path : path;
  const result = document.evaluate(source, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i)).filter(node => node instanceof Element);
}

/** Applies one part of a chain to what the parts before it found. */
function advance(found: Origin[], part: string): Origin[] {
  const [, engine, body] = /^([a-z][\w-]*)\s*=(.*)$/s.exec(part) ?? ['', /^(\(*\/\/|\.\.|\.\/)/.test(part) ? 'xpath' : QUOTED.test(part) ? 'text' : 'css', part];
  const value = body.trim();
  if (part === '.' || part === ':scope') return found.map(from => (from === document ? (document.body ?? document.documentElement) : from));
  if (engine === 'nth' && /^-?\d+$/.test(value)) return found.slice(Number(value)).slice(0, 1);
  if (engine === 'visible' && /^(true|false)$/.test(value)) return found.filter(el => el instanceof Element && String(isSeen(el)) === value);
  const within = (test: Test, self = false) => (from: Origin): Element[] => [...(self && from instanceof Element ? [from] : []), ...descendants(from)].filter(test);
  let search: (from: Origin) => Element[];
  if (engine === 'css') search = from => css(value, from);
  else if (engine === 'xpath') search = from => xpath(value, from);
  else if (engine === 'text') search = within(QUOTED.test(value) ? exactly(unquote(value)) : smallest(patterned(value) ?? including(value)), true);
  else if (engine === 'role') search = within(byRole(value));
  else if (/^(id|data-test(-?id)?)$/.test(engine)) search = within(el => el.getAttribute(engine) === unquote(value));
  else throw new SyntaxError();
  // With nothing to search in, search a dummy element, so that a syntax error is still thrown.
  return [...new Set((found.length ? found : [document.createElement('p')]).flatMap(search))].filter(el => el.isConnected);
}

/** The matches of the first alternative that has any, seen or not. */
export function evaluateDialect(selector: string): Element[] {
  try {
    for (const alternative of split(selector, ' | ')) {
      const found = split(alternative, '>>').reduce<Origin[]>(advance, [document]).filter(el => el instanceof Element);
      if (found.length) return found;
    }
    return [];
  } catch {
    throw new Error(`darn: invalid selector ${selector}`);
  } finally {
    texts = new Map();
  }
}
