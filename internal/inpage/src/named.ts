// Finding the elements that have a given name: controls, rows and sections, and labelled values.

import { areaOf, isMarkedRow, peersOf, rowAround } from './context';
import { attr, boxOf, childNodesOf, closest, contains, lineage, parentOf, styleOf } from './dom';
import { inSiteFrame } from './health';
import { mayBeCalled, pictureNames } from './icons';
import { keepsMeaning, namedBy } from './meaning';
import { givenNames, namesOf, textBeside, titleOfArea } from './names';
import { Area, Called, Value } from './ranking';
import { codeNames, headingLevel, isClickable, isControl, isField, KINDS, takesValue } from './roles';
import { titleOf } from './sets';
import { directText, shortText, writtenText } from './text';
import { Fit, type Hit } from './types';
import { drawn, drawnIn, isSeen } from './visible';
import { columnHeader, isColumnHeader } from './widgets/grid';
import { bare, fold, tidy, type Wanted, words } from './words';

/** Whether a text runs on into its neighbours, as the bold part of a suggestion does. */
function isFragment(el: Element): boolean {
  if (styleOf(el).display !== 'inline' || isClickable(el)) return false;
  const beside = [el.previousSibling, el.nextSibling];
  return beside.some(node => node instanceof Text && /^\s?[\p{L}\p{N}]|[\p{L}\p{N}]\s?$/u.test(node.data));
}

function bestName(el: Element, wanted: Wanted): Hit | null {
  let best: Hit | null = null;
  const consider = (fit: Fit, score: number): void => {
    if (fit !== Fit.None && (!best || fit > best.fit || (fit === best.fit && score > best.score))) best = { el, fit, score };
  };
  for (const name of namesOf(el)) {
    const fit = wanted.fit(name.text);
    // Partial matches all score the same, so that two of them are a tie rather than a guess.
    if (fit === Fit.Exact) consider(isFragment(el) ? Fit.Partial : fit, name.weight);
    else if (name.weight > 3) consider(fit, 0);
  }
  if (!takesValue(el) && el.childElementCount && wanted.fit(directText(el)) === Fit.Exact) consider(Fit.Exact, 4);
  return best;
}

/**
 * The elements with this name. Nested elements share their text, so each text counts once: for its control, or else for
 * its innermost element.
 */
export function byName(wanted: Wanted, pool: Element[]): Hit[] {
  const hits = new Map<Element, Hit>();
  for (const el of pool) {
    const hit = bestName(el, wanted);
    if (hit) hits.set(el, hit);
  }
  const inner = new Map<Element, Fit>();
  for (const hit of hits.values()) {
    for (let at = parentOf(hit.el); at && (inner.get(at) ?? Fit.None) < hit.fit; at = parentOf(at)) inner.set(at, hit.fit);
  }
  const kept = [...hits.values()].filter(({ el, fit }) => {
    if (el instanceof HTMLLabelElement && el.control && (hits.get(el.control)?.fit ?? Fit.None) >= fit) return false;
    if (isControl(el)) return true;
    const header = closest(parentOf(el), 'th, [role=columnheader]');
    if (header && givenNames(header).some(name => wanted.fit(name) >= fit) && hits.has(header)) return false;
    const owner = closest(parentOf(el), at => isControl(at) || at instanceof HTMLLabelElement);
    const control = owner instanceof HTMLLabelElement ? owner.control : owner;
    if (control && (hits.get(control)?.fit ?? Fit.None) >= fit) return false;
    return (inner.get(el) ?? Fit.None) < fit || givenNames(el).some(name => wanted.fit(name) === fit);
  });
  // Of a control inside a control, as a link is in a tab, the inner one acts.
  const wrappers = new Set(kept.flatMap(hit => (isControl(hit.el) ? lineage(hit.el).slice(1, 5).filter(at => hits.get(at)?.fit === hit.fit) : [])));
  const meant = ({ el, fit }: Hit): boolean => fit === Fit.Exact || namesOf(el).some(({ text }) => wanted.fit(text) !== Fit.None && keepsMeaning(text, wanted.text, namedBy(el)));
  return kept.filter(hit => !wrappers.has(hit.el) && meant(hit));
}

function hintScore(el: Element, wanted: string[]): number {
  const implied = el.hasAttribute('role') ? [[attr(el, 'role')]] : /^(div|span|a|p|li)$/.test(el.localName) ? [] : [words(el.localName)];
  const names = [...codeNames(el), ...implied];
  if (isClickable(el)) names.push(...pictureNames(el), words(attr(el, 'type')));
  let best = 0;
  for (const name of names) {
    if (name.join('') === wanted.join('')) return Called.Exactly;
    if (!wanted.every(word => name.some(code => mayBeCalled(word, code)))) continue;
    const head = name.at(-1) ?? '';
    best = Math.max(best, mayBeCalled(wanted.at(-1) ?? '', head) && (!head.endsWith('s') || wanted.includes(head)) ? Called.Plainly : Called.Mentioned);
  }
  if (best || !isControl(el)) return best;
  const spoken = [...namesOf(el).flatMap(name => words(name.text)), ...names.flat()];
  return wanted.every(word => spoken.some(other => mayBeCalled(word, other))) ? Called.Scattered : 0;
}

/** The elements whose id, class or icon has the words: "the counter" for .todo-count. */
export function byHint(wanted: string[], pool: Element[]): Hit[] {
  if (!wanted.length) return [];
  return pool.flatMap(el => {
    const score = el === document.body ? 0 : hintScore(el, wanted);
    return score ? [{ el, fit: Fit.Hint, score, called: score }] : [];
  });
}

/** The texts, and the values in fields, by which a row or section can be known. */
export function anchors(wanted: Wanted): Hit[] {
  const texts = byName(wanted, drawn().filter(el => !takesValue(el) && isSeen(el)));
  const values = drawn().filter(el => el instanceof HTMLInputElement && isField(el) && wanted.fit(el.value) === Fit.Exact && isSeen(el));
  return [...texts, ...values.map(el => ({ el, fit: Fit.Partial, score: 0 }))];
}

/** The container that a heading or label introduces. */
function areaUnder(title: Element): Element | null {
  const area = areaOf(title);
  if (area && titleOfArea(area) === shortText(title)) return area;
  const parent = closest(parentOf(title), at => tidy(writtenText(at)) !== shortText(title) || drawnIn(at).some(isControl));
  const isRival = (other: Element): boolean => headingLevel(other) > 0 && headingLevel(other) <= headingLevel(title) && !contains(other, title);
  const shared = parent && drawnIn(parent).some(isRival);
  if (!shared && parent !== document.body) return parent;
  // With no container of its own, a heading covers its siblings up to the next heading of its rank, and the tallest is
  // taken. If there are none, as in an empty column, the heading itself is the area.
  const block = lineage(title).find(at => at.nextElementSibling || parentOf(at) === parent) ?? title;
  const own: Element[] = [];
  for (let at = block.nextElementSibling; at && !drawnIn(at).some(isRival); at = at.nextElementSibling) own.push(at);
  if (!headingLevel(title)) return own[0] ?? block;
  return own.reduce((most, at) => (boxOf(at).height > boxOf(most).height ? at : most), own[0] ?? block);
}

/** The rows, sections, dialogs and the like that go by a name. */
export function areasNamed(wanted: Wanted, kind: string): Hit[] {
  const found = new Map<Element, Hit>();
  const add = (el: Element | null | undefined, hit: Hit, score: number): void => {
    const known = el && found.get(el);
    if (el && (!known || hit.fit > known.fit || (hit.fit === known.fit && score > known.score))) found.set(el, { el, fit: hit.fit, score, anchor: hit.el === el && !directText(el) ? undefined : hit.el });
  };
  const fits = KINDS[kind] ?? (() => false);
  for (const hit of anchors(wanted)) {
    const title = closest(hit.el, at => headingLevel(at) > 0 || at.localName === 'summary');
    if (kind === 'row' || kind === 'item') {
      const row = rowAround(hit.el);
      add(row, hit, row && (fits(row) ? Area.rowOfKind : KINDS.row(row) || KINDS.item(row) ? Area.markedRow : Area.holdsText) || 0);
    } else if (kind === 'column' && closest(hit.el, isColumnHeader)) add(closest(hit.el, isColumnHeader), hit, Area.labelled);
    else if (fits(hit.el) && givenNames(hit.el).length) add(hit.el, hit, Area.labelled);
    else if (kind === 'dialog') add(closest(hit.el, fits), hit, title ? Area.titled : Area.holdsText);
    else if (title || !isControl(hit.el)) {
      const area = areaUnder(title ?? hit.el);
      const part = area && !fits(area) && kind !== 'section' ? (closest(title, fits) ?? drawnIn(area).find(fits) ?? (title && kind === 'column' ? area : null)) : area;
      if (title || hit.fit === Fit.Exact) add(part, hit, title ? Area.titled : Area.holdsText);
    }
  }
  return [...found.values()];
}

/**
 * The number above a label, as on a dashboard's tile. It counts only if nothing follows the label, or the next element
 * is drawn above it too.
 */
function figureOver(label: Element, next: Element | null): Element | null {
  const [figure, box] = [label.previousElementSibling, boxOf(label)];
  if (!figure || !/^\W{0,2}\d[\d.,: ]*\S{0,3}$/u.test(shortText(figure)) || boxOf(figure).top >= box.top || /:$/.test(shortText(label))) return null;
  return !next || (boxOf(next).bottom <= box.top + 2 && boxOf(next).height > 0) ? figure : null;
}

function valueBeside(label: Element): Element | null {
  if (label instanceof HTMLLabelElement && label.control) return label.control;
  const title = closest(label, at => headingLevel(at) > 0);
  if (title) return areaUnder(title);
  if (shortText(label) !== directText(label) && directText(label)) {
    const parts = childNodesOf(label).filter((node): node is Element => node instanceof Element && shortText(node) !== '');
    return parts.length === 1 ? parts[0] : label;
  }
  // Climb out of the label's wrappers, but not into a parent that has a second child: that may be the value, still
  // empty.
  const outer = lineage(label).findLast(at => at !== document.body && shortText(at) === shortText(label) && at.childElementCount <= 1) ?? label;
  const next = outer.nextSibling instanceof Text && outer.nextSibling.data.trim().length > 1 ? outer.nextSibling : outer.nextElementSibling;
  if (next instanceof Text) return next.parentElement;
  const figure = figureOver(outer, next);
  if (figure) return figure;
  if (next && next.localName !== 'br') return drawnIn(next).find(takesValue) ?? next;
  const after = textBeside(label, 'nextSibling', 2)?.node;
  return after instanceof Element ? after : (after?.parentElement ?? null);
}

/**
 * The row or card whose title is a link with exactly the name. A step that reads it means the entry, since the link
 * would only give the name back.
 */
function entryTitled({ el, fit }: Hit): Element | null {
  const entry = fit === Fit.Exact && KINDS.link(el) && !inSiteFrame(el) ? rowAround(el) : null;
  return entry && (KINDS.row(entry) || ((isMarkedRow(entry) || peersOf(entry).length > 0) && shortText(titleOf(entry)) === shortText(el))) ? entry : null;
}

/** The elements that show the value of a label: the amount, for "Total". */
export function valuesNamed(wanted: Wanted, inRow: boolean): Hit[] {
  const found: Hit[] = [];
  for (const hit of byName(wanted, drawn().filter(el => isSeen(el) || el.localName === 'output'))) {
    const { el } = hit;
    const leads = bare(fold(shortText(el))).startsWith(wanted.bare) && /^\s*(:|#|-?[\d$€£¥])/.test(bare(fold(shortText(el))).slice(wanted.bare.length));
    // An indicator has no text, and tells its state in its label: "Battery low".
    const indicates = hit.fit === Fit.Partial && !isControl(el) && !shortText(el) && namesOf(el).some(name => fold(name.text).startsWith(wanted.bare));
    if (indicates) found.push({ el, fit: Fit.Exact, score: Value.indicator });
    else if (takesValue(el) || givenNames(el).some(name => wanted.fit(name) === hit.fit)) found.push({ ...hit, score: Value.ownLabel, label: el });
    else if (isControl(el)) found.push({ ...hit, el: entryTitled(hit) ?? el, score: Value.control });
    else if (leads && hit.fit !== Fit.Exact) found.push({ el, fit: Fit.Exact, score: Value.afterInlineLabel, label: el, doubtful: true });
    else if (closest(el, 'thead') || columnHeaderOf(el)) continue;
    else if (hit.fit === Fit.Exact || /:$/.test(shortText(el)) || closest(el, 'dt, th, label')) {
      const value = valueBeside(el);
      if (value) found.push({ el: value, fit: hit.fit, score: closest(el, at => headingLevel(at) > 0) ? Value.underHeading : Value.besideLabel, label: el });
    }
  }
  const cells = drawn().filter(cell => KINDS.cell(cell) && wanted.fit(shortText(columnHeader(cell) ?? document.head)) === Fit.Exact);
  return [...found, ...cells.map(el => ({ el, fit: Fit.Exact, score: inRow ? Value.cellInNamedRow : Value.cellInAnyRow }))];
}

function columnHeaderOf(el: Element): boolean {
  const row = closest(el, 'th')?.parentElement;
  return !!row && !row.querySelector('td') && row.childElementCount > 1;
}
