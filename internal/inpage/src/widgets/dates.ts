// Writing a date or time in the way that a field takes it.

import { momentIn } from '../compare/dates';

/** Which part of 2031-03-09T14:30 each type of input takes. */
const SPANS: Record<string, [number, number]> = { date: [0, 10], month: [0, 7], time: [11, 16], 'datetime-local': [0, 16] };

/** Rewrites a date or time that can mean only one thing as its input expects it. A day with no time stands for its noon. */
export function asInputTakes(value: string, type: string, isDay: boolean): string {
  if (!Object.hasOwn(SPANS, type) || /^(\d{4}-\d\d(-\d\dT.*)?|\d\d:\d\d(:[\d.]+)?)$/.test(value)) return value;
  const text = isDay ? `${value} 12:00` : value.replace(/^(\d\d?) ?([ap]m)$/i, '$1:00 $2');
  const moment = momentIn(text, true);
  const whole = type === 'time' ? /:/.test(text) : /\d{4}/.test(text) && (type !== 'datetime-local' || /:/.test(text));
  if (moment === null || moment !== momentIn(text, false) || !whole) return value;
  const formal = new Date(moment).toISOString().slice(...SPANS[type]);
  // The 31st of February must not turn into a day in March.
  const named = (text.match(/\d+/g) ?? []).map(Number);
  const isReal = !type.startsWith('date') || [formal.slice(0, 4), formal.slice(8, 10)].every(part => named.includes(Number(part)));
  return isReal ? formal : value;
}

/** Writes 2031-03-09 in the form that a field's placeholder or label shows, such as dd/mm/yyyy. */
export function asAsked(day: string, hints: string): string {
  const form = /\b(dd?|mm?|yyyy)([/.-])(dd?|mm?)\2(dd?|yyyy|yy)\b/.exec(hints.toLowerCase())?.[0];
  const [, yyyy, mm, dd] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(day) ?? [];
  if (!form || !yyyy) return day;
  const parts: Record<string, string> = { yyyy, yy: yyyy.slice(2), mm, m: String(Number(mm)), dd, d: String(Number(dd)) };
  return form.replace(/[a-z]+/g, part => parts[part]);
}
