// Text in a region that must not count as its content, such as the search term in "Results for Mug".

import { headingsOver } from '../context';
import { oneLine } from '../compare/text';
import { closest, contains, styleOf } from '../dom';
import { valueOf } from '../fields';
import { PURPOSES } from '../purpose';
import { headingLevel } from '../roles';
import { directText, shortText } from '../text';
import { saysEmpty } from '../tone';
import { drawnIn, orderOf } from '../visible';

/** Whether it only repeats what was searched for, in the region's title: "Results for Mug". */
function echoesSearch(region: Element, holder: Element, wanted: string): boolean {
  const line = closest(holder, at => !styleOf(at).display.startsWith('inline'));
  if (!line || line === region || drawnIn(region).find(directText) !== drawnIn(line).find(directText)) return false;
  const [text, query] = [shortText(line), wanted].map(part => oneLine(part).toLowerCase());
  return /\bfor:? ["']?$/.test(text.slice(0, text.lastIndexOf(query))) && PURPOSES.search().some(({ el }) => oneLine(valueOf(el)).toLowerCase() === query);
}

/** Whether the region says that it is empty, and the text stands under a later heading, such as "You may also like". */
function followsEmptiness(region: Element, holder: Element): boolean {
  const parts = drawnIn(region);
  const notice = parts.find(el => saysEmpty(directText(el)));
  const [heading] = headingsOver(holder);
  if (!notice || !heading || !contains(region, heading) || orderOf(heading) < orderOf(notice) || contains(heading, notice)) return false;
  return parts.filter(el => headingLevel(el) > 0 && orderOf(el) < orderOf(notice)).length <= 1;
}

export const isAside = (region: Element, holder: Element, wanted: string): boolean => echoesSearch(region, holder, wanted) || followsEmptiness(region, holder);
