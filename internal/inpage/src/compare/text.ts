// Comparing what a page says with what a test expects.

import type { Check } from '../protocol';
import { matchesPattern } from './pattern';

/** Stands between two rows or tiles in a text, so that no match runs from one into the next. */
export const ROW_BREAK = '\x1e';

const UNSEEN = /[\u200b\u00ad\ufeff\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Hangul}ー]/u;
/** Matches the text just before a word if it negates that word: "not ", "no results for ". */
const DENIAL = /(?:\b(?:not|no|non|never|cannot|no longer|failed to|unable to)|n't)(?: (?:be|been|yet|successfully))*[ -]$|\b(?:no|0|nothing|n't find|not find)(?: \w+){0,3} (?:for|matching|matches|named|called|containing):? ["']?$/i;

/**
 * Normalises what a reader would not tell apart, such as curly quotes. A run of white space stays a line break or a tab
 * if it had one.
 */
function evened(text: string): string {
  return text.normalize('NFC').replace(UNSEEN, '').replace(/[‘’‚ʼ]/g, "'").replace(/[“”„]/g, '"').replaceAll('…', '...').replace(/[‑−]/g, '-')
    .replace(/\s+/g, gap => (gap.includes('\n') ? '\n' : gap.includes('\t') ? '\t' : ' ')).trim();
}

/** A text on one line, as it is compared and remembered. */
export function oneLine(text: string): string {
  return evened(text.replaceAll(ROW_BREAK, ' ')).replace(/[\n\t]/g, ' ');
}

const inWord = (char = ''): boolean => /[\p{L}\p{N}\p{M}]/u.test(char) && !UNSPACED.test(char);

/** Whether a match is only a piece of a longer word, number or address. */
function runsOn(before: string, part: string, after: string): boolean {
  if ((inWord(before.at(-1)) && inWord(part[0])) || (inWord(part.at(-1)) && inWord(after[0]))) return true;
  if (/\d$/.test(part) && /^[.,:/]\d/.test(after)) return true;
  if (/^\p{Sc}?\d/u.test(part) && /(\d[.,:/]|(^|[\s(:])-\p{Sc}?|\p{Sc}-)$/u.test(before)) return true;
  return (/^[^\s@]+@/.test(part) && /\w[._+-]$/.test(before)) || (/@[^\s@]+\.\w+$/.test(part) && /^[.-]\w/.test(after));
}

/** How often part stands whole in text. With affirmed, "Not paid" does not count for "paid", nor "No results for Mug" for "Mug". */
function countWhole(text: string, part: string, affirmed: boolean): number {
  if (part === '') return 1;
  let count = 0;
  const flat = text.replace(/[\n\t]/g, ' ');
  for (let at = flat.indexOf(part); at >= 0; at = flat.indexOf(part, at + 1)) {
    const before = text.slice(Math.max(at - 60, 0), at);
    const denied = affirmed && /^\p{L}/u.test(part) && DENIAL.test(before);
    if (!denied && !runsOn(before, part, text.slice(at + part.length, at + part.length + 2))) count++;
  }
  return count;
}

const COMPARISONS: Record<string, (got: string, wanted: string) => boolean> = {
  equals: (got, wanted) => got === wanted,
  starts_with: (got, wanted) => got.startsWith(wanted),
  ends_with: (got, wanted) => got.endsWith(wanted),
  includes: (got, wanted) => got.includes(wanted),
  has_word: (got, wanted) => ` ${got} `.includes(` ${wanted} `),
  exists: got => got !== '',
};

export const ignoresCase = (check: Check): boolean => !!check.options?.includes('ignoring_case');

/**
 * Whether any form of a text compares as the check says, before its "not" is applied.
 * A presence respects letter case. An absence ignores it, so that it is harder to pass.
 */
export function textMatches(check: Check, expected: string, ...forms: string[]): boolean {
  const op = check.op || 'equals';
  const anyCase = !!check.not || ignoresCase(check);
  const given = forms.filter((form, i) => i === 0 || form !== '');
  if (op === 'matches') return given.some(form => matchesPattern(expected, oneLine(form), ignoresCase(check)));
  const cased = (text: string): string => (anyCase ? text.toLowerCase() : text);
  const wanted = cased(oneLine(expected));
  if (op === 'contains') return given.some(form => countWhole(cased(evened(form)), wanted, !check.not) > 0);
  if (!COMPARISONS[op]) throw new Error(`darn: text cannot be compared by "${op}"`);
  return given.some(form => COMPARISONS[op](cased(oneLine(form)), wanted));
}

/** How often a text has the expected one in it. */
export function timesIn(check: Check, expected: string, text: string): number {
  const cased = (one: string): string => (ignoresCase(check) ? one.toLowerCase() : one);
  return countWhole(cased(evened(text)), cased(oneLine(expected)), false);
}

/** Takes "Total:" off "Total: $30", where one element holds both. */
export function withoutLabel(text: string, label: string): string {
  const [whole, start] = [oneLine(text), oneLine(label)];
  return (start && whole.startsWith(start) && whole.slice(start.length).replace(/^[: ]+/, '')) || whole;
}

const EXCERPT_CHARS = 240;

/** The lines of a text that come nearest to what was wanted. Lines stay whole, since a cut could leave half a secret. */
export function excerpt(text: string, wanted: string): string {
  const lines = text.split(/[\n\x1e]/).map(oneLine).filter(Boolean);
  const terms = wanted.toLowerCase().split(/\s+/).filter(term => term.length > 2);
  const shared = lines.map(line => terms.filter(term => line.toLowerCase().includes(term)).length);
  const first = lines.join('').length > EXCERPT_CHARS ? shared.indexOf(shared.reduce((a, b) => Math.max(a, b), 0)) : 0;
  const kept: string[] = [];
  for (const line of lines.slice(first)) if (kept.join(' | ').length <= EXCERPT_CHARS) kept.push(line);
  return kept.join(' | ');
}
