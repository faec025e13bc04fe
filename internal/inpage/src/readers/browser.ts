// Reading what the browser knows beside the document: dialogs, downloads and what went wrong.

import { textMatches } from '../compare/text';
import { openDialog } from '../context';
import { attr } from '../dom';
import { describeRefusal } from '../engine/situation';
import { isBroken } from '../fields';
import { nameOf } from '../names';
import { displayedText, writtenText } from '../text';
import { drawn } from '../visible';
import { tidy } from '../words';
import type { Reader, Seen } from './reader';

export const dialog: Reader = {
  page({ check, expected, question }) {
    const native = question.world.dialog ?? undefined;
    const open = native === undefined ? openDialog() : null;
    const [text, displayed] = open ? [writtenText(open), displayedText(open)] : [native ?? '', ''];
    if (!open && native === undefined) return { matches: !!check.not && expected !== '', observed: '', fault: 'no dialog opened', searched: true };
    return { matches: expected === '' || textMatches(check, expected, text, displayed), observed: tidy(text), value: tidy(text), was: open || check.not ? undefined : false, searched: true };
  },
  everyFrame: true,
  pageless: true,
};

const fitsGlob = (glob: string, name: string): boolean => new RegExp(`^${glob.replace(/[^\w*?]/g, '\\$&').replaceAll('*', '.*').replaceAll('?', '.')}$`, 's').test(name);

export const download: Reader = {
  page({ check, expected, question, memory }) {
    // Each download proves one check, so that an earlier one cannot stand for a later.
    const unclaimed = [...(question.world.downloads ?? []).entries()].filter(([i]) => !memory.claimed?.includes(i));
    const found = unclaimed.find(([, name]) => expected === '' || fitsGlob(expected, name) || textMatches(check, expected, name));
    return {
      matches: !!found, claims: found?.[0], value: found?.[1], was: check.not ? undefined : false, searched: true,
      observed: unclaimed.map(([, name]) => name).join(', ') || 'no download', fault: check.not ? 'a file was downloaded' : 'the file was not downloaded',
    };
  },
  pageless: true,
};

function faults(all: string[], what: string): Seen {
  return { matches: all.length > 0, observed: all.slice(0, 5).join(' | ') || 'none', fault: `there are ${all.length ? '' : 'no '}${what}`, searched: true };
}

/** The browser asks for an icon by itself, whatever the page says. */
const ofPage = (address: string): boolean => !/\/favicon\.ico\b/.test(address);

export const consoleErrors: Reader = { page: ({ traffic }) => faults(traffic.console.filter(ofPage), 'console errors'), everyFrame: true };

export const failedRequests: Reader = {
  page: ({ traffic }) => faults(traffic.failed.filter(({ url }) => ofPage(url)).map(describeRefusal), 'failed requests'),
  everyFrame: true,
};

export const brokenImages: Reader = {
  page() {
    const all = drawn().filter(el => el instanceof HTMLImageElement);
    // A lazy picture below the fold has not tried to load.
    for (const image of all) if (image.loading === 'lazy') image.loading = 'eager';
    const seen = faults(all.filter(isBroken).map(image => attr(image, 'src').slice(0, 120)), 'broken images');
    return { ...seen, unsure: seen.matches || all.every(image => image.complete) ? '' : 'a picture has not finished loading' };
  },
  everyFrame: true,
};

/** Links that the check for broken links must not fetch, since in many apps a GET to them changes something. */
const ACTS = /log.?(out|off)|sign.?(out|off)|delete|remove|destroy|unsubscribe|cancel|revoke|reset|disable|approve|toggle|add.?to/i;
/** The status of each link of this document that has been tried: 0 for no answer, and null while it is out. */
const tried = new Map<string, number | null>();

async function tryLink(address: string): Promise<void> {
  tried.set(address, null);
  const statusBy = (method: string): Promise<number> => fetch(address, { method, redirect: 'manual' }).then(answer => {
    void answer.body?.cancel();
    return answer.type === 'opaqueredirect' ? 302 : answer.status;
  }, () => 0);
  const status = await statusBy('HEAD');
  // Not every server answers a HEAD.
  tried.set(address, status > 0 && status < 400 ? status : await statusBy('GET'));
}

export const brokenLinks: Reader = {
  page() {
    const safe = (el: Element): el is HTMLAnchorElement => el instanceof HTMLAnchorElement && el.origin === location.origin && !attr(el, 'href').startsWith('#')
      && !el.matches('[data-method], [data-turbo-method]') && !ACTS.test(`${el.pathname}${el.search} ${nameOf(el)}`);
    const all = [...new Set(drawn().filter(safe).map(link => link.href.split('#')[0]))];
    for (const address of all) if (!tried.has(address)) void tryLink(address);
    const broken = all.filter(address => tried.get(address) === 0 || (tried.get(address) ?? 0) >= 400);
    const seen = faults(broken.map(address => `${new URL(address).pathname}: ${tried.get(address) || 'no answer'}`), 'broken links');
    return { ...seen, unsure: seen.matches || all.every(address => tried.get(address) !== null) ? '' : 'not every link has answered' };
  },
  everyFrame: true,
};
