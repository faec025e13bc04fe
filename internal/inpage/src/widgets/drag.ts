// Where a drag takes hold of an item, and where it lets go.

import { arePeers, peersOf } from '../context';
import { attr, boxOf, closest, contains, elementAt, lineage, styleOf } from '../dom';
import { iconOf } from '../names';
import { codeNames, headingLevel } from '../roles';
import { shortText } from '../text';
import type { Point } from '../types';
import { drawnIn, sightOf, Sight } from '../visible';
import { words } from '../words';

/** A list makes room once the pointer is past the middle of an item. This is how far past, as a share of its size. */
const PAST_MIDDLE = 0.25;

const invitesDrag = (el: Element): boolean =>
  /grab|move|all-scroll|[ns]-resize/.test(styleOf(el).cursor) || attr(el, 'draggable') === 'true' && !el.matches('a, img') || /sortable|draggable/i.test(attr(el, 'aria-roledescription'));

function looksLikeGrip(el: Element): boolean {
  const called = [attr(el, 'aria-label'), attr(el, 'title'), iconOf(el), ...codeNames(el).flat()].join(' ');
  return !/[\p{L}\p{N}]{2}/u.test(shortText(el)) && (/\b(drag|grip|handle|reorder|holder)\b/i.test(called) || /^[☰≡⠿⋮:]{1,2}$/.test(shortText(el)));
}

/** Whether a text is that of an entry in a list, and not the title of the list. */
export function namesEntry(text: Element): boolean {
  if (closest(text, at => headingLevel(at) > 0)) return false;
  const own = lineage(text).slice(0, -2).filter(at => words(shortText(at)).join() === words(shortText(text)).join());
  const isTwin = (a: Element, b: Element | null): boolean => a.localName === b?.localName && a.classList[0] === b.classList[0] && a.childElementCount === b.childElementCount && !!shortText(b);
  return own.some(at => at.matches('li, [role=listitem], [role=option]') || invitesDrag(at) || isTwin(at, at.nextElementSibling) || isTwin(at, at.previousElementSibling));
}

/** The part by which an item is dragged: its grip if it has one, and else itself. */
export function gripOf(el: Element): Element {
  if (invitesDrag(el)) return el;
  const chain = lineage(el).slice(0, -2).slice(0, 5);
  const item = chain.find(at => at.matches('li, tr, [role=row], [role=listitem]') || (peersOf(at).length > 0 && boxOf(at).width > boxOf(el).width)) ?? chain[1] ?? el;
  const parts = drawnIn(item).filter(part => !contains(part, el) && sightOf(part) !== Sight.Hidden);
  const grips = [parts.filter(invitesDrag), parts.filter(looksLikeGrip)].find(found => found.length) ?? [];
  // Several separate grips mean that "item" is really a list, and they belong to its other entries.
  return grips.length && grips.every(part => contains(grips[0], part)) && (looksLikeGrip(grips[0]) || !shortText(grips[0])) ? grips[0] : el;
}

const middleOf = (el: Element): Point => ({ x: boxOf(el).left + boxOf(el).width / 2, y: boxOf(el).top + boxOf(el).height / 2 });

/** Where to let go of an item that is held at a point. It is null if that is out of view. */
export function landingOn(end: Element, item: Element, from: Point): Point | null {
  const [moved, passed] = neighbours(item, end) ?? [];
  let point = middleOf(end);
  if (moved && passed) {
    const [a, b, box] = [middleOf(moved), middleOf(passed), boxOf(passed)];
    // The pointer stays in the same place on the item, so that the item itself comes to lie on the other.
    const on = (axis: 'x' | 'y', size: number): number => {
      const past = Math.abs(b[axis] - a[axis]) > size / 2 ? Math.sign(b[axis] - a[axis]) : 0;
      return b[axis] + (past ? past * size * PAST_MIDDLE : Math.max(2 - size / 2, Math.min(size / 2 - 2, from[axis] - a[axis])));
    };
    point = { x: on('x', box.width), y: on('y', box.height) };
  }
  return closest(elementAt(point.x, point.y), at => at === (passed ?? end)) ? point : null;
}

/** The two entries of one list that these elements are in. Entries of a tree take a drop in their middle. */
function neighbours(item: Element, end: Element): [Element, Element] | undefined {
  const moved = lineage(item).slice(0, 5).find(at => lineage(end).slice(0, 5).some(other => other.parentNode === at.parentNode));
  const passed = closest(end, at => at.parentNode === moved?.parentNode);
  if (!moved || !passed || moved === passed || moved.matches('[role=treeitem]')) return undefined;
  const alike = arePeers(moved, passed) || (moved.localName === passed.localName && moved.className === passed.className);
  // Two columns of a board are alike too, but what is dragged there is one card of several.
  const whole = boxOf(moved).height < Math.max(boxOf(item).height * 3, 100) && Math.abs(boxOf(moved).height - boxOf(passed).height) < boxOf(moved).height;
  return alike && whole ? [moved, passed] : undefined;
}
