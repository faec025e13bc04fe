// Reading which page is open.

import { addressMatches } from '../compare/address';
import { statusMatches } from '../compare/numbers';
import { ignoresCase, textMatches } from '../compare/text';
import { formOf, landmarkOf } from '../context';
import { attr, closest, contains, styleOf } from '../dom';
import { pageBefore } from '../engine/before';
import { errorPage, inSiteFrame, mainHeadings } from '../health';
import { legibleText } from '../legible';
import { nameOf } from '../names';
import { calm } from '../page';
import type { Memory } from '../protocol';
import { isLoginForm, isPassword, sameErrand } from '../purpose';
import { regionsShaped } from '../regions';
import { codedAs, isControl, isPressable, KINDS } from '../roles';
import { shortText } from '../text';
import { drawn, isSeen } from '../visible';
import { codeWords, singular, words } from '../words';
import type { Reader } from './reader';

export const url: Reader = {
  page({ check, expected, question, memory }) {
    const matches = (address: string): boolean => question.ask === 'check' && check.op !== 'changes' && addressMatches(check.op ?? 'equals', address, expected, ignoresCase(check));
    // An address that has just changed may redirect again. Leaving "was" unknown makes the check wait for the page to
    // settle.
    const same = memory.before?.url === location.href;
    return { matches: matches(location.href), was: same ? matches(location.href) : undefined, observed: location.href, value: location.href };
  },
};

export const title: Reader = {
  page({ check, expected, memory }) {
    const before = pageBefore(memory)?.title;
    return { matches: textMatches(check, expected, document.title), was: before === undefined ? undefined : textMatches(check, expected, before), observed: document.title, value: document.title, searched: true };
  },
};

export const pageStatus: Reader = {
  page: ({ expected, traffic: { status } }) => ({
    matches: statusMatches(status, expected), observed: String(status), value: String(status), unsure: status ? '' : 'the browser does not tell the status of this page',
  }),
};

export const load: Reader = {
  page({ traffic }) {
    const fault = traffic.load_error || errorPage(traffic.status) || (calm().blank ? 'the page is blank' : '');
    return { matches: !fault, observed: fault, fault: fault ? 'the page did not load' : 'the page loaded' };
  },
};

/** The page's login form. A login box in the site's header does not count, nor does a form for signing up. */
export function loginForm(): Element | undefined {
  const field = drawn().find(el => isPassword(el) && isSeen(el) && !inSiteFrame(el));
  const form = field && (formOf(field) ?? document.body);
  const signsUp = (el: Element): boolean => isPressable(el) && el.localName !== 'a' && formOf(el) === formOf(field ?? el) && sameErrand(nameOf(el), 'sign up');
  const signsIn = (el: Element): boolean => isPressable(el) && el.localName !== 'a' && sameErrand(nameOf(el), 'log in');
  return form && isLoginForm(form) && (drawn().some(signsIn) || !drawn().some(signsUp)) ? form : undefined;
}

const FILLER = /^(the|a|an|my|your|our|of|page|screen|view|html?|php|aspx?|index)$/;
const keyWords = (text: string): string[] => codeWords(text).filter(word => !FILLER.test(word)).map(singular);

/** Whether a title, heading or path has the name. It may say more, as "Select user to change" does for "users". */
function hasName(text: string, name: string): boolean {
  const [said, wanted] = [keyWords(text), keyWords(name)];
  const runs = said.flatMap((_, i) => [1, 2, 3].map(length => said.slice(i, i + length).join(' ')));
  return wanted.length > 0 && (wanted.every(word => said.includes(word)) || runs.some(run => run.replaceAll(' ', '') === wanted.join('') || sameErrand(run, name)));
}

/** The site's own name, taken from the first link in its header. */
const siteNames = (): string[] => drawn().filter(el => el instanceof HTMLAnchorElement && landmarkOf(el) === 'header' && !closest(el, 'nav li')).slice(0, 1).map(el => words(nameOf(el)).join(' '));

/** A title's first part names the page, unless that is the site's name. A later part must be just the name. */
function titleHas(name: string): boolean {
  const parts = document.title.split(/\s+[|·•:›»‹–—-]+\s+|: /).filter(part => !siteNames().includes(words(part).join(' ')));
  // "Editing: Spring menu - Site" is the page of the spring menu.
  const subject = /^[^|·•–—]+?: (.+?)\s+[|·•–—-]\s/.exec(document.title)?.[1] ?? '';
  return hasName(parts[0] ?? '', name) || (subject !== '' && keyWords(subject).join() === keyWords(name).join()) || (parts.length === 2 && keyWords(parts[1]).join() === keyWords(name).join() && !mainHeadings().some(el => hasName(parts[0], shortText(el))));
}

/** The end of the path, or of the route in the fragment. What comes before names a section, and not this page. */
function pathEnd(): string {
  const route = /^#!?\//.test(location.hash) ? location.hash.split('?')[0] : location.pathname;
  return route.split('/').findLast(part => /\p{L}/u.test(part) && keyWords(part).length > 0 && !/^[\da-f-]{8,}$/.test(part)) ?? '';
}

function headings(): string[] {
  const large = (el: Element): boolean => codedAs(el, /^(title|heading)$/) && parseFloat(styleOf(el).fontSize) >= 18 && !closest(el, at => isControl(at) || KINDS.item(at)) && shortText(el) !== '' && isSeen(el);
  const marked = mainHeadings();
  return (marked.length ? marked : drawn().filter(large).slice(0, 1)).map(shortText);
}

function currentItems(): string[] {
  const current = (el: Element): boolean => el.matches('[aria-current]:not([aria-current=false])')
    || (el.matches(':is(a, button):is(.active, .current), .active > a, .current > a') && (inSiteFrame(el) || regionsShaped('sidebar').some(bar => contains(bar, el))));
  return drawn().filter(el => current(el) && isSeen(el)).map(nameOf);
}

function isHome(): boolean {
  const leadsHere = (el: Element): boolean => el instanceof HTMLAnchorElement && /^(home|home ?page|start)$/i.test(nameOf(el)) && el.pathname === location.pathname && !attr(el, 'href').startsWith('#');
  return pathEnd() === '' && !/\d/.test(location.pathname) ? true : drawn().some(leadsHere);
}

/** A page is known by its title, main heading, current navigation item or path. A link to it is not enough. */
function isPage(name: string, memory: Memory): boolean {
  if (headings().some(heading => hasName(heading, name))) return true;
  // An app may show its login form at any address, and under any title.
  if (loginForm()) return sameErrand(keyWords(name).join(' '), 'log in');
  // A router may change the address and the navigation, and fail to change the view.
  if (memory.before?.url !== location.href && pageBefore(memory)?.text === legibleText(document.body)) return false;
  const home = /^(home|homepage|start|front|main|landing)$/.test(keyWords(name).join(' '));
  return titleHas(name) || hasName(pathEnd(), name) || currentItems().some(item => hasName(item, name)) || (home && isHome());
}

export const page: Reader = {
  page: ({ check, expected, memory }) => ({
    matches: isPage(expected, memory), fault: `this is ${check.not ? 'still' : 'not'} the ${expected} page`,
    observed: `the title "${document.title}", the heading "${headings()[0] ?? ''}" and the path ${location.pathname}`,
  }),
};
