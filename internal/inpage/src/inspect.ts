// What the keywords of a Robot suite ask of the page, beyond finding and acting.

import { evaluateDialect } from './dialect';
import { attr } from './dom';
import { read, type Reading } from './fields';
import { type Match, plainMatch } from './finding';
import { isControl, isDisabled } from './roles';
import { shortText, writtenText } from './text';
import { drawn, drawnIn, isSeen } from './visible';
import { tidy } from './words';

interface Inspected {
  count: number;
  seen: number;
  /** The first match that is seen, or else the first. */
  first?: Match;
  /** Of first, and then of the others if all were asked for. */
  readings: Reading[];
  html: string;
  headers: string[];
}

/** Reads the matches of a selector. Hidden text counts only with all, which absence checks ask for. */
export function inspect({ selector, attribute, all, html }: { selector: string; attribute: string; all: boolean; html: boolean }): Inspected {
  const found = evaluateDialect(selector);
  const first = found.find(isSeen) ?? found[0];
  const reading = (el: Element): Reading => {
    const own = read(el, attribute);
    const undrawn = !isSeen(el) && (all || el.matches('title, option'));
    return undrawn && own.entry === 'none' ? { ...own, text: el.textContent ?? '' } : own;
  };
  const row = first instanceof HTMLTableElement ? (first.tHead?.rows[0] ?? first.rows[0]) : undefined;
  return {
    count: found.length,
    seen: found.filter(isSeen).length,
    first: first && plainMatch(first),
    readings: first ? [first, ...(all ? found.filter(el => el !== first) : [])].map(reading) : [],
    html: first && html ? first.innerHTML : '',
    headers: [...(row?.cells ?? [])].map(cell => tidy(writtenText(cell))),
  };
}

/** The day of an open date picker, if its month is on show. */
export function dayOf({ date, heading }: { date: string; heading: string }): Match | null {
  const day = new Date(date + 'T12:00:00');
  const locales = [document.documentElement.lang, 'en-US', 'en-GB'].filter(locale => /^[a-z]{2,3}(-[A-Z]{2})?$/.test(locale));
  const spelled = (options: Intl.DateTimeFormatOptions): string[] => locales.map(locale => day.toLocaleDateString(locale, { month: 'long', year: 'numeric', ...options }));
  const says = (text: string, forms: string[]): boolean => {
    const plain = (words: string): string => ` ${tidy(words).toLowerCase().replace(/(\d)(st|nd|rd|th)\b/g, '$1').replace(/[,.]/g, '')} `;
    return forms.some(form => plain(text).includes(plain(form)));
  };
  const full = [date, ...spelled({ day: 'numeric' })];
  const marked = drawn().filter(isSeen).find(el => !el.matches('input') && ['data-date', 'data-day', 'data-value', 'aria-label', 'title'].some(name => attr(el, name) && says(attr(el, name), full)));
  if (marked) return plainMatch(marked);
  const title = evaluateDialect(heading || 'h1, h2, h3, h4, h5, caption, [role=heading], [aria-live]').find(el => isSeen(el) && says(writtenText(el), spelled({})));
  for (let month = title?.parentElement; month; month = month.parentElement) {
    const cells = drawnIn(month).filter(el => isSeen(el) && /^\d\d?$/.test(shortText(el)) && (isControl(el) || el.matches('td, [role=gridcell]')));
    const days = cells.filter(el => !cells.some(inner => inner !== el && el.contains(inner)));
    // The days of the month before may fill the first week.
    const own = days.slice(Math.max(days.findIndex(el => Number(shortText(el)) === 1), 0));
    const wanted = own.find(el => Number(shortText(el)) === day.getDate());
    if (days.length) return wanted && !isDisabled(wanted) ? plainMatch(wanted) : null;
  }
  return null;
}

interface Evaluated {
  value?: unknown;
  error?: string;
}

/** Runs in the page's own world, so it may use nothing from outside itself. */
function runner(source: string, channel: string): void {
  const answer = (reply: Evaluated): boolean => document.dispatchEvent(new CustomEvent(channel, { detail: JSON.stringify(reply) }));
  document.dispatchEvent(new CustomEvent(channel));
  new Promise(resolve => {
    let result: unknown;
    try {
      result = globalThis.eval(source);
    } catch (error) {
      if (!(error instanceof SyntaxError && /return/i.test(error.message))) throw error;
      result = new Function(source);
    }
    resolve(typeof result === 'function' ? result() : result);
  }).then(value => answer({ value })).catch(error => answer({ error: String(error) }));
}

/** Evaluates a suite's own script where the page's globals are. */
export function evaluateScript(source: string): Promise<Evaluated> {
  return new Promise(resolve => {
    const channel = `darn-${Math.random()}`;
    let started = false;
    document.addEventListener(channel, event => {
      const { detail } = event as CustomEvent<string | null>;
      started = true;
      if (detail) resolve(JSON.parse(detail) as Evaluated);
    });
    const script = document.createElement('script');
    script.nonce = document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce ?? '';
    script.textContent = `(${runner})(${JSON.stringify(source)}, ${JSON.stringify(channel)})`;
    document.documentElement.append(script);
    script.remove();
    if (!started) resolve({ error: "the page's Content Security Policy forbids scripts" });
  });
}
