// Writing locators, steadiest first, each proved unique in the live page.

import { isMarkedRow, peersOf, rowKey } from './context';
import { attr, commonAncestor, lineage, rootOf } from './dom';
import { valueOf } from './fields';
import { holdsId, plainName as asName, withoutCounter } from './labels';
import { evaluate, normalSpace } from './locate';
import { labelBeside, labelsOf, nameOf } from './names';
import { isControl, takesValue, testIdAttribute } from './roles';
import { placeOf } from './traits';
import type { Hit, Hop, Locator } from './types';
import { isFileInput, isSeen, isToggle } from './visible';
import { codeWords, holds } from './words';

const STATE_WORDS = /^(active|selected|focus(ed)?|hover(ed)?|open(ed)?|closed|show(n|ing)?|visible|hidden|disabled|checked|current|dirty|touched|pristine|untouched|valid|invalid|loading|expanded|collapsed|completed|editing|odd|even|mod|is|has|ng)$/;

/** Whether a tool made up an id or class, so that the next build will change it. */
export function looksGenerated(name: string): boolean {
  if (/^(css|sc|jss|jsx|svelte|emotion|ember|mui|radix|headlessui|react-aria|ext-gen|yui|gwt-uid)[-_:\d]|^[:«_]|[:«»]$|__[\w-]{5}$/.test(name)) return true;
  if (/\d{2}|\d[a-z]|^.{1,2}\d|[-_]\d/i.test(name) || name.length > 60) return true;
  return name.split(/[-_]/).some(part => /[bcdfghjklmnpqrstvwxz]{6}/i.test(part) || (part.length <= 10 && (part.match(/[a-z][A-Z]/g)?.length ?? 0) >= 3));
}

/** A selector in pieces, so that literals stay apart from syntax until Go has quoted them. */
type Piece = string | { literal: string };
type Pieces = Piece[];

function build(by: 'css' | 'xpath', pieces: Pieces, text?: string): Locator {
  const args: string[] = [];
  const value = pieces.map(piece => (typeof piece === 'string' ? piece : '$' + args.push(piece.literal))).join('');
  return { by, value, args: args.length ? args : undefined, text };
}

/** One feature that may identify an element, such as its id or its text, as CSS and XPath where each can express it. */
interface Mark {
  css?: Pieces;
  xpath?: Pieces;
  text?: string;
}

const plainName = (name: string): boolean => /^[A-Za-z][\w-]*$/.test(name);
const cssTag = (el: Element): string => CSS.escape(el.localName);
const xTag = (el: Element): string => (el instanceof HTMLElement && plainName(el.localName) ? el.localName : '*');

function byAttributes(el: Element, ...names: string[]): Mark[] {
  if (names.some(name => !name || !attr(el, name) || attr(el, name).length > 100)) return [];
  return [{
    css: [cssTag(el), ...names.flatMap(name => [`[${name}=`, { literal: attr(el, name) }, ']'])],
    xpath: [xTag(el), ...names.flatMap(name => [`[@${name}=`, { literal: attr(el, name) }, ']'])],
  }];
}

export function steadyClasses(el: Element): string[] {
  const steady = (name: string): boolean => plainName(name) && !looksGenerated(name) && !codeWords(name).some(word => STATE_WORDS.test(word));
  return [...el.classList].filter(steady).slice(0, 5);
}

function identityMarks(el: Element): Mark[] {
  const marks: Mark[] = [];
  const testId = testIdAttribute(el);
  if (testId && !/\d{2}|[-_]\d/.test(attr(el, testId))) {
    marks.push({ css: [`[${testId}=`, { literal: attr(el, testId) }, ']'], xpath: [`*[@${testId}=`, { literal: attr(el, testId) }, ']'] });
  }
  const id = attr(el, 'id');
  if (id && !looksGenerated(id)) marks.push({ css: plainName(id) ? ['#' + id] : ['[id=', { literal: id }, ']'], xpath: ['*[@id=', { literal: id }, ']'] });
  if (!looksGenerated(attr(el, 'name'))) marks.push(...byAttributes(el, 'name'), ...(isToggle(el) || el.localName === 'button' ? byAttributes(el, 'name', 'value') : []));
  return marks;
}

function textIs(el: Element): Pieces | null {
  const text = normalSpace(el);
  if (text && text.length <= 80) return ['[normalize-space()=', { literal: text }, ']'];
  const own = [...el.childNodes].find(node => node instanceof Text && normalSpace(node).trim());
  return own && normalSpace(own).length <= 80 ? ['[text()[normalize-space()=', { literal: normalSpace(own) }, ']]'] : null;
}

/** An XPath test for a label, which ignores the control and its options inside. */
function ownTextIs(el: Element): Pieces | null {
  const own = [...el.childNodes].find(node => node instanceof Text && /\p{L}/u.test(node.data));
  const mixed = own && normalSpace(own) !== normalSpace(el) && normalSpace(own).length <= 80;
  return mixed ? ['[text()[normalize-space()=', { literal: normalSpace(own) }, ']]'] : textIs(el);
}

function wordingMarks(el: Element, reads: boolean): Mark[] {
  const marks = [...byAttributes(el, 'aria-label'), ...byAttributes(el, 'placeholder'), ...byAttributes(el, 'alt')];
  if (reads) return takesValue(el) || normalSpace(el) ? marks : [];
  if (el.matches('input[type=submit], input[type=button], input[type=reset]')) marks.push(...byAttributes(el, 'value'));
  // The count in "Inbox (2)" is no part of the name.
  const uncounted = /^([^\d(]+?) ?\(\d{1,3}\+?\)$/.exec(normalSpace(el))?.[1];
  if (uncounted && !takesValue(el) && el.getRootNode() === document) marks.push({ xpath: [xTag(el), "[normalize-space(substring-before(., '('))=", { literal: uncounted }, ']'] });
  // Nor is the id in "View order A-1001". If the step spells that id out, identity.ts still checks it.
  const lead = /^(\D+ )\S*\d/.exec(normalSpace(el))?.[1];
  if (lead && !takesValue(el) && el.getRootNode() === document && holdsId(normalSpace(el))) {
    marks.push({ xpath: [xTag(el), '[starts-with(normalize-space(), ', { literal: lead }, ')]'] });
  }
  const test = takesValue(el) ? null : (/\d/.test(normalSpace(el)) ? ownTextIs(el) : textIs(el));
  if (test) marks.push({ xpath: [xTag(el), ...test], css: el.getRootNode() === document ? undefined : [cssTag(el)], text: normalSpace(el) });
  marks.push(...byAttributes(el, 'title'));
  if (!/^(#?$|javascript:|https?:|\/\/)|\?/.test(attr(el, 'href'))) marks.push(...byAttributes(el, 'href'));
  return marks;
}

function shapeMarks(el: Element): Mark[] {
  const classes = steadyClasses(el).map(name => ({
    css: [`${cssTag(el)}.${name}`],
    xpath: [`${xTag(el)}[contains(concat(' ', normalize-space(@class), ' '), ' ${name} ')]`],
  }));
  return [...(isControl(el) ? byAttributes(el, 'type') : []), ...byAttributes(el, 'role'), ...classes, { css: [cssTag(el)], xpath: [xTag(el)] }];
}

function* standalone(marks: Mark[]): Generator<Locator> {
  for (const mark of marks) {
    if (mark.css) yield build('css', mark.css, mark.text);
    else if (mark.xpath) yield build('xpath', ['//', ...mark.xpath]);
  }
}

function stepsDown(from: Element, el: Element): string {
  const chain = lineage(el);
  return chain.slice(0, chain.indexOf(from)).reverse().map(at => `/${xTag(at)}[${xTag(at) === '*' ? [...(at.parentElement?.children ?? [])].indexOf(at) + 1 : placeOf(at)}]`).join('');
}

/** XPaths that start at an anchor's text, go up to the ancestor that it shares with the element, and down to the element. */
function* anchored(anchor: Element | null | undefined, el: Element, marks: Mark[]): Generator<Locator> {
  const test = anchor && ownTextIs(anchor);
  if (!anchor || !test || rootOf(anchor) !== document) return;
  const common = commonAncestor(anchor, el);
  const above = lineage(anchor);
  const nth = above.slice(1, above.indexOf(common) + 1).filter(at => xTag(common) === '*' || at.localName === common.localName).length;
  const start: Pieces = [`//${xTag(anchor)}`, ...test];
  const shared = common === anchor ? start : [...start, `/ancestor::${xTag(common)}[${nth}]`];
  if (common === el) {
    yield build('xpath', shared);
    return;
  }
  if (anchor.nextElementSibling === el) yield build('xpath', [...start, `/following-sibling::${xTag(el)}[1]`]);
  for (const { xpath } of marks) if (xpath) yield build('xpath', [...shared, '//', ...xpath]);
  for (const { xpath } of marks) if (xpath) yield build('xpath', [...start, '/following::', ...xpath, '[1]']);
  yield build('xpath', [...shared, stepsDown(common, el)]);
}

function* labelled(el: Element, label: Element | undefined): Generator<Locator> {
  const given = labelsOf(el)[0];
  // The text beside a select may be a widget that shows its current choice, which is no label.
  if (rootOf(el) !== document || (!given && el instanceof HTMLSelectElement && el.value && nameOf(el) === valueOf(el))) return;
  const test = given && ownTextIs(given);
  if (test && given instanceof HTMLLabelElement && given.htmlFor) yield build('xpath', [`//${xTag(el)}[@id=//label`, ...test, '/@for]']);
  const beside = labelBeside(el)?.node;
  if (beside instanceof Text) yield build('xpath', ['//text()[normalize-space()=', { literal: normalSpace(beside) }, `]/following::${xTag(el)}[1]`]);
  const lead = label === el && labelsOf(el).length === 0 ? /^\p{L}[\p{L} ]*:?/u.exec(normalSpace(el)) : null;
  if (lead) yield build('xpath', [`//${xTag(el)}[starts-with(normalize-space(), `, { literal: lead[0].trim() }, ')]']);
  else yield* anchored(given ?? (beside instanceof Element ? beside : label === el ? null : label), el, shapeMarks(el).reverse());
}

function ancestors(el: Element): Element[] {
  const chain: Element[] = [];
  for (let at = el.parentElement; at && at !== document.body; at = at.parentElement) chain.push(at);
  return chain;
}

function* insideAncestor(el: Element, marks: Mark[]): Generator<Locator> {
  const outers = [
    ...ancestors(el).flatMap(at => identityMarks(at).slice(0, 1)).slice(0, 3),
    ...ancestors(el).filter(at => at.matches('header, footer, nav, main, aside, dialog, form, [role]')).flatMap(at => [...byAttributes(at, 'aria-label'), ...byAttributes(at, 'role'), ...shapeMarks(at).slice(-1)]).slice(0, 4),
    ...ancestors(el).flatMap(at => shapeMarks(at).slice(0, -1).slice(-2)).slice(0, 6),
  ];
  for (const outer of outers) {
    yield* standalone(marks.map(mark => ({
      css: mark.css && outer.css && [...outer.css, ' ', ...mark.css],
      xpath: mark.xpath && outer.xpath && [...outer.xpath, '//', ...mark.xpath],
      text: mark.text,
    })));
  }
}

export function cssPath(el: Element): string {
  const id = attr(el, 'id');
  if (plainName(id) && !looksGenerated(id) && rootOf(el).querySelectorAll('#' + id).length === 1) return '#' + id;
  if (el === document.body) return 'body';
  const step = `${cssTag(el)}:nth-of-type(${placeOf(el)})`;
  return el.parentElement ? `${cssPath(el.parentElement)} > ${step}` : rootOf(el) === document ? step : `:host > ${step}`;
}

/** For "the second" or "the last": the row or card that is the second among its neighbours, and the element in that. */
function* inNthRow(el: Element, marks: Mark[], ordinal: number): Generator<Locator> {
  const place = ordinal < 0 ? ':last-of-type' : `:nth-of-type(${ordinal})`;
  for (const row of [el, ...ancestors(el).slice(0, 6)]) {
    const list = row.parentElement;
    if (!list || !row.matches(place) || !(isMarkedRow(row) || peersOf(row).length)) continue;
    const classed = shapeMarks(row).filter(mark => String(mark.css?.[0]).includes('.')).slice(0, 1);
    const lists = [list, ...ancestors(list).slice(0, 2)].flatMap(at => [...identityMarks(at), ...shapeMarks(at).slice(0, -1)].slice(0, 1));
    const rows = [...classed.map(mark => mark.css ?? []), ...lists.map(mark => [...(mark.css ?? []), list.localName === 'tbody' ? ' tbody ' : ' ', cssTag(row)]), ...(list.localName === 'tbody' ? [['tbody tr']] : [])];
    for (const css of rows) {
      const own = [...css, place];
      yield* standalone(row === el ? [{ css: own }] : marks.map(mark => ({ css: mark.css && [...own, ' ', ...mark.css] })));
    }
  }
}

/** XPaths of the form (//a)[2]. If ordinal is given, only those whose index is that ordinal. */
function* counted(el: Element, marks: Mark[], last: boolean, ordinal?: number): Generator<Locator> {
  if (rootOf(el) !== document) return;
  for (const { xpath } of marks) {
    const all = xpath ? evaluate(build('xpath', ['//', ...xpath]), document) : [];
    const place = last && all.at(-1) === el ? -1 : all.indexOf(el) + 1;
    if (xpath && place && place === (ordinal ?? place)) yield build('xpath', ['(//', ...xpath, `)[${place < 0 ? 'last()' : place}]`]);
  }
}

/** Whether a mark contains a count that is not in the step's words, such as the "2" on a cart. That will change between runs. */
function holdsCount({ css, xpath }: Mark, said: string): boolean {
  return (xpath ?? css ?? []).some(piece => {
    const text = typeof piece === 'string' ? '' : asName(piece.literal);
    return (/^\d+\+?$/.test(text) || withoutCounter(text) !== text) && !!text.match(/\d+/g)?.some(number => !holds(said, number));
  });
}

export interface Wishes {
  /** The element is read, so its text must not find it. */
  reads: boolean;
  ordinal: number;
  /** The step names it with a variable, so locators that use its name must come first. */
  variable: boolean;
  /** The step's words for it. */
  said: string;
}

function* proposals({ el, anchor, label }: Hit, { reads, ordinal, variable, said }: Wishes): Generator<Locator> {
  const [identity, worded, shape] = [identityMarks(el), wordingMarks(el, reads), shapeMarks(el)];
  const wording = worded.filter(mark => !holdsCount(mark, said));
  const inRow = [...wording, ...identity, ...shape];
  if (ordinal) {
    yield* counted(el, [...identity, ...shape.slice(0, -1)], ordinal < 0, ordinal);
    yield* inNthRow(el, [...identity, ...shape], ordinal);
    yield* counted(el, [...identity, ...shape], ordinal < 0);
  }
  yield* anchored(anchor, el, inRow);
  if (variable) yield* standalone(wording);
  yield* standalone(identity);
  yield* labelled(el, label);
  yield* standalone(wording);
  yield* insideAncestor(el, [...identity, ...wording]);
  if (!reads) yield* anchored(rowKey(el), el, inRow);
  yield* standalone(shape.slice(0, /^(h1|table|dialog|form|main|nav|header|footer|textarea|select)$/.test(el.localName) ? undefined : -1));
  yield* insideAncestor(el, shape);
  yield* standalone(worded);
}

function seenMatches(locator: Locator, el: Element): Element[] {
  const root = rootOf(el);
  if (locator.by === 'xpath' && root !== document) return [];
  return evaluate(locator, root).filter(other => other === el || isSeen(other) || isFileInput(other));
}

export function findsOnly(locator: Locator, el: Element): boolean {
  const matches = seenMatches(locator, el);
  return matches.length === 1 && matches[0] === el;
}

/** On a very large page each trial is slow, and one good locator is enough. */
const BUDGET_MS = 150;

export function locatorsFor(hit: Hit, wishes: Wishes): Locator[] {
  const found = new Map<string, Locator>();
  const started = performance.now();
  for (const locator of proposals(hit, wishes)) {
    if (findsOnly(locator, hit.el)) found.set(JSON.stringify(locator), locator);
    if (found.size === 2 || (found.size && performance.now() - started > BUDGET_MS)) break;
  }
  return [...found.values()];
}

export function hopTo(host: Element, into: Hop['into']): Hop {
  const id = attr(host, 'id');
  const tag = cssTag(host);
  const named = ['name', 'title'].filter(name => /^[\p{L} _-]+$/u.test(attr(host, name))).map(name => `${tag}[${name}='${attr(host, name)}']`);
  const choices = [...(plainName(id) && !looksGenerated(id) ? ['#' + id] : []), ...named, ...(tag.includes('-') ? [tag] : []), ...steadyClasses(host).map(name => `${tag}.${name}`)];
  const css = choices.find(choice => rootOf(host).querySelectorAll(choice).length === 1) ?? tag;
  return { into, css, index: [...rootOf(host).querySelectorAll(css)].indexOf(host) };
}

/** The shadow hosts between the document and an element. */
export function viaOf(el: Element): Hop[] {
  const root = rootOf(el);
  return root instanceof ShadowRoot ? [...viaOf(root.host), hopTo(root.host, root.mode === 'open' ? 'shadow' : 'closed-shadow')] : [];
}
