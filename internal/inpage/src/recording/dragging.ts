// What was dragged, and onto what. A list makes room during a drag, so its entries count where they stood at the start.

import { arePeers, isMarkedRow, peersOf } from '../context';
import { attr, boxOf, closest, contains, lineage, rootOf } from '../dom';
import { titleOfArea } from '../names';
import { shortText } from '../text';
import type { Point } from '../types';
import { hasWords, nameAny, type Named, titleIn } from './deeds';

export interface Dragged {
  item: Element;
  named: Named;
  others: { el: Element; box: DOMRect }[];
}

const isEntry = (el: Element): boolean => attr(el, 'draggable') === 'true' || isMarkedRow(el) || peersOf(el).length > 0;

export function pickUp(hit: Element): Dragged {
  const item = hasWords(hit) && !closest(hit, '[draggable=true], li, tr') ? hit : (lineage(hit).slice(0, -2).slice(0, 5).find(isEntry) ?? hit);
  const alike = (el: Element): boolean => el !== item && (arePeers(item, el) || (el.localName === item.localName && el.className === item.className));
  const others = [...(item.parentElement?.children ?? [])].filter(alike).map(el => ({ el, box: boxOf(el) }));
  return { item, named: nameAny([titleIn(item), item], 'point'), others };
}

export function landing({ item, others }: Dragged, { x, y }: Point): Named | null {
  const passed = others.find(({ el, box }) => el.isConnected && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom)?.el;
  if (passed) return nameAny([titleIn(passed), passed], 'area');
  // The item, or a copy of it, may be under the pointer.
  const carried = (el: Element): boolean => !!closest(el, at => at === item || (!contains(at, item) && !!shortText(item) && shortText(at) === shortText(item)));
  const under = (item.isConnected ? rootOf(item) : document).elementsFromPoint(x, y).find(el => !carried(el));
  const around = under ? lineage(under).slice(0, -2).slice(0, 4) : [];
  return around.length ? nameAny([hasWords(around[0]) ? around[0] : null, ...around.filter(titleOfArea), titleIn(around[0]), ...around], 'area') : null;
}
