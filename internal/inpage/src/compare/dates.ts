// Dates and times, as the page's locale writes them.

import { pageLocale } from './numbers';

const UNIT_MS: Record<string, number> = { second: 1e3, minute: 6e4, hour: 36e5, day: 864e5, week: 6048e5, month: 2592e6, year: 31536e6 };

/** From 0 for January, in English or the page's language; -1 for any other word. */
function monthOf(word: string): number {
  const names = (month: number): string[] => ['en', pageLocale()].map(locale => new Date(2001, month, 15).toLocaleString(locale, { month: 'long' }).toLowerCase());
  return word.length < 3 ? -1 : [...Array(12).keys()].findIndex(month => names(month).some(name => name.startsWith(word)));
}

function dayOf(text: string, dayFirst: boolean): number | null {
  const iso = /\b(\d{4})[-/](\d\d?)[-/](\d\d?)/.exec(text);
  if (iso) return Date.UTC(+iso[1], +iso[2] - 1, +iso[3]);
  const short = /\b(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)\b/.exec(text);
  if (short) {
    const [day, month] = dayFirst || short[2] === '.' || +short[1] > 12 ? [+short[1], +short[3]] : [+short[3], +short[1]];
    return Date.UTC(+short[4] + (short[4].length === 2 ? 2000 : 0), month - 1, day);
  }
  for (const { groups = {} } of text.matchAll(/(?:\b(?<before>\d\d?)(?:st|nd|rd|th|\.)? (?:of |de )?)?(?<month>\p{L}{3,})\.?(?: (?<after>\d\d?)(?:st|nd|rd|th)?\b(?!:))?(?:,? (?:de )?(?<year>\d{4}))?/gu)) {
    const day = groups.before ?? groups.after;
    const month = day || groups.year ? monthOf(groups.month) : -1;
    if (month >= 0) return Date.UTC(+(groups.year ?? new Date().getFullYear()), month, +(day ?? 1));
  }
  return null;
}

function timeOf(text: string): number | null {
  const time = /(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b)?/.exec(text);
  if (!time) return null;
  const hours = time[4] ? (+time[1] % 12) + (time[4] === 'p' ? 12 : 0) : +time[1];
  return ((hours * 60 + +time[2]) * 60 + +(time[3] ?? 0)) * 1000;
}

/** The moment that a text tells, in milliseconds. dayFirst says how to take 03/04/2031. */
export function momentIn(written: string, dayFirst = !/^en(-US)?$/.test(pageLocale())): number | null {
  const text = written.toLowerCase();
  const thisMinute = Math.floor(Date.now() / UNIT_MS.minute) * UNIT_MS.minute;
  const ago = /\b(\d+|an?) (second|minute|hour|day|week|month|year)s? ago/.exec(text);
  if (ago) return thisMinute - (Number(ago[1]) || 1) * UNIT_MS[ago[2]];
  if (/^(just now|now|today|yesterday)$/.test(text)) return thisMinute - (text === 'yesterday' ? UNIT_MS.day : 0);
  const [day, time] = [dayOf(text, dayFirst), timeOf(text)];
  return day === null && time === null ? null : (day ?? 0) + (time ?? 0);
}

/** The moments of a series, if each has one. One day above 12 shows which way round they are all written. */
export function momentsIn(texts: string[]): number[] | null {
  const dayFirst = texts.some(text => /\b(1[3-9]|[23]\d)[/-]\d\d?[/-]\d\d/.test(text) && !/\d{4}[/-]/.test(text)) || undefined;
  const all = texts.map(text => momentIn(text, dayFirst));
  return all.every(moment => moment !== null) ? all : null;
}
