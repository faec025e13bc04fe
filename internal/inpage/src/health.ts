// Whether the page is the app at work, or an error page in its place.

import { headings, landmarkOf } from './context';
import { screenCover } from './obscured';
import { headingLevel, isField, KINDS, roleOf } from './roles';
import { closest, contains } from './dom';
import { shortText, writtenText } from './text';
import { drawn, isSeen } from './visible';

const CRASH = /^(oops\W* ?)?(an? )?(unexpected |internal |unhandled )?((application|server|runtime) error|error (has )?occurred|something went wrong|bad gateway|service unavailable|(error )?[45]0[0-4]\b( |$)|(page )?not found)/i;
/** The statuses with which servers send a refused form back. */
const FORM_AGAIN = [400, 401, 403, 409, 422, 429];

/** Whether an element is in the header, footer, navigation or sidebar, which every page of a site repeats. */
export const inSiteFrame = (el: Element): boolean => /header|footer|nav|sidebar/.test(landmarkOf(el)) || ['header', 'footer', 'nav'].some(kind => KINDS[kind](el));

/** The page's top headings, outside its navigation. If an overlay such as a crash screen hides the page, only the overlay's count. */
export function mainHeadings(): Element[] {
  const cover = screenCover();
  const all = headings().filter(el => KINDS.heading(el) && isSeen(el) && (!cover || contains(cover, el)) && !/footer|nav|sidebar/.test(landmarkOf(el)));
  // A heading in the banner is often the site's name, and the page's own is the first below it.
  const top = (some: Element[]): Element[] => some.filter(el => some.every(other => headingLevel(other) >= headingLevel(el)));
  const own = top(all.filter(el => landmarkOf(el) !== 'header' && !closest(el, 'a[href]')));
  return [...new Set([...top(all).filter(el => headingLevel(el) === 1), ...own.slice(0, 1)])];
}

const hasForm = (): boolean => drawn().some(el => isField(el) && roleOf(el) !== 'searchbox' && !!closest(el, 'form') && isSeen(el) && !inSiteFrame(el));

/** Why this is an error page, or '' if it is not. A form that comes back with a status such as 422 is not one. */
export function errorPage(status: number): string {
  if (status >= 400 && !(FORM_AGAIN.includes(status) && hasForm())) return `the server answered with status ${status}`;
  // Telling which headings are the main ones is slow, and most pages have none that speaks of an error.
  if (!document.body || ![document.body, ...headings()].some(el => CRASH.test(shortText(el)))) return '';
  const titles = mainHeadings().map(shortText);
  const crash = (titles.length ? titles : [shortText(document.body)]).find(text => CRASH.test(text) && (!/^\d/.test(text) || /^\d+\W*($|.*(error|found|forbidden|gateway|unavailable))/i.test(text)));
  return crash && (screenCover() || writtenText(document.body).length < 1500) ? `the page says "${crash}"` : '';
}
