// The errors, warnings and notices of success that a page shows.

import { pageLocale } from './compare/numbers';
import { formOf } from './context';
import { attr, closest, contains, lineage, once, rootOf, styleOf } from './dom';
import { overhear } from './listeners';
import { nameOf } from './names';
import { isLoader } from './page';
import { codedAs, codeNames, headingLevel, isControl, isPressable, KINDS, takesValue } from './roles';
import { directText, shortText, writtenText } from './text';
import { isRed, tellsOfFailure, tellsOfSuccess } from './tone';
import { drawn, drawnIn, isSeen } from './visible';
import { fold, holds, tidy } from './words';

export type Tone = 'error' | 'success' | 'warning';

const STYLES: Record<Tone, RegExp> = {
  error: /error|danger|invalid|negative|fail/,
  success: /success|positive|\bok\b/,
  warning: /warn|caution/,
};

const isBox = (el: Element): boolean => el.hasAttributes() && KINDS.message(el) && shortText(el) !== '' && !closest(el, isPressable);

/** Whether a message has this tone, by its classes or, if they state none, by its words. A role=alert with neither is an error. */
function hasTone(el: Element, tone: Tone): boolean {
  const style = [el, ...el.children, el.parentElement ?? el].flatMap(at => codeNames(at).flat()).join(' ');
  if (STYLES[tone].test(style)) return true;
  if (/success|positive|info|warn|error|danger/.test(style)) return false;
  const good = tellsOfSuccess(shortText(el));
  if (tone === 'success') return good;
  return tone === 'error' && !good && (attr(el, 'role') === 'alert' || /\b(error|failed|invalid|incorrect|wrong|unable|could not|couldn['’]t)\b/i.test(shortText(el)));
}

const pointedAt = (field: Element): Element[] =>
  (attr(field, 'aria-errormessage') || attr(field, 'aria-describedby')).split(' ').flatMap(id => (id && rootOf(field).getElementById(id)) || []);

const besideField = (el: Element): boolean => lineage(el).slice(1, 3).some(at => at !== document.body && drawnIn(at).slice(0, 50).some(takesValue));

/** Whether plain text is an error: by its class, by an invalid field that points to it, by starting with "Error:", or by being red. */
function isPlainError(el: Element, explanations: Set<Element>): boolean {
  const text = directText(el);
  if (!/\p{L}{3}|\p{sc=Han}/u.test(text) || closest(el, at => isControl(at) || headingLevel(at) > 0 || at.localName === 'label')) return false;
  const sentence = text.includes(' ') || besideField(el);
  return (sentence && codedAs(el, /^(danger|error|invalid)$/)) || explanations.has(el) || /^error ?[:!]/i.test(text)
    || (sentence && !closest(el, 'td, del, s') && isRed(el) && (tellsOfFailure(text) || (besideField(el) && !/\p{Sc}|%/u.test(text))));
}

/** The messages on show that have a tone. */
export function messagesIn(tone: Tone): Element[] {
  const explanations = new Set(drawn().filter(el => attr(el, 'aria-invalid') === 'true').flatMap(pointedAt));
  const all = drawn().filter(el => ((isBox(el) && hasTone(el, tone)) || (tone === 'error' && isPlainError(el, explanations))) && isSeen(el));
  return all.filter(el => !all.some(outer => outer !== el && contains(outer, el)));
}

/**
 * The fields that failed the browser's own validation since the last input. Its bubble is not in the DOM, so they are
 * noted from the "invalid" event.
 */
let stopped = new WeakSet<Element>();

export function listenForRefusals(): void {
  addEventListener('invalid', event => stopped.add(event.composedPath()[0] as Element), true);
  for (const type of ['pointerdown', 'keydown']) overhear(type, () => { stopped = new WeakSet(); });
}

function browserSays(field: Element): string {
  const refused = (stopped.has(field) || field.matches(':user-invalid')) && !formOf(field)?.noValidate;
  return refused ? ((field as HTMLInputElement).validationMessage ?? '') : '';
}

export const isMarkedInvalid = (field: Element): boolean =>
  browserSays(field) !== '' || attr(field, 'aria-invalid') === 'true' || [...field.classList].some(name => /^(is-invalid|has-error|invalid|error)$/.test(name));

/** Whether an element, or the text that was looked for in it, is a message or a sign of progress. */
export function isFleeting(el: Element, text: string): boolean {
  const floats = (at: Element): boolean => KINDS.message(at) || isLoader(at) || at.matches('progress, [role=progressbar], [role=timer], [role=tooltip]') || (styleOf(at).position === 'fixed' && writtenText(at).length < 300);
  return closest(el, floats) !== null || tellsOfSuccess(text) || tellsOfFailure(text) || /^\p{L}+ing\b|(…|\.\.\.)$|\d ?%|\b(wait|pending|queued|in progress|seconds?)\b/iu.test(text);
}

/** An alert of no stated tone may be good news. It is surely an error by its words, its colour or its place in a form. */
function isSurelyError(el: Element, text: string): boolean {
  const styled = [el, ...el.children, el.parentElement ?? el].some(at => STYLES.error.test(codeNames(at).flat().join(' ')) || isRed(at));
  return styled || tellsOfFailure(text) || /^(enter|choose|select|pick|fill|check|use|add|try|only)\b/i.test(text) || !!closest(el, 'form') || !pageLocale().startsWith('en');
}

export interface Complaint {
  el: Element;
  text: string;
  /**
   * It is certainly an error, and so proves that an action was rejected. An unsure one only stops an action from
   * counting as a success.
   */
  sure: boolean;
}

/** Every error on show, the browser's own among them. */
export const errors = once((): Complaint[] => [
  ...messagesIn('error').map(el => ({ el, text: tidy(writtenText(el)), sure: isSurelyError(el, tidy(writtenText(el))) })),
  ...drawn().filter(el => takesValue(el) && browserSays(el)).map(el => ({ el, text: browserSays(el), sure: true })),
]);

/** The errors that a field points to, that stand in its own part of the form, or that name it. */
export function errorsFor(field: Element): Complaint[] {
  const others = (at: Element): boolean => drawnIn(at).some(el => takesValue(el) && !contains(field, el) && isSeen(el) && !(attr(el, 'name') && attr(el, 'name') === attr(field, 'name')));
  const own = lineage(field).slice(0, 5).findLast(at => !others(at)) ?? field;
  const name = fold(nameOf(field)).replace(/[:* ]+$/, '');
  return errors().filter(({ el, text }) => contains(own, el) || pointedAt(field).some(at => contains(at, el) || contains(el, at))
    || (!takesValue(el) && (el === own.nextElementSibling || holds(fold(text), name))));
}
