// How exported code can find an element with its framework's own locators: by role, label or test id, within its row or
// region. This is worked out apart from darn's names, which also come from nearby text that such locators cannot see.

import { computeAccessibleName } from 'dom-accessibility-api';
import { attr, closest, contains, lineage, memo, rootOf } from './dom';
import { looksGenerated, steadyClasses } from './locators';
import { labelsOf } from './names';
import { isCheckable, KINDS, roleOf, takesValue, testIdAttribute } from './roles';
import type { Naming, Target, Traits } from './types';
import { isFileInput, isSeen } from './visible';
import { tidy } from './words';

/** The twin of plan.Markup. */
export interface Markup {
  by?: 'role' | 'label' | 'placeholder' | 'text' | 'css';
  css?: string;
  whole?: boolean;
  shared?: boolean;
  nth?: number;
  within?: string;
  keyed?: 'part' | 'whole';
  said?: boolean;
  unexposed?: boolean;
}

/** One way to ask for the element, with the other elements that it finds. */
interface Way {
  markup: Markup;
  rivals: Element[];
}

const MOST_RIVALS = 200;
const ROLE_IS_AGREED = 'button, a[href], h1, h2, h3, h4, h5, h6, img[alt], input:is([type=submit], [type=button], [type=reset], [type=checkbox], [type=radio]), [role]';
const REGIONS = /^(row|listitem|article|dialog|alertdialog|navigation|main|table|tabpanel|menu|listbox)$/;

const has = (text: string, part: string): boolean => tidy(text).toLowerCase().includes(part.toLowerCase());
const textOf = (el: Element): string => tidy(el.textContent ?? '');
const accessibleName = memo((el: Element): string => tidy(computeAccessibleName(el, { computedStyleSupportsPseudoElements: true })));
const isExposed = (el: Element): boolean => isSeen(el) && !closest(el, '[aria-hidden=true]') && /^\w*$/.test(attr(el, 'role'));

function labelTexts(el: Element): string[] {
  if (!el.hasAttribute('aria-labelledby') && attr(el, 'aria-label').trim()) return [tidy(attr(el, 'aria-label'))];
  return labelsOf(el).filter(label => el.hasAttribute('aria-labelledby') || (label as HTMLLabelElement).control === el).map(textOf);
}

/**
 * The ways to ask for the element by name: label, placeholder, role or text. Each asks for the whole text if the name
 * is all of it.
 */
function* byName(el: Element, name: string, among: Element[]): Generator<Way> {
  function* by(way: Markup['by'], textsOf: (el: Element) => string[], pool: Element[]): Generator<Way> {
    if (!textsOf(el).some(text => has(text, name))) return;
    const whole = textsOf(el).includes(name);
    const rivals = pool.filter(other => other !== el && textsOf(other).some(text => has(text, name)));
    const twins = rivals.filter(other => textsOf(other).includes(name));
    yield whole ? { markup: { by: way, whole, shared: twins.length < rivals.length }, rivals: twins } : { markup: { by: way }, rivals };
  }
  const root = rootOf(el);
  if (takesValue(el) || isCheckable(el) || isFileInput(el)) {
    yield* by('label', labelTexts, [...root.querySelectorAll('input, select, textarea, [aria-label], [aria-labelledby]')]);
    yield* by('placeholder', one => [tidy(attr(one, 'placeholder'))], [...root.querySelectorAll('[placeholder]')]);
  }
  if (el.matches(ROLE_IS_AGREED) && roleOf(el) && !/^(none|presentation|generic)$/.test(roleOf(el)) && isExposed(el)) {
    const mayBeNamed = (one: Element): boolean => has(textOf(one), name) || !textOf(one) || one.matches('[aria-label], [aria-labelledby], :has(img)');
    // Working a name out is slow on a large page, and the copies of a button have the same one.
    const nameOf = (one: Element): string => accessibleName(!takesValue(el) && one.isEqualNode(el) ? el : one);
    yield* by('role', one => [nameOf(one)], among.filter(one => roleOf(one) === roleOf(el) && mayBeNamed(one) && isExposed(one)).slice(0, MOST_RIVALS));
  } else if (!takesValue(el) && !el.childElementCount) {
    yield* by('text', one => [textOf(one)], among.filter(one => [...one.childNodes].some(node => node instanceof Text && has(node.data, name))));
  }
}

/** A test id, and then a class. */
function selectorsOf(el: Element): string[] {
  const name = testIdAttribute(el);
  const id = name && attr(el, name);
  return [...(/^[\w-]+$/.test(id) && !/\d{2}|[-_]\d/.test(id) ? [`[${name}='${id}']`] : []), ...steadyClasses(el).map(one => `.${one}`)];
}

/** The ways that tell an element from the rest of its row, whatever it says. */
function byShape(el: Element): Way[] {
  const cell = el.localName === 'td' ? [`td:nth-child(${[...(el.parentElement?.children ?? [])].indexOf(el) + 1})`] : [];
  const toggle = el.matches('input[type=checkbox], input[type=radio]') ? [`input[type='${attr(el, 'type')}']`] : [];
  return [...toggle, ...selectorsOf(el), ...cell, CSS.escape(el.localName)].map(css => ({
    markup: { by: 'css', css },
    rivals: [...rootOf(el).querySelectorAll(css)].filter(other => other !== el),
  }));
}

/** The selectors for an ancestor, each with a test for the other elements that it would match. */
function* placesAt(at: Element): Generator<[string, (el: Element) => boolean]> {
  const role = roleOf(at);
  if (REGIONS.test(role) && isExposed(at)) yield [`role=${role}`, el => roleOf(el) === role];
  const id = /^[A-Za-z][\w-]*$/.test(at.id) && !looksGenerated(at.id) ? [`#${at.id}`] : [];
  for (const css of [...(at.matches('header, footer, aside, form') ? [at.localName] : []), ...selectorsOf(at), ...id]) yield [css, el => el.matches(css)];
}

/** The nearest row around the element that has the key, and none of the rivals. */
function inRow(el: Element, way: Way, key: string, said: boolean): Markup | undefined {
  const says = { part: (row: Element) => has(textOf(row), key), whole: (row: Element) => [...row.querySelectorAll('*')].some(one => textOf(one) === key) };
  const rows = lineage(el).slice(way.markup.by ? 1 : 0, -2).filter(says.part).slice(0, way.markup.by ? 3 : 1);
  const marked = rows.find(row => KINDS.row(row) || KINDS.item(row));
  for (const row of marked ? [marked, ...rows] : rows) {
    for (const [within, isLike] of placesAt(row)) {
      const rivals = way.markup.by ? way.rivals : [...rootOf(el).querySelectorAll(el.localName)].filter(other => other !== el && isLike(other));
      const alone = (keyed: 'part' | 'whole'): boolean => says[keyed](row) && !rivals.some(rival => closest(rival, at => isLike(at) && says[keyed](at)));
      const keyed = within.startsWith('#') ? undefined : (['part', 'whole'] as const).find(alone);
      if (keyed) return { ...way.markup, within, keyed, said };
    }
  }
  return undefined;
}

function inRegion(el: Element, { markup, rivals }: Way): Markup | undefined {
  if (!rivals.length) return markup;
  const places = lineage(el).slice(1, -2).filter(at => !rivals.some(rival => contains(at, rival))).flatMap(at => [...placesAt(at)]);
  const alone = places.filter(([, isLike]) => !rivals.some(rival => closest(rival, isLike))).map(([within]) => within);
  const within = alone.find(one => !/^[.#]/.test(one)) ?? alone.find(one => one.startsWith('#'));
  return within ? { ...markup, within } : undefined;
}

/** The name to put in a locator. A number in it may change, so a name with one is cut down to the words of the step. */
function steadyName({ name = '' }: Traits, target: Target): string {
  const said = target.name ?? '';
  return !/\d/.test(name) || has(said, name) ? name : has(name, said) ? said : '';
}

/** The first way that finds this element and no other. It is empty if there is none. */
function firstWay(el: Element, traits: Traits, naming: Naming, target: Target, among: Element[]): Markup {
  const name = naming === 'own' || takesValue(el) ? steadyName(traits, target) : '';
  const isRow = (target.kind === 'row' || target.kind === 'item') && !!target.name;
  if (target.selector || target.scope?.target.ordinal) return {};
  if (isRow) return (!target.ordinal && inRow(el, { markup: {}, rivals: [] }, target.name ?? '', true)) || {};
  const named = /\p{L}/u.test(name) ? [...byName(el, name, among)] : [];
  if (target.ordinal) {
    const way = target.name && !target.scope ? named[0] : undefined;
    const before = way?.rivals.filter(rival => el.compareDocumentPosition(rival) & Node.DOCUMENT_POSITION_PRECEDING).length ?? 0;
    return way ? { ...way.markup, nth: target.ordinal < 0 && before === way.rivals.length ? -1 : before + 1 } : {};
  }
  const scope = target.scope?.target.name ?? '';
  const key = scope || (naming === 'own' ? (traits.row ?? '') : '');
  // A row that the step names is a part of what it means, even while there is only one.
  const inItsRow = (way: Way): Markup | undefined => (key && (scope || way.rivals.length) ? inRow(el, way, key, !!scope) : undefined);
  for (const way of named) {
    const found = inItsRow(way) ?? inRegion(el, way);
    if (found) return found;
  }
  for (const way of scope ? byShape(el) : []) {
    const found = inItsRow(way);
    if (found) return found;
  }
  return {};
}

export function markupOf(el: Element, traits: Traits, naming: Naming, target: Target, among: Element[]): Markup {
  return { ...firstWay(el, traits, naming, target, among), unexposed: !isExposed(el) };
}
