// The extra words that narrow down an element: its side of the screen, its state, what its row says, or what it is for.

import { rowAround } from './context';
import { boxOf, closest, lineage } from './dom';
import { statesOf } from './fields';
import { namesOf } from './names';
import { codeNames, isControl, isDisabled } from './roles';
import { top } from './search';
import { writtenText } from './text';
import type { Hit, Target } from './types';
import { drawnIn, faceOf } from './visible';
import { fold, holds, stem, words } from './words';

/** Whether an element is in the state of that name, or its row or card says it. */
function has(el: Element, quality: string): boolean {
  const control = isControl(el) ? el : (drawnIn(el).find(isControl) ?? el);
  if (quality === 'enabled') return !isDisabled(control) && !/\b(sold out|out of stock|unavailable|not available)\b/i.test(writtenText(rowAround(el) ?? el));
  return statesOf(control)[quality] ?? holds(fold(writtenText(rowAround(el) ?? el)), fold(quality));
}

/** Keeps the hits that have, and lack, what the step says. */
export function qualified(hits: Hit[], { having, lacking }: Target): Hit[] {
  return hits.filter(({ el }) => (!having || has(el, having)) && (!lacking || !has(el, lacking)));
}

/** How far an element lies towards a side such as "top-right", in steps so coarse that neighbours in one bar are level. */
function towards(el: Element, side: string): number {
  const box = boxOf(faceOf(el));
  const [x, y] = [(box.left + box.width / 2) / innerWidth, (box.top + box.height / 2) / innerHeight];
  const along = { left: -x, right: x, top: -y, bottom: y, middle: -Math.hypot(x - 0.5, y - 0.5) };
  return Math.round(Object.entries(along).reduce((sum, [name, distance]) => sum + (side.includes(name) ? distance : 0), 0) * 50);
}

function sharedWords(el: Element, hint: string): number {
  const around = closest(el, at => writtenText(at) !== writtenText(el));
  const context = [...lineage(el).slice(0, 3).flatMap(at => codeNames(at).flat()), ...namesOf(el).flatMap(name => words(name.text)), ...words(writtenText(around ?? el).slice(0, 200))];
  const known = new Set(context.map(stem));
  return words(hint).filter(word => word.length > 2 && known.has(stem(word))).length;
}

/**
 * For a scope such as "the left menu": keeps every place at that edge of the window. The element sought inside them
 * decides between them.
 */
export function onItsSide(hits: Hit[], target: Target): Hit[] {
  const near = ({ el }: Hit): boolean => {
    const box = boxOf(el);
    const gaps = { left: box.left / innerWidth, right: 1 - box.right / innerWidth, top: box.top / innerHeight, bottom: 1 - box.bottom / innerHeight };
    const along = /left|right/.test(target.side ?? '') ? box.width < innerWidth / 2 : box.height < innerHeight / 2;
    return along && Object.entries(gaps).every(([side, gap]) => !target.side?.includes(side) || gap < 0.15);
  };
  const placed = target.side && !target.hint && target.side !== 'middle' ? hits.filter(near) : [];
  return placed.length ? placed : preferred(hits, target);
}

/** Breaks a tie by the side and the hint. Neither rules an element out. */
export function preferred(hits: Hit[], { side, hint }: Target): Hit[] {
  const placed = side && hits.length > 1 ? top(hits, hit => towards(hit.el, side)) : hits;
  return hint && placed.length > 1 ? top(placed, hit => sharedWords(hit.el, hint)) : placed;
}
