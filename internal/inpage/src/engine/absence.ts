// Evidence for a check that something is absent. Finding nothing is no proof by itself: the step's words may not be
// ones that the search understands, or the row that they name may be missing.

import { attr, closest, styleOf } from '../dom';
import { inSiteFrame } from '../health';
import { errors } from '../messages';
import { nameOf } from '../names';
import type { Memory } from '../protocol';
import { isLoginForm, sameErrand } from '../purpose';
import { codeNames, isControl, KINDS } from '../roles';
import { placesOf, search } from '../search';
import { shortText, writtenText } from '../text';
import type { Target } from '../types';
import { drawn, isSeen } from '../visible';
import { clip, stem, words } from '../words';
import { pageBefore } from './before';

/** What a frame knows of something that the search did not find in it. */
export interface Absence {
  /** A visible element that is probably the one meant, under other words: a "Sign in" button for "Log in". */
  likely?: string;
  /** The search would have found it if it were there. */
  recognised: boolean;
  /** The row or section that the step names is on the page, or is of a kind that pages remove when it is empty. */
  scoped: boolean;
}

/** Kinds of element that are named by their visible label, so the step's name for one is literal text. */
const LABELLED = /^(button|link|field|checkbox|radio|dropdown|option|tab|heading|row|item|cell|column|username|password|search|submit)$/;
/** Words for things that the engine recognises whatever their text. */
const KNOWN = /\b(errors?|validation|success|warning|spinner|loader|loading|progress)\b/i;

export const termsOf = ({ name, noun }: Target): string[] => words(name ?? noun ?? '').map(stem);

/** Whether pages remove this sort of thing when there is nothing in it. */
export function isContainer({ kind, name = '', quoted, selector }: Target): boolean {
  return /^(list|table|message)$/.test(kind ?? '') || (!kind && !quoted && !selector && name === name.toLowerCase());
}

function mentions(el: Element, text: string, terms: string[]): boolean {
  const known = new Set([...codeNames(el).flat(), ...words(attr(el, 'aria-label')), ...words(text.slice(0, 600))].map(stem));
  return terms.length > 0 && terms.every(term => known.has(term));
}

/** Describes a visible element that an unquoted target probably means, though the search did not find it. Empty if there is none. */
function likelyMatch(target: Target): string {
  const { kind = '', name = '', noun = '' } = target;
  if (target.quoted || target.selector || target.scope || target.ordinal) return '';
  if (kind === 'message' && /^((validation|error|message)s? ?)+$/i.test(`${name} ${noun}`.trim()) && /error|validation/i.test(name + noun)) return errors()[0]?.text ?? '';
  const floats = (el: Element): boolean => /^(message|dialog|)$/.test(kind) && noun !== '' && styleOf(el).position === 'fixed' && !inSiteFrame(el) && shortText(el) !== '';
  const fits = (el: Element): boolean => (LABELLED.test(kind)
    ? isControl(el) && sameErrand(name, nameOf(el))
    : name !== '' && (KINDS[kind]?.(el) || floats(el)) && (mentions(el, writtenText(el), termsOf(target)) || (sameErrand(name, 'log in') && isLoginForm(el))));
  const found = drawn().find(el => fits(el) && isSeen(el));
  return found ? `${found.localName} "${clip(nameOf(found) || writtenText(found))}"` : '';
}

/**
 * Whether the search would find the target if it were there: it is literal text, a known kind, or something that the
 * scenario has seen.
 */
function isRecognised(target: Target, memory: Memory): boolean {
  const { kind = '', name = '', noun = '' } = target;
  const literal = target.quoted || target.selector || LABELLED.test(kind) || (!kind && !noun && /^[^\p{Ll}]/u.test(name));
  if (literal || (kind && !name) || KNOWN.test(`${name} ${noun}`) || (kind === 'form' && sameErrand(name, 'log in'))) return true;
  const terms = termsOf(target);
  if (Object.hasOwn(memory.seen ?? {}, terms.join(' '))) return true;
  const left = ([el, text]: [Element, string]): boolean => !(el.isConnected && isSeen(el)) && mentions(el, text, terms);
  if ([...(pageBefore(memory)?.texts ?? [])].some(left)) return true;
  // For "the promo dialog", the name cannot be confirmed, but it is surely absent if no dialog is on show.
  const rival = (el: Element): boolean => KINDS[kind](el) && isSeen(el) && !inSiteFrame(el) && (kind === 'image' ? !closest(el, isControl) : writtenText(el).trim() !== '');
  return kind in KINDS && !drawn().some(rival);
}

export function absenceOf(target: Target, memory: Memory): Absence {
  const { scope, ...unscoped } = target;
  const scopeMissing = !!scope && placesOf(scope.target).length === 0;
  const mayGo = !!scope && (isContainer(scope.target) || /^(dialog|menu)$/.test(scope.target.kind ?? ''));
  const elsewhere = scopeMissing && mayGo && !!target.name && search({ target: unscoped, use: 'state' })[0];
  return {
    likely: elsewhere ? clip(shortText(elsewhere.el) || nameOf(elsewhere.el)) : likelyMatch(target),
    recognised: isRecognised(target, memory),
    scoped: !scopeMissing || mayGo,
  };
}
