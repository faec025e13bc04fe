// The questions that Go asks about elements: find, locate, record, and heal.

import { loaded } from './changes';
import { openDialog } from './context';
import { adopt, attr, closest, contains, element, focused, rootOf } from './dom';
import { holdersOf } from './holders';
import { isSame } from './identity';
import { evaluate, follow, normalSpace, type Root } from './locate';
import { cssPath, findsOnly, locatorsFor, viaOf } from './locators';
import { type Markup, markupOf } from './markup';
import { nameOf } from './names';
import { isMentionOnly, partOf } from './part';
import { type Aim, aim, type Gesture } from './pointer';
import { Called } from './ranking';
import { isCheckable, isClickable, isControl, isField, takesValue } from './roles';
import { narrow } from './scope';
import { effectOf, placesOf, search } from './search';
import { mostAlike, poolFor, surroundings } from './similar';
import { shortText } from './text';
import { traitsOf } from './traits';
import { type Fingerprint, Fit, type Hit, type Hop, type Locator, type Naming, type Query, type Target, type Traits } from './types';
import { drawn, drawnIn, isFileInput, isSeen, isUsable, Sight, sightOf } from './visible';
import { fold, Wanted, words } from './words';

const MOST_MATCHES = 12;
const MOST_CANDIDATES = 400;
const MOST_LOOK_ALIKES = 16;
/**
 * How alike two names must be for a failure to suggest one for the other. The score is by shared letter pairs, and
 * nears 0.5 for equal names.
 */
const ALIKE = 0.12;

export interface Match {
  ref: number;
  traits: Traits;
  fit: Fit;
  score: number;
  doubtful: boolean;
  /** Its id or class plainly has the step's words. */
  plainly_called: boolean;
  loose_scope: boolean;
  editing: boolean;
  usable: boolean;
  effect: string;
}

/** The hit that last found each element. record() builds locators from its label and anchor. */
const lastHits = new WeakMap<Element, Hit>();

export function matchOf(hit: Hit, naming: Naming): Match {
  if (!hit.inHand) lastHits.set(hit.el, hit);
  return {
    ref: adopt(hit.el), traits: traitsOf(hit.el, naming), fit: hit.fit, score: hit.score,
    doubtful: !!hit.doubtful, plainly_called: (hit.called ?? 0) >= Called.Plainly, loose_scope: !!hit.looseScope, editing: !!hit.editing, usable: isUsable(hit.el), effect: effectOf(hit.el),
  };
}

export const plainMatch = (el: Element, naming: Naming = 'own'): Match => matchOf({ el, fit: Fit.Exact, score: 0 }, naming);

export function namingOf(hit: Hit, { target, use }: Query): Naming {
  if (use !== 'read' && use !== 'value' && use !== 'area') return use === 'state' && !target.name && !isControl(hit.el) ? 'none' : 'own';
  return hit.label ? 'label' : isControl(hit.el) && hit.fit > Fit.Hint && target.name ? 'own' : 'none';
}

/** Searches for an option of a dropdown or group: in the list that it controls first, and then anywhere but in the dropdown itself. */
export function searchAmong(query: Query, owner: Element): Hit[] {
  const list = rootOf(owner).getElementById(attr(owner, 'aria-controls') || attr(owner, 'aria-owns'));
  const own = search({ ...query, target: { ...query.target, scope: { relation: 'in', target: { selector: mark(list ?? owner) } } } });
  // A group of radio buttons holds all its options. A "Yes" outside it answers another question.
  const holdsAll = owner.matches('fieldset, [role=radiogroup]') && drawnIn(owner).some(isCheckable);
  const ownList = own.length && (list || !isClickable(owner) || owner.matches('[role=listbox], [role=radiogroup]'));
  return holdsAll || ownList ? own : search(query).filter(hit => hit.el !== owner);
}

export function find(query: Query & { within?: number }): { matches: Match[]; count: number } {
  const hits = query.within ? searchAmong(query, element(query.within)) : search(query);
  return { matches: hits.slice(0, MOST_MATCHES).map(hit => matchOf(hit, namingOf(hit, query))), count: hits.length };
}

const mark = (el: Element): string => `ref=${adopt(el)}`;

/** The native selects that offer an option, for a step that names no dropdown. */
export function selectsWith(option: string): Match[] {
  const wanted = new Wanted(option);
  const offers = (el: Element): boolean => el instanceof HTMLSelectElement && isSeen(el) && [...el.options].some(({ label }) => wanted.fit(label) === Fit.Exact);
  return drawn().filter(offers).map(el => plainMatch(el));
}

export function focusedField(): Match | null {
  const el = focused();
  return el && (isField(el) || takesValue(el)) ? plainMatch(el) : null;
}

const hasOrdinal = (target: Target): boolean => !!target.ordinal || (!!target.scope && hasOrdinal(target.scope.target));

/** Keeps the elements that stand where the step says: in its row or section, or at its place in the order. */
function inScope(all: Element[], query: Query): Hit[] {
  const { target } = query;
  const hits = all.map(el => ({ el, fit: Fit.Exact, score: 0 }));
  const isRow = !!target.name && (target.kind === 'row' || target.kind === 'item');
  if (!target.scope && !target.ordinal && !isRow) return hits;
  const described = search(query);
  const same = described.filter(hit => all.includes(hit.el));
  if (hasOrdinal(target) || isRow || !target.scope) return same;
  if (described.length && described[0].fit === Fit.Exact && (!described[0].doubtful || described[0].unplaced)) return same;
  const { relation } = target.scope;
  const places = placesOf(target.scope.target);
  return hits.flatMap(hit => narrow([hit], relation, places));
}

export interface Locating extends Query {
  via?: Hop[];
  locator: Locator;
  /** How to know the element. A locator that a person wrote has none. */
  is?: Fingerprint;
  gesture?: Gesture;
}

/** How the recorded element's own text counted. */
export function recordedNaming(was?: Fingerprint): Naming {
  return !was?.reads ? 'own' : was.name?.trim() ? 'label' : 'none';
}

const isPlaced = (target: Target): boolean => !!target.scope || !!target.ordinal || (!!target.name && (target.kind === 'row' || target.kind === 'item'));

const wordsOf = ({ phrase, name, selector, scope }: Target): string => [phrase, name, selector, scope && wordsOf(scope.target)].join(' ');

function isRecorded(hit: Hit, was: Fingerprint, target: Target): boolean {
  // A step that picks by position means whatever stands there today.
  if ((hasOrdinal(target) && !target.name) || /^selector=.*>>\s*nth=/s.test(target.selector ?? '')) return true;
  const now = traitsOf(hit.el, recordedNaming(was));
  return !isMentionOnly(hit, was, now) && isSame(was, now, { words: wordsOf(target), placed: isPlaced(target) && !hit.looseScope });
}

/** The visible matches of a locator that stand where the step says, and are the recorded element. */
export function recordedHits(ask: Locating, root: Root): Hit[] {
  let all = evaluate(ask.locator, root).filter(el => sightOf(el) !== Sight.Hidden || isFileInput(el) || (ask.use === 'read' && el.localName === 'output'));
  if (!ask.gesture) all = all.filter(el => isSeen(el) || isFileInput(el) || el.localName === 'output');
  const { is: was, target } = ask;
  if (all.length > 1 && ask.use !== 'count' && all.some(isUsable)) all = all.filter(isUsable);
  const hits = all.length ? inScope(all, ask) : [];
  return was ? hits.slice(0, MOST_MATCHES).filter(hit => isRecorded(hit, was, target)) : hits;
}

export interface Located {
  matches: Match[];
  /** Set if the element is inside this iframe, which took "used" of the hops to reach. The caller goes on in that frame. */
  frame?: number;
  used?: number;
  ready: DocumentReadyState;
  aim?: Aim;
}

/** Finds a recorded element by a locator, and aims at it, in one round trip. */
export async function locate(ask: Locating): Promise<Located> {
  // No input is sent before the load, so an earlier look would be wasted.
  if (ask.gesture && document.readyState !== 'complete') await loaded();
  const ready = document.readyState;
  const arrival = follow(ask.via ?? []);
  if (!arrival) return { matches: [], ready };
  if ('frame' in arrival) return { matches: [], ready, frame: adopt(arrival.frame), used: arrival.used };
  const hits = recordedHits(ask, arrival.root);
  const matches = hits.map(hit => matchOf(hit, recordedNaming(ask.is)));
  return { matches, ready, aim: hits.length === 1 && ask.gesture ? await aim(hits[0].el, ask.gesture) : undefined };
}

export interface Recording {
  via: Hop[];
  locators: Locator[];
  traits: Traits;
  others: Traits[];
  naming: Naming;
  part: string;
  holders: string[];
  markup: Markup;
  /** The last resort, for when no locator can be kept. */
  path: string;
}

export function record(ask: Query & { ref: number; naming?: Naming; variable: boolean }): Recording {
  const el = element(ask.ref);
  const hit = lastHits.get(el) ?? { el, fit: Fit.Exact, score: 0 };
  const asked = ask.naming || namingOf(hit, ask);
  // If "the cart link" shows only "2", that is a count and must not be recorded as its name.
  const counts = asked === 'own' && /^\D+$/.test(ask.target.name ?? '') && /^\d+\+?$/.test(traitsOf(el, asked).name ?? '');
  const naming = counts ? 'none' : asked;
  const traits = traitsOf(el, naming);
  const pool = poolFor(traits, ask.use, surroundings(el)).filter(other => !contains(other, el) && !contains(el, other));
  const ordinal = hasOrdinal(ask.target) ? (ask.target.ordinal ?? ask.target.scope?.target.ordinal ?? 1) : 0;
  const locators = locatorsFor(hit, { reads: asked !== 'own' || !!ordinal, ordinal, variable: ask.variable, said: wordsOf(ask.target) });
  const written = /^(css|xpath|selector)=(.*)$/s.exec(ask.target.selector ?? '');
  const own: Locator | null = written && { by: written[1] as Locator['by'], value: written[2] };
  if (own && !ask.variable && findsOnly(own, el)) locators.unshift(own);
  const others = mostAlike(traits, pool, MOST_LOOK_ALIKES).map(other => traitsOf(other, naming));
  const markup = markupOf(el, traits, naming, ask.target, surroundings(el));
  return { via: viaOf(el), locators, path: cssPath(el), traits, naming, others, part: partOf(hit), holders: holdersOf(el, traits), markup };
}

/** Whether an element may replace a lost link or button. Plain text with the same name may do so only in the same part of the page. */
function mayReplace(el: Element, like: Traits, nearby: number): boolean {
  if (!/^(a|button|input|summary)$/.test(like.tag) || closest(el, isClickable) || (like.id && el.id === like.id)) return true;
  const now = traitsOf(el, 'own');
  const [[x, y], [wasX, wasY]] = [now.box ?? [0, 0], like.box ?? [0, 0]];
  const samePart = (['section', 'landmark', 'row'] as const).every(part => (now[part] ?? '') === (like[part] ?? ''));
  return /^(div|span|li)$/.test(now.tag) && (samePart || Math.hypot(x - wasX, y - wasY) < nearby);
}

/**
 * For healing: the elements that a lost one could have become. Those that the step's words still match are listed
 * apart, as "described".
 */
export function candidates(ask: Query & { like: Fingerprint; naming: Naming; nearby: number }): { matches: Match[]; described: Match[] } {
  const { target } = ask;
  const inOwnRow = (hit: Hit): boolean => !hit.anchor || !isMentionOnly(hit, ask.like, traitsOf(hit.el, ask.naming));
  const described = target.name || target.kind || target.noun || target.selector ? search(ask).filter(hit => ask.use !== 'click' || mayReplace(hit.el, ask.like, ask.nearby)).slice(0, MOST_MATCHES).filter(inOwnRow) : [];
  let pool = poolFor(ask.like, ask.use);
  if (target.scope && !hasOrdinal(target)) {
    const { relation } = target.scope;
    const places = placesOf(target.scope.target);
    pool = pool.filter(el => narrow([{ el, fit: Fit.Exact, score: 0 }], relation, places).some(inOwnRow));
  } else if (hasOrdinal(target) || (target.name && (target.kind === 'row' || target.kind === 'item'))) pool = [];
  const named = new Set(described.map(hit => hit.el));
  const overlaps = (el: Element): boolean => named.has(el) || described.some(hit => contains(hit.el, el) || (contains(el, hit.el) && shortText(el) === shortText(hit.el)));
  const rest = mostAlike(ask.like, pool.filter(el => !overlaps(el)), MOST_CANDIDATES);
  const loose = !!target.scope && placesOf(target.scope.target).some(place => place.hit.fit === Fit.Partial);
  return {
    described: described.map(hit => matchOf(hit, ask.naming)),
    matches: rest.map(el => matchOf({ el, fit: Fit.None, score: 0, looseScope: loose }, ask.naming)),
  };
}

function bigrams(text: string): Set<string> {
  const plain = words(fold(text)).join(' ');
  return new Set(Array.from({ length: Math.max(plain.length - 1, 0) }, (_, i) => plain.slice(i, i + 2)));
}

/** For a failure's message: the elements with the closest names, and whether a hidden one has the very name. */
export function nearest({ target, use }: Query): { traits: Traits[]; alike: number[]; hidden: boolean; ref: number } {
  const name = target.name ?? target.phrase ?? target.noun ?? '';
  const wanted = bigrams(name);
  const pool = poolFor({ tag: /^(click|type|tick|select|value)$/.test(use) ? 'button' : 'p' }, use === 'read' ? 'point' : use).slice(0, 3000);
  const likeness = (el: Element): number => {
    const own = bigrams(nameOf(el));
    return [...own].filter(pair => wanted.has(pair)).length / (own.size + wanted.size + 1);
  };
  // What is behind an open dialog is no help to anyone.
  const best = (openDialog() && pool.some(isUsable) ? pool.filter(isUsable) : pool).map(el => ({ el, score: likeness(el) })).filter(({ el }) => nameOf(el) || isControl(el)).sort((a, b) => b.score - a.score).slice(0, 5);
  const shown = new Set(drawn().filter(isSeen));
  const exact = new Wanted(name);
  const hidden = !!name && [...document.querySelectorAll('a, button, label, [role]')].some(el => !shown.has(el) && exact.fit(normalSpace(el)) === Fit.Exact);
  return { traits: best.map(({ el }) => traitsOf(el, 'own')), alike: best.filter(({ score }) => score > ALIKE).map(({ el }) => adopt(el)), hidden, ref: best[0]?.score ? adopt(best[0].el) : 0 };
}
