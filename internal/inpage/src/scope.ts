// Narrowing hits to a row, a section or the neighbourhood of another element.

import { arePeers, headingsOver, isMarkedRow, peersOf } from './context';
import { boxOf, closest, commonAncestor, contains, lineage, memo, styleOf } from './dom';
import { columnHeader } from './widgets/grid';
import { codedAs, headingLevel, KINDS } from './roles';
import { writtenText } from './text';
import { Fit, type Hit } from './types';
import { faceOf } from './visible';

/** Beyond this many pixels, things on different lines are not neighbours. */
const NEAR_PX = 250;
/** A container with more text than this is a part of the page, not one row. */
const ROW_CHARS = 600;

function distance(a: Element, b: Element): number {
  const [p, q] = [boxOf(faceOf(a)), boxOf(faceOf(b))];
  const dx = Math.max(0, p.left - q.right, q.left - p.right);
  const dy = Math.max(0, p.top - q.bottom, q.top - p.bottom);
  return dx + 4 * dy + 2 * Math.abs(p.top + p.height / 2 - q.top - q.height / 2);
}

const tableRowOf = memo((el: Element): Element | null => closest(el, KINDS.row));

/** An entry of a list may be wrapped in elements that hold nothing else. */
const hasPeers = (el: Element): boolean => peersOf(el).length > 0 || (el.parentElement?.childElementCount === 1 && hasPeers(el.parentElement));

/** Whether two elements belong to different entries of one list. */
function inDifferentRows(anchor: Element, el: Element, common: Element): boolean {
  const branch = (from: Element): Element[] => lineage(from).slice(0, lineage(from).indexOf(common));
  const [ours, theirs] = [branch(anchor), branch(el)];
  const [a, b] = [ours.at(-1), theirs.at(-1)];
  if (!a || !b) return theirs.some(at => at !== el && isMarkedRow(at));
  if (theirs.some(at => at !== el && isMarkedRow(at))) return true;
  if (!arePeers(a, b)) return false;
  return isMarkedRow(a) || codedAs(a, /^(row|item|card|tile|entry)$/) || !(isMarkedRow(common) || hasPeers(common));
}

/** How closely an element belongs with a text: 0 for not at all, more for closer. */
function sharesRow(anchor: Element, el: Element): number {
  const row = tableRowOf(anchor);
  if (row && !contains(row, el)) return 0;
  const common = commonAncestor(anchor, el);
  if (!row && inDifferentRows(anchor, el, common)) return 0;
  const small = isMarkedRow(common) || (common !== document.body && writtenText(common).length < ROW_CHARS);
  return small || distance(anchor, el) < NEAR_PX ? lineage(common).length : 0;
}

function inside(area: Element, el: Element): number {
  if (contains(area, el) && area !== el) return 1000;
  const title = closest(area, at => headingLevel(at) > 0);
  if (title && headingsOver(el).includes(title)) return 900;
  const cell = closest(el, KINDS.cell);
  const header = cell && columnHeader(cell);
  return header && contains(header, area) ? 900 : 0;
}

function beyond(relation: string, anchor: Element, el: Element): boolean {
  const [a, b] = [boxOf(anchor), boxOf(faceOf(el))];
  const level = b.top < a.bottom && b.bottom > a.top;
  if (relation === 'left') return level && b.right <= a.left + 2;
  if (relation === 'right') return level && b.left >= a.right - 2;
  return relation === 'above' ? b.bottom <= a.top + 2 : b.top >= a.bottom - 2 || (level && b.left >= a.right - 2);
}

/** Whether it stands in the column of one of the anchor's neighbours, and not in the anchor's own. */
function inOtherColumn(anchor: Element, el: Element): boolean {
  const inLine = (top: Element): boolean => boxOf(top).left < boxOf(el).right && boxOf(el).left < boxOf(top).right;
  const neighbours = (at: Element): Element[] => [...(at.parentElement?.children ?? [])].filter(other => other.localName === at.localName && Math.abs(boxOf(other).top - boxOf(at).top) < 2);
  return boxOf(el).top >= boxOf(anchor).bottom - 2 && lineage(anchor).slice(0, 3).some(at => !inLine(at) && styleOf(at).display !== 'inline' && neighbours(at).some(inLine));
}

export interface Place {
  hit: Hit;
  /** The place is a text, and stands for the row or section around it. */
  isText: boolean;
  /** It was called a row, so a heading in it does not reach past it. */
  isRow: boolean;
}

function affinity(relation: string, { hit, isText, isRow }: Place, el: Element): number {
  if (relation === 'in') return (isRow ? 0 : inside(hit.el, el)) || (isText ? sharesRow(hit.el, el) : 0);
  if (el === hit.el) return 0;
  if (relation === 'near') return sharesRow(hit.el, el);
  // A line that begins with its own label, as "Tags: red, blue" does, holds what stands under that label.
  if (relation === 'below' && isText && contains(hit.el, el)) return 1000;
  if (!beyond(relation, hit.el, el) || (relation === 'below' && inOtherColumn(hit.el, el))) return 0;
  const title = relation === 'below' && closest(hit.el, at => headingLevel(at) > 0);
  return title ? inside(title, el) : 1 / (1 + Math.round(distance(hit.el, el)));
}

/** Keeps, for each place, the hits that belong with it most closely. */
export function narrow(hits: Hit[], relation: string, places: Place[]): Hit[] {
  const kept = new Map<Element, Hit & { closeness: number }>();
  for (const place of places.slice(0, 50)) {
    let near = hits.map(hit => ({ ...hit, closeness: affinity(relation, place, hit.el) })).filter(hit => hit.closeness > 0);
    const bestFit = near.reduce((best, hit) => Math.max(best, hit.fit), Fit.None);
    near = near.filter(hit => hit.fit === bestFit);
    const closest = near.reduce((best, hit) => Math.max(best, hit.closeness), 0);
    near = near.filter(hit => hit.closeness === closest);
    if (relation === 'near' && near.length > 1) {
      near.sort((a, b) => b.score - a.score || distance(place.hit.el, a.el) - distance(place.hit.el, b.el));
      near = near.filter(hit => hit.score === near[0].score && distance(place.hit.el, hit.el) <= distance(place.hit.el, near[0].el) + 1);
    }
    for (const hit of near) {
      const loose = place.hit.fit === Fit.Partial;
      const anchor = place.isText ? place.hit.el : (place.hit.anchor ?? hit.anchor);
      kept.set(hit.el, { ...hit, anchor, looseScope: loose || place.hit.looseScope, doubtful: hit.doubtful || loose || place.hit.doubtful });
    }
  }
  // A name in a real row or in a section's heading outranks a passing mention, as in "Hello, Ann".
  const all = [...kept.values()];
  const firm = all.filter(hit => hit.closeness >= 900 || (hit.anchor && closest(commonAncestor(hit.anchor, hit.el), isMarkedRow)));
  return firm.length ? firm : all;
}
