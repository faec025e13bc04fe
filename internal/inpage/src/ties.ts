// Tie-breakers for words that fit several elements, and fallbacks for words that fit none exactly.

import { areaOf, headingsOver, isMarkedRow, openDialog, rowKey } from './context';
import { attr, closest, commonAncestor, contains, focused, lineage, parentOf, rootOf } from './dom';
import { inSiteFrame } from './health';
import { nameOf } from './names';
import { isPassword } from './purpose';
import { codedAs, codeNames, isControl, isField, KINDS, roleOf } from './roles';
import { placesOf } from './search';
import { shortText } from './text';
import { Fit, type Hit, type Target } from './types';
import { drawn, drawnIn, isSeen, isUsable } from './visible';
import { stem, words } from './words';

/** What is in an open dialog comes before a better name behind it, which nobody could use. */
export function modalFirst(hits: Hit[]): Hit[] {
  const dialog = hits.length > 1 && hits.length < 500 ? openDialog() : null;
  const inside = hits.filter(hit => dialog && contains(dialog, hit.el) && closest(hit.el, isControl) && isUsable(hit.el));
  return inside.length && !hits.some(hit => hit.fit === Fit.Exact && isUsable(hit.el)) ? inside : hits;
}

/** Of twins, the one in the menu that the last click opened is meant. */
export function justOpened(hits: Hit[]): Hit[] {
  const opener = hits.length > 1 ? focused() : null;
  if (!opener?.matches('[aria-haspopup], [aria-expanded=true], summary')) return hits;
  const menu = rootOf(opener).getElementById(attr(opener, 'aria-controls')) ?? opener.nextElementSibling;
  const inside = hits.filter(hit => menu && contains(menu, hit.el));
  return inside.length && !isMarkedRow(menu ?? opener) ? inside : hits;
}

/** Of links with one number, the one that stands in a line of page numbers is meant, and not those in a table's cells. */
export function inPager(hits: Hit[]): Hit[] {
  const paging = ({ el }: Hit): boolean => {
    const neighbours = [-1, 1].map(step => String(Number(shortText(el)) + step));
    const line = /^\d+$/.test(shortText(el)) && isControl(el) && !closest(el, KINDS.cell) ? closest(el, at => shortText(at) !== shortText(el)) : null;
    return !!line && words(shortText(line)).some(word => neighbours.includes(word));
  };
  const pagers = hits.length > 1 ? hits.filter(paging) : [];
  return pagers.length ? pagers : hits;
}

/** Of a row's checkboxes, the one that selects the row is meant, and not one that pins or stars it. */
export function selecting(boxes: Hit[]): Hit[] {
  const own = boxes.filter(({ el }) => /\bselect/i.test(nameOf(el)));
  return own.length ? own : boxes;
}

/** The placeholder text of an empty list. This is looser than saysEmpty in tone.ts, since it only breaks a tie and passes no check. */
const INVITES = /^(no\b|nothing|there (is|are) no|you (have no|don['’]t have|haven['’]t))|\b(is empty|yet|get started)\b/i;

function inPlaceholder(el: Element): boolean {
  return lineage(el).slice(1, -2).slice(0, 3).some(at => codedAs(at, /^(empty|placeholder|blankslate)$/) || (INVITES.test(shortText(at)) && drawnIn(at).filter(isControl).length <= 2));
}

/** Resolves two hits that are really one target: a picture and its title, or a button and its copy in an empty list's placeholder. */
export function withoutEchoes(hits: Hit[]): Hit[] {
  if (hits.length !== 2) return hits;
  // A heading that is labelled by its own text has the name twice.
  if (contains(hits[0].el, hits[1].el) && shortText(hits[0].el) !== '' && shortText(hits[0].el) === shortText(hits[1].el) && !isControl(hits[1].el)) return [hits[0]];
  const worded = hits.filter(hit => shortText(hit.el) !== '');
  const card = commonAncestor(hits[0].el, hits[1].el);
  const close = card !== document.body && hits.every(hit => lineage(hit.el).indexOf(card) <= 4);
  const pictured = hits.some(hit => shortText(hit.el) === '' && (hit.el.matches('img') || hit.el.querySelector('img')));
  if (worded.length === 1 && close && pictured) return worded;
  const outside = hits.filter(hit => !inPlaceholder(hit.el));
  return outside.length === 1 && hits.every(hit => isControl(hit.el)) ? outside : hits;
}

/** Whether a scope is only the tester's own word for a region, which the page does not have. A row, card or dialog never is. */
export function isInformalPlace({ scope }: Target): boolean {
  const place = scope?.target;
  if (!place || scope.relation !== 'in' || place.quoted || place.selector || place.ordinal || place.scope) return false;
  return /^(|menu|nav|sidebar|header|footer|section|main|form)$/.test(place.kind ?? '') && !/\p{Lu}|\d/u.test(place.name ?? '') && placesOf(place).length === 0;
}

/**
 * For a scope that the page does not have: the only control with exactly the name, unless it clearly belongs to another
 * row or section.
 */
export function aloneOutside(hits: Hit[], { scope }: Target): Hit[] {
  const exact = hits.filter(hit => hit.fit === Fit.Exact && closest(hit.el, isControl));
  const titled = (el: Element): boolean => /^(section|form)$/.test(scope?.target.kind ?? '') && !!scope?.target.name && headingsOver(el).slice(0, 1).some(heading => areaOf(heading) !== null || heading.localName !== 'h1');
  const inRow = (el: Element): boolean => rowKey(el) !== null && !closest(parentOf(el), at => KINDS.nav(at) || KINDS.menu(at));
  return exact.length === 1 && !inRow(exact[0].el) && !titled(exact[0].el) ? [{ ...exact[0], doubtful: true, unplaced: true }] : [];
}

/** "The confirmation field" is the only field in view, if that has no short label which calls it something else. */
export function onlyField({ name = '', quoted, scope }: Target): Hit[] {
  const dialog = openDialog();
  const all = (dialog ? drawnIn(dialog) : drawn()).filter(el => isField(el) && isUsable(el) && roleOf(el) !== 'searchbox' && !inSiteFrame(el));
  const label = all.length === 1 ? words(nameOf(all[0])).length : 1;
  return !quoted && !scope && !/\p{Lu}/u.test(name) && (label === 0 || label >= 4) && !isPassword(all[0]) ? [{ el: all[0], fit: Fit.Hint, score: 0, doubtful: true }] : [];
}

/** "The current step" or "the selected tab" is the one that the page marks so. */
export function markedCurrent({ name = '', noun = '' }: Target): Hit[] {
  const [state, ...thing] = words(`${name} ${noun}`);
  if (!/^(current|active|selected)$/.test(state ?? '') || !thing.length) return [];
  const marked = drawn().filter(el => el.matches('[aria-current]:not([aria-current=false]), [aria-selected=true], .active, .current, .selected') && isSeen(el) && shortText(el) !== '');
  const sorts = (el: Element): string[] => [attr(el, 'aria-current'), roleOf(el), ...lineage(el).slice(0, 3).flatMap(at => codeNames(at).flat())].map(stem);
  return marked.filter(el => sorts(el).includes(stem(thing.at(-1) ?? ''))).map(el => ({ el, fit: Fit.Hint, score: 0 }));
}
