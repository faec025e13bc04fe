// The things that a page lists, and which of them each control belongs to.

import { isMarkedRow } from '../context';
import { adopt, closest, contains, element, lineage } from '../dom';
import { inSiteFrame, mainHeadings } from '../health';
import { isClickable, isControl, KINDS } from '../roles';
import { search } from '../search';
import { membersOf, thingsIn, titleOf } from '../sets';
import { directText, shortText } from '../text';
import type { Query } from '../types';
import { drawnIn, isSeen } from '../visible';

export interface Thing {
  title: string;
  /** Each piece of text in its row or card. */
  texts: string[];
  /** The controls there. */
  controls: number[];
  /** The page is about this one thing, as a product's own page is. */
  whole: boolean;
}

const isAction = (el: Element): boolean => el.matches('button, select, [role=button]');

function piecesOf(area: Element, control: Element | null): Element[] {
  return drawnIn(area).slice(0, 300).filter(el => directText(el) !== '' && isSeen(el) && !closest(el, at => at === control || (at !== area && contains(area, at) && isAction(at))));
}

function thingOf(area: Element, control: Element | null, heading?: Element): Thing {
  const pieces = heading ? [heading] : piecesOf(area, control);
  const title = heading ?? [titleOf(area), ...pieces].find(el => /\p{L}/u.test(shortText(el)) && pieces.some(piece => contains(el, piece)));
  const wordsOf = (el: Element): string => (drawnIn(el).some(inner => inner !== el && (inner === control || isAction(inner))) ? directText(el) : shortText(el));
  const named = title ? wordsOf(title) : '';
  return {
    title: named, texts: [...new Set([named, ...pieces.flatMap(el => [directText(el), wordsOf(el)])])].filter(Boolean), whole: !!heading,
    controls: drawnIn(area).filter(el => isClickable(el) && !inSiteFrame(el)).slice(0, 200).map(adopt),
  };
}

/**
 * The thing that a control belongs to: its row or card, or else the largest part of the page that holds no other of
 * these controls.
 */
function ownerOf(control: Element, rivals: Element[]): Thing {
  const chain = lineage(control).slice(1, -1);
  const shared = chain.findIndex(at => rivals.some(other => other !== control && contains(at, other)));
  const own = shared < 0 ? chain : chain.slice(0, shared);
  const headingIn = (at: Element): Element | undefined => mainHeadings().findLast(heading => contains(at, heading) && heading.localName === 'h1');
  const worded = (at: Element): boolean => piecesOf(at, control).some(el => /\p{L}{2}/u.test(directText(el)) && !closest(el, isControl)) || drawnIn(at).some(KINDS.heading);
  const row = own.find(at => (KINDS.row(at) || isMarkedRow(at) || KINDS.item(at)) && (worded(at) || piecesOf(at, control).length > 0) && !closest(at, '[role=menu]'));
  if (row && !headingIn(row)) return thingOf(row, control);
  const widest = own.at(-1) ?? control;
  const heading = headingIn(widest) ?? (shared < 0 && !row ? mainHeadings().at(-1) : undefined);
  if (!heading) return thingOf(widest, control);
  // The only row of a list stands under the page's heading too, so the words nearest to the control count as well.
  const thing = thingOf(widest, control, heading);
  const nearest = own.find(worded);
  return nearest && !contains(nearest, heading) ? { ...thing, texts: [...thing.texts, ...thingOf(nearest, control).texts] } : thing;
}

export function owners(refs: number[]): Thing[] {
  const all = refs.map(element);
  return all.map(control => ownerOf(control, all));
}

export const things = (noun: string): Thing[] => thingsIn(noun, document.body).slice(0, 100).map(el => thingOf(el, null));

/** Every element that a target in the singular stands for, in page order. */
export function members({ target, use }: Query): number[] {
  const found = search({ target, use }).map(hit => hit.el);
  return (found.length > 1 || target.name ? found : membersOf(target)).map(adopt);
}
