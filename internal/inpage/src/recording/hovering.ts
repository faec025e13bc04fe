// Recording the hovers that an element needed in order to show, as a submenu does. Other moves of the pointer are not
// steps.

import { isMarkedRow } from '../context';
import { boxOf, closest, contains, lineage, rootOf, styleOf } from '../dom';
import { isClickable, isControl } from '../roles';
import { isSeen } from '../visible';
import { type Deed, nameAny, newDeed, titleIn } from './deeds';

const MOST_VISITS = 20;
const MOST_LEVELS = 3;
/** How far a menu may lie from what opens it. */
const REACH_PX = 30;
const USABLE = 'a, button, input, select, textarea, li, [role], [onclick]';

/** The things that the pointer has come to since the last deed, each with what showed just before. */
let visits: { el: Element; shown: WeakSet<Element> }[] = [];
/** Where a replay leaves the pointer. */
let lastPressed: Element | null = null;

const shows = (el: Element): boolean => el.checkVisibility({ visibilityProperty: true, opacityProperty: true });

export function visit(hit: Element): void {
  const el = closest(hit, at => isClickable(at) || isMarkedRow(at)) ?? hit;
  if (el === visits.at(-1)?.el) return;
  visits = [...visits.slice(-MOST_VISITS), { el, shown: new WeakSet([...rootOf(el).querySelectorAll(USABLE)].filter(shows)) }];
}

function* rulesOf(holder: CSSStyleSheet | CSSRule): Generator<CSSStyleRule> {
  try {
    for (const rule of (holder as CSSStyleSheet).cssRules ?? []) {
      if (rule instanceof CSSStyleRule) yield rule;
      else if (!(rule instanceof CSSMediaRule) || matchMedia(rule.conditionText).matches) yield* rulesOf(rule instanceof CSSImportRule ? (rule.styleSheet ?? rule) : rule);
    }
  } catch {
    // A sheet from another origin cannot be read.
  }
}

/** The ancestors whose :hover rules make this element show, outermost first. */
function byStyle(el: Element): Element[] {
  const [chain, root] = [lineage(el), rootOf(el)];
  const holders = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(sheet => [...rulesOf(sheet)]).flatMap(({ selectorText, style }) => {
    if (!selectorText.includes(':hover') || !((style.display && style.display !== 'none') || style.visibility === 'visible')) return [];
    return selectorText.split(/,(?![^(]*\))/).flatMap(selector => {
      const hovered = /^.*(?<!\\):hover[^\s>+~()]*(?=[\s>]+[^\s>+~])/.exec(selector)?.[0];
      return hovered ? chain.flatMap((at, i) => (at.matches(selector) && chain.slice(i + 1).find(above => above.matches(hovered))) || []) : [];
    });
  });
  return chain.filter(at => holders.includes(at)).reverse();
}

function touches(a: Element, b: Element): boolean {
  const [p, q] = [boxOf(a), boxOf(b)];
  return Math.max(p.left - q.right, q.left - p.right, p.top - q.bottom, q.top - p.bottom) < REACH_PX;
}

/** The element under the pointer when a script showed this one, inside it or in a popup beside it. */
function byScript(el: Element): Element | null {
  const usable = closest(el, USABLE);
  const trigger = usable && visits.findLast(({ el: at, shown }) => rootOf(at) === rootOf(usable) && !shown.has(usable))?.el;
  if (!trigger?.isConnected || contains(usable!, trigger)) return null;
  if (isMarkedRow(trigger) && contains(trigger, el)) return trigger;
  const popup = closest(el, at => /absolute|fixed/.test(styleOf(at).position));
  return popup && !contains(popup, trigger) && isClickable(trigger) && touches(popup, trigger) ? trigger : null;
}

/** The hovers that must come before a press on an element. */
export function hoversFor(el: Element): Deed[] {
  const holders = byStyle(el);
  if (!holders.length) for (let at = byScript(el); at && holders.length < MOST_LEVELS; at = byScript(at)) holders.unshift(at);
  const needed = holders.filter(holder => !lastPressed || !(contains(holder, lastPressed) || contains(lastPressed, holder)));
  [visits, lastPressed] = [[], el];
  return needed.filter(isSeen).map(holder => {
    const title = isControl(holder) ? holder : titleIn(holder);
    return newDeed('hover', { subject: nameAny([title && !contains(el, title) ? (closest(title, at => isControl(at) && contains(holder, at)) ?? title) : null, holder], 'point') });
  });
}

/** What shows after a key was not shown by the pointer. */
export function forgetVisits(): void {
  visits = [];
}
