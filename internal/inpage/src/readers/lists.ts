// Reading a list as a whole: which entries it has, and how often a text is shown.

import { oneLine, textMatches, timesIn } from '../compare/text';
import { boxOf, closest, parentOf } from '../dom';
import { inSiteFrame } from '../health';
import { legibleAsDisplayed, legibleText } from '../legible';
import { KINDS } from '../roles';
import { entries } from '../search';
import { drawnIn, isSeen } from '../visible';
import { clip } from '../words';
import type { Asked, Reader, Seen } from './reader';

const room = (list: Element[]): number => list.reduce((sum, el) => sum + boxOf(el).width * boxOf(el).height, 0);

/** The entries of the list that takes the most room. What a check expects plays no part in choosing it. */
function mainEntries(root: Element): Element[] {
  const pool = drawnIn(root).filter(el => el !== root && isSeen(el) && (root !== document.body || !inSiteFrame(el)));
  const all = new Set([entries('row', pool, false), entries('item', pool, root !== document.body)].flat().filter(el => oneLine(legibleText(el)) !== ''));
  const lists = new Map<Element | null, Element[]>();
  for (const el of all) {
    const holder = (KINDS.row(el) && closest(el, KINDS.table)) || parentOf(el);
    lists.set(holder, [...(lists.get(holder) ?? []), el]);
  }
  return [...lists.values()].sort((a, b) => room(b) - room(a))[0] ?? [];
}

function onlyIn(root: Element, { check, expected }: Asked): Seen {
  const [names, listed] = [expected.split('\n'), mainEntries(root)];
  const shows = (el: Element, name: string): boolean => textMatches({ ...check, op: 'contains' }, name, legibleText(el), legibleAsDisplayed(el));
  const matches = listed.length === names.length && names.every(name => listed.some(el => shows(el, name))) && listed.every(el => names.some(name => shows(el, name)));
  const first = listed.slice(0, 5).map(el => clip(oneLine(legibleText(el)))).join(' | ');
  return { matches, observed: `${listed.length} ${listed.length === 1 ? 'entry' : 'entries'}${first && `: ${first}`}`, fault: 'the list does not have just those entries' };
}

export const only: Reader = { page: asked => onlyIn(document.body, asked), element: onlyIn };

function timesShown(root: Element, { check, expected, question }: Asked): Seen {
  const text = question.other?.target?.name ?? '';
  const count = Math.max(...[legibleText(root), legibleAsDisplayed(root)].map(form => timesIn(check, text, form)));
  return { matches: count === Number(expected), observed: String(count), fault: `"${text}" is not shown as often as expected` };
}

export const times: Reader = { page: asked => timesShown(document.body, asked), element: timesShown };
