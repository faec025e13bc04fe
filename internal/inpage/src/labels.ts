// The parts of a name or a row that change while the thing stays the same.

import { fold, singular, words } from './words';

/** These show a count of what they hold: "Cart 2". */
const HOLDS = /^(cart|basket|bag|inbox|unread|closed|(un)?star|fork|(un)?watch|like)$/;
/** These may follow a count in the singular: "3 Open", "1 item left". */
const COUNTED = /^(open|closed|unread|item|comment|result|message|notification)$/;
/** With these the number is the point: "30 days" is not "60 days". */
const MEASURES = /^(second|minute|hour|day|night|week|month|year|star|dollar|euro|pound|credit|point|mile|seat|guest|adult|room|user|licen[sc]e|row|serie|window)s$/;
const MOMENTS = new RegExp(
  String.raw`\b((\d+|an?|a few|less than an?) ?(sec(ond)?|min(ute)?|hour|day|week|month|year|[smhdwy])s? ago|(just )?now|seconds ago|today|yesterday`
  + String.raw`|last (week|month|year)|\d{1,2}:\d\d(:\d\d)?( ?[ap]\.?m\b)?|\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}/\d{2,4}`
  + String.raw`|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2}, \d{4})`, 'g');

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

export const isCounter = (name: string): boolean => withoutCounter(name) !== name;

/** A row's words, without its times and dates if it has others. */
export function rowWords(row: string): string {
  const plain = plainName(row);
  return words(plain.replace(MOMENTS, ' ')).join(' ') || words(plain).join(' ');
}
