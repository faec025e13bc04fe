// Finding the links and the code in an email.

import { oneLine, textMatches } from '../compare/text';
import type { Email } from '../protocol';

interface Link {
  url: string;
  /** What it says or, for an address that is written out, its path and the words before it. */
  text: string;
  bare: boolean;
}

const ADDRESS = /https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]']/gi;

function isWebAddress(url: string): boolean {
  try {
    return /^https?:$/.test(new URL(url).protocol);
  } catch {
    return false;
  }
}

export function linksOf(email: Email): Link[] {
  const anchors = email.links.map(({ url, text }) => ({ url: url.trim(), text: oneLine(text), bare: false })).filter(({ text }) => !/^https?:/i.test(text));
  const written = [...email.text.matchAll(ADDRESS)].filter(([url]) => isWebAddress(url)).map(({ 0: shown, index }) => {
    // If the address is the text of an anchor, a click goes to the anchor's href, which may differ.
    const url = email.links.find(link => oneLine(link.text) === shown)?.url.trim() ?? shown;
    const lead = email.text.slice(Math.max(index - 200, 0), index).split(ADDRESS).at(-1)?.trim().split('\n').at(-1);
    return { url, text: `${lead} ${new URL(shown).pathname.replace(/[\W_]+/g, ' ')}`, bare: true };
  });
  return [...anchors, ...written].filter(({ url }) => isWebAddress(url));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const stem = (word: string): string => word.replace(/(?<=\p{L}{4})(ications?|ations?|at(?:e[ds]?|ing)|ing|ed|es?|s|y)$/u, '').replace(/er$/, 'r');

/** Whether a text has each of the words in some form, and does not deny it: "Confirm" will do for "confirmation". */
export function hasStems(text: string, wanted: string): boolean {
  const [lower, all] = [text.toLowerCase(), [...new Set(wordsOf(text))]];
  const stands = (word: string): boolean => textMatches({ of: 'text', op: 'contains' }, word, lower);
  return wordsOf(wanted).length > 0 && wordsOf(wanted).every(word => all.some(other => stem(other) === stem(word) && stands(other)));
}

/** The links that fit a name best. With no name, all do. */
export function linksNamed(email: Email, name: string): Link[] {
  const all = linksOf(email);
  const fits: ((link: Link) => boolean)[] = [
    link => !name || link.text.toLowerCase() === oneLine(name).toLowerCase(),
    link => !link.bare && hasStems(link.text, name),
    link => link.bare && hasStems(link.text, name),
  ];
  return fits.map(fit => all.filter(fit)).find(found => found.length) ?? [];
}

const hostOf = (url: string): string => new URL(url).hostname.replace(/^(127\.0\.0\.1|\[::1\])$/, 'localhost');

export const leadsToApp = (url: string, app: string): boolean => isWebAddress(app) && hostOf(url) === hostOf(app);

/** The parts of a URL that are not ordinary words, and so may be secret tokens. */
export function tokensOf(url: string): string[] {
  const { pathname, search, hash } = new URL(url);
  const parts = [...pathname.split('/'), ...`${search}&${hash}`.split(/[?&#/]/).map(pair => pair.replace(/^[^=]*=/, ''))];
  const tokens = parts.filter(part => part.length >= 6 && !/^[a-z]{1,14}([-_.][a-z]{1,14})*$/.test(part));
  return [...tokens, ...tokens.map(token => new URLSearchParams(`t=${token}`).get('t') ?? token)];
}

const CODE = /(?<![\p{L}\p{N}\p{Sc}#@+/_-]|\d[.,: ])(?:\d{3}[ -]\d{3}|(?=[A-Z-]*\d)[A-Z\d]{3,5}-[A-Z\d]{3,5}|(?=[A-Z]*\d)[A-Z\d]{4,12})(?![\p{L}\p{N}@%/_-]|[.,: ]\d)/gu;
const CODE_WORD = String.raw`(?<!\b(?:zip|postal|post|area|country|sort|promo|discount|coupon) )\b(?:code|passcode|pin|otp|token|one-time password)\b`;
const NAMED_BEFORE = new RegExp(String.raw`${CODE_WORD}[^\d.!?\n]*[.:]?\s*$`, 'i');
const NAMED_AFTER = new RegExp(String.raw`^ (?:is|as) (?:your|the) [^\d.!?\n]*${CODE_WORD}`, 'i');

/** The likeliest codes: those that the email calls one, else six to eight digits on a line of their own. */
export function codesIn(email: Email): string[] {
  const text = `${email.subject}.\n${email.text}`.replace(ADDRESS, ' ').replace(/[^\S\n]+/g, ' ').replace(/ ?\n\s*/g, '\n');
  const all = [...text.matchAll(CODE)].map(({ 0: code, index }) => ({
    code, before: text.slice(Math.max(index - 120, 0), index), after: text.slice(index + code.length, index + code.length + 120),
  }));
  const named = all.filter(({ before, after }) => NAMED_BEFORE.test(before) || NAMED_AFTER.test(after));
  const alone = all.filter(({ code, before, after }) => /^[\d -]{6,8}$/.test(code) && /\n$/.test(before) && /^(\n|$)/.test(after));
  return [...new Set((named.length ? named : alone).map(({ code }) => code.replace(' ', '')))];
}

/** A link as a failure may quote it. */
export function linkWords({ url, text, bare }: Link): string {
  return bare ? tokensOf(url).reduce((path, token) => path.replace(token, '•••'), new URL(url).pathname) : text;
}

/** Hides all that could be a code or a link's token. */
export function withoutSecrets(text: string, email: Email): string {
  const codes = codesIn(email).reduce((rest, code) => rest.replaceAll(code, '•••'), text.replace(ADDRESS, '(a link)'));
  return codes.replace(/\d{3}[ -]\d{3}|(?=[\w-]*\d)[\w-]{4,}/g, '•••');
}
