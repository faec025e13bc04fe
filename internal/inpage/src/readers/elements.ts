// Reading what an element is like: its state, attributes, options, parts and place.

import { oneLine, textMatches } from '../compare/text';
import { adopt, attr, boxOf, contains, rootOf } from '../dom';
import { pageBefore } from '../engine/before';
import { inDialect } from '../engine/resolve';
import { optionsOf, statesOf } from '../fields';
import { inSiteFrame } from '../health';
import { isLegible, legibleText } from '../legible';
import { isFleeting } from '../messages';
import { nameOf } from '../names';
import { isPressable, KINDS, roleOf, takesValue } from '../roles';
import { entries, search } from '../search';
import { valuesOf } from '../sets';
import { shortText, writtenText } from '../text';
import { saysEmpty } from '../tone';
import { Fit, type Target } from '../types';
import { drawnIn, faceOf, isSeen } from '../visible';
import { clip, tidy } from '../words';
import type { Asked, Reader, Seen } from './reader';

/**
 * Whether an element is empty. If "the cart" found only a link to the cart, that is decided by the count on the link,
 * or by the page saying that it is empty.
 */
function emptiness(el: Element): Pick<Seen, 'matches' | 'unsure'> {
  if (takesValue(el)) return { matches: statesOf(el).empty };
  const text = tidy(writtenText(el));
  if (!isPressable(el)) return { matches: statesOf(el).empty || (saysEmpty(text) && entries('item', drawnIn(el).slice(1), true).length === 0) };
  const count = /\d+/.exec(text)?.[0];
  if (count || saysEmpty(writtenText(document.body))) return { matches: !Number(count) };
  return { matches: false, unsure: `"${nameOf(el)}" is a control that shows no count, and the page does not say that it is empty` };
}

/** Whether an element is visible and legible, and whether it was before the last action. */
function visibility(el: Element, { question, memory }: Asked): Seen {
  const before = pageBefore(memory);
  const text = oneLine(legibleText(el));
  // A new element may only be a re-rendered old one, so its text must be new too.
  const isNew = before && !before.texts.has(el) && text !== '' && !oneLine(before.text).includes(text);
  const matches = statesOf(el).visible && (inDialect(question.subject) || isLegible(el));
  return {
    matches, was: before?.texts.has(el) || (isNew ? false : undefined), value: text, searched: true, prompt: true, framed: inSiteFrame(el), fleeting: matches && isFleeting(el, text),
    observed: matches ? `${roleOf(el) || el.localName} "${clip(nameOf(el))}"` : 'not visible',
  };
}

export const state: Reader = {
  element(el, asked) {
    const { expected } = asked;
    if (expected === 'visible') return visibility(el, asked);
    const states: Record<string, boolean> = { ...statesOf(el), attached: true };
    if (!(expected in states)) throw new Error(`darn: "${expected}" is not a state that darn can check`);
    const seen = expected === 'empty' && !inDialect(asked.question.subject) ? emptiness(el) : { matches: states[expected] };
    const was = expected === 'empty' && !takesValue(el) ? undefined : pageBefore(asked.memory)?.controls.get(el)?.states[expected];
    // A control is often disabled while its request is out.
    return { ...seen, was, fleeting: /^(enabled|editable|focused)$/.test(expected), observed: seen.matches ? expected : `not ${expected}`, value: oneLine(legibleText(el)) };
  },
};

export const attribute: Reader = {
  element(el, { check, expected, question }) {
    const value = el.getAttribute(check.attribute ?? '');
    const any = question.ask !== 'check' || (expected === '' && check.op !== 'equals');
    return { matches: value !== null && (any || textMatches(check, expected, value)), observed: value ?? 'no such attribute', value: value ?? '', searched: true };
  },
};

export const headers: Reader = {
  element(el, { expected }) {
    const row = el instanceof HTMLTableElement ? (el.tHead?.rows[0] ?? el.rows[0]) : undefined;
    const observed = [...(row?.cells ?? [])].map(cell => tidy(writtenText(cell))).join('|');
    return { matches: oneLine(observed) === oneLine(expected), observed, fault: "the table's headers are not as expected" };
  },
};

export const options: Reader = {
  element(el, { check, expected, question }) {
    const list = rootOf(el).getElementById(attr(el, 'aria-controls') || attr(el, 'aria-owns')) ?? el;
    const native = optionsOf(el).map(option => option.label || option.value);
    const all = native.length ? native : drawnIn(list).filter(KINDS.option).map(nameOf);
    const matches = all.some(option => textMatches({ ...check, op: 'equals' }, expected, option));
    return { matches, observed: all.join(', '), searched: true, unsure: all.length ? '' : `${question.subject?.name} shows no options until it is opened` };
  },
};

const otherOf = ({ question }: Asked): Target => question.other?.target ?? {};

export const part: Reader = {
  element(el, asked) {
    const target = otherOf(asked);
    const { name = '', noun = '' } = target;
    const inside = (): Element[] => search({ target: { ...target, scope: { relation: 'in', target: { selector: `ref=${adopt(el)}` } } }, use: 'state' }).map(hit => hit.el);
    const isSort = !target.quoted && !target.selector && !target.kind;
    const found = (isSort ? valuesOf(`${name} ${noun}`.trim(), el).filter(value => shortText(value) !== '' || KINDS.image(value)) : inside()).filter(inner => contains(el, inner) && statesOf(inner).visible);
    return { matches: found.length > 0, observed: clip(writtenText(el)), searched: true };
  },
};

const SIDES: Record<string, (a: DOMRect, b: DOMRect) => boolean> = {
  above: (a, b) => a.top + a.height / 2 < b.top,
  below: (a, b) => a.top + a.height / 2 > b.bottom,
  left: (a, b) => a.left + a.width / 2 < b.left,
  right: (a, b) => a.left + a.width / 2 > b.right,
};

/** The second element of a check, or why there is not just one. */
export function otherElement(el: Element, asked: Asked): Element | string {
  const hits = search({ target: otherOf(asked), use: 'point' }).filter(hit => hit.el !== el && isSeen(hit.el) && (hit.fit !== Fit.Hint || !otherOf(asked).quoted));
  const name = asked.question.other?.name ?? 'the other element';
  return hits.length === 1 ? hits[0].el : hits.length ? `${hits.length} elements fit ${name}` : `${name} is not on the page`;
}

export const position: Reader = {
  element(el, asked) {
    const other = otherElement(el, asked);
    const name = asked.question.other?.name ?? 'the other element';
    if (!SIDES[asked.expected]) throw new Error(`darn: "${asked.expected}" is not a position that darn can check`);
    if (typeof other === 'string') return { matches: false, observed: '', unsure: other };
    const [a, b] = [el, other].map(at => boxOf(faceOf(at)));
    const sides = Object.keys(SIDES).filter(side => SIDES[side](a, b));
    return { matches: sides.includes(asked.expected), observed: sides.join(' and ') || 'in the same place', fault: `${asked.question.subject?.name} is not where it should be from ${name}` };
  },
};
