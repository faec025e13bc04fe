// The parts of a name or a row that change while the thing stays the same.

import { fold, holds, singular, words } from './words';

/** Names that are often followed by a count: "Cart 2". */
const HOLDS = /^(cart|basket|bag|inbox|unread|closed|(un)?star|fork|(un)?watch|like)$/;
/** These may follow a count in the singular: "3 Open", "1 item left". */
const COUNTED = /^(open|closed|unread|item|comment|result|message|notification)$/;
/** Units. The number before one is part of the name: "30 days" is not "60 days". */
const MEASURES = /^(second|minute|hour|day|night|week|month|year|star|dollar|euro|pound|credit|point|mile|seat|guest|adult|room|user|licen[sc]e|row|serie|window)s$/;
const MONTH = String.raw`(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?`;
const MOMENTS = new RegExp(
  String.raw`\b((\d+|an?|a few|less than an?) ?(sec(ond)?|min(ute)?|hour|day|week|month|year|[smhdwy])s? ago|(just )?now|seconds ago|today|yesterday`
  + String.raw`|last (week|month|year)|\d{1,2}:\d\d(:\d\d)?( ?[ap]\.?m\b)?|\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}/\d{2,4}`
  + String.raw`|${MONTH} \d{1,2}(, \d{4})?\b|\d{1,2} ${MONTH}( \d{4})?(?![a-z]))`, 'g');
/** A word or number with what is joined to it, after any sign of money and before the next word. */
const TOKEN = /(\p{Sc} ?)?#?[\p{L}\p{N}]+(?:[-_.,/][\p{L}\p{N}]+)*(?=( ?[\p{Sc}%]| \p{L}+)?)/gu;

/** A name without its case, its spacing and the marks at its end. */
export function plainName(name: string): string {
  return fold(name).replace(/[:* ]+$/, '') || fold(name);
}

const isPlural = (word: string): boolean => singular(word) !== word && !MEASURES.test(word) && !/\d/.test(word);

/** Drops a number that counts things rather than naming one: that of "issues 3", but not that of "issue 3". */
export function withoutCounter(name: string): string {
  const bracketed = /^(.+?) ?[([] ?\d{1,3}\+?( (new|unread|items?))? ?[)\]]$/.exec(name);
  if (bracketed) return bracketed[1];
  const leading = /^\d{1,3}\+? (\S+)(.*)$/.exec(name);
  if (leading && !name.includes(' per ') && (COUNTED.test(leading[1]) || isPlural(leading[1]))) return singular(leading[1]) + leading[2];
  const trailing = /^(.*?(\S*?))[:,· ]*(?<!\d)\d{1,3}\+?( items?)?$/.exec(name);
  const noun = trailing?.[1].split(' ').at(-1) ?? '';
  return trailing && (HOLDS.test(noun) || isPlural(noun)) ? trailing[1] : name;
}

/** Whether a token is an id or, with counts set, any number that is not an amount or a size. */
function varies(token: string, next: string, counts: boolean): boolean {
  if (!/\d/.test(token) || /[\p{Sc}%]/u.test(token + next) || MEASURES.test(next) || /^(\d+([.,]\d+)+|\d+\p{L}{1,3})$/u.test(token)) return false;
  return counts || token.startsWith('#') || (/^\d+$/.test(token) ? token.length >= 4 && !isPlural(next) : token.length >= 6);
}

/**
 * Replaces each id and date in a text with "#", unless it is in spoken, the words of the step. A text that would have
 * no letters left stays whole.
 */
export function steady(text: string, spoken: string, counts: boolean): string {
  const plain = plainName(text);
  const hide = (part: string): string => (holds(spoken, part.replace(/^#/, '')) ? part : '#');
  const hidden = plain.replace(MOMENTS, moment => (/\d|ago$/.test(moment) ? hide(moment) : moment))
    .replace(TOKEN, (token: string, _money: unknown, next?: string) => (varies(token, next?.trim() ?? '', counts) ? hide(token) : token));
  return /\p{L}/u.test(hidden) ? hidden : plain;
}

export const holdsId = (text: string): boolean => steady(text, '', false) !== plainName(text);

/** A row's words, without its times and dates if it has others. */
export function rowWords(row: string): string {
  const plain = plainName(row);
  return words(plain.replace(MOMENTS, ' ')).join(' ') || words(plain).join(' ');
}
