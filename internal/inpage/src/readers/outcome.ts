// Reading how an action ended: in a success, in an error, with someone logged in, with some content on show.

import { oneLine, textMatches } from '../compare/text';
import { closest } from '../dom';
import { isNewDocument, pageBefore } from '../engine/before';
import { describeRefusal } from '../engine/situation';
import { changesData, followsAction, isToApp } from '../engine/traffic';
import { statesOf } from '../fields';
import { inSiteFrame } from '../health';
import { legibleText } from '../legible';
import { type Complaint, errors, errorsFor, isMarkedInvalid, messagesIn } from '../messages';
import { nameOf } from '../names';
import { sameErrand } from '../purpose';
import { codedAs, isControl, isPressable, KINDS, takesValue } from '../roles';
import { thingsIn, valuesOf } from '../sets';
import { shortText } from '../text';
import { tellsOfFailure, tellsOfSuccess } from '../tone';
import { drawn, isSeen } from '../visible';
import { singular } from '../words';
import type { Asked, Reader, Seen } from './reader';
import { loginForm } from './whereabouts';

const alertsOf = ({ question: { world } }: Asked): string[] => [...(world.alerts ?? []), ...(world.dialog ? [world.dialog] : [])];

function amongErrors(all: Complaint[], asked: Asked, alerts: string[] = []): Seen {
  const { check, expected, memory } = asked;
  const says = (text: string): boolean => check.op === 'exists' || !expected || textMatches(check, expected, text);
  const texts = [...all.filter(({ sure }) => sure || check.not || expected).map(({ text }) => text), ...alerts];
  const found = texts.filter(says);
  return {
    matches: found.length > 0, observed: texts.join(' | ') || 'no error', value: texts[0], searched: true, prompt: true,
    was: pageBefore(memory) && found.length ? found.every(text => memory.before?.errors.includes(text)) : undefined,
    fault: check.not ? 'the page shows an error' : 'the page does not show the error',
  };
}

export const error: Reader = {
  page: asked => amongErrors(errors(), asked, alertsOf(asked).filter(tellsOfFailure)),
  element: (el, asked) => amongErrors(errorsFor(el), asked),
  everyFrame: true,
};

/** The lines that the last action brought. On a new page that is all of them. */
function newLines({ memory }: Asked): string[] {
  const lines = (text: string): string[] => text.split(/[\n\x1e]/).map(oneLine).filter(Boolean);
  const before = pageBefore(memory);
  const old = new Set(lines(before?.text ?? ''));
  return before || isNewDocument() ? lines(legibleText(document.body)).filter(line => !old.has(line)) : [];
}

/** What shows that the last action went wrong. A banner that was there before it does not. */
function signOfFailure(asked: Asked, surely = false): string {
  const { memory, traffic, question } = asked;
  const standing = ({ el, text }: Complaint): boolean => !!memory.before?.errors.includes(text) && !closest(el, 'form') && !takesValue(el);
  const marked = drawn().find(el => takesValue(el) && isMarkedInvalid(el) && isSeen(el));
  const refused = traffic.failed.find(request => changesData(request) && isToApp(request) && followsAction(request, question.world));
  return errors().find(complaint => !standing(complaint) && (complaint.sure || !surely))?.text ?? alertsOf(asked).find(tellsOfFailure)
    ?? (marked && `the field "${nameOf(marked)}" is marked as invalid`) ?? (refused && describeRefusal(refused)) ?? '';
}

/** What says, in so many words, that the last action went well. */
function wordOfSuccess(asked: Asked): string {
  const fresh = newLines(asked);
  const message = messagesIn('success').map(shortText).find(text => fresh.some(line => text.includes(line)));
  return message ?? alertsOf(asked).find(tellsOfSuccess) ?? (isNewDocument() ? undefined : fresh.find(line => line.length < 200 && tellsOfSuccess(line))) ?? '';
}

/** What else shows it: another page, the form gone, or what was typed now on show. */
function signOfSuccess(asked: Asked): string {
  const { memory } = asked;
  const before = pageBefore(memory);
  const place = (address: string): string => address.replace(/\?[^#]*/, '').replace(/#(?!!?\/).*/, '');
  const thanked = isNewDocument() && drawn().some(el => KINDS.heading(el) && tellsOfSuccess(shortText(el)) && !inSiteFrame(el));
  if (memory.before && (thanked || place(memory.before.url) !== place(location.href))) return 'another page opened';
  if (before?.form && !(before.form.isConnected && isSeen(before.form))) return 'the form closed';
  const typed = [...(before?.controls.values() ?? [])].map(({ value }) => oneLine(value)).filter(value => value.length > 2 && !before?.text.includes(value));
  return newLines(asked).find(line => typed.some(value => line.includes(value))) ?? '';
}

function succeeded(asked: Asked): Seen {
  const failure = signOfFailure(asked) || (isNewDocument() ? '' : (newLines(asked).find(line => line.length < 200 && /^(could ?n|cannot|unable|failed|sorry|error)/i.test(line)) ?? ''));
  const word = wordOfSuccess(asked);
  const sign = word || signOfSuccess(asked);
  const fault = failure ? 'the last action did not succeed' : 'nothing shows that the last action succeeded: darn looked for a new message, another page, a closed form and the typed text';
  // A message may vanish, so it counts at once, unless a request that changes data is still pending.
  const answered = !asked.traffic.pending.some(changesData);
  return { matches: !failure && sign !== '', observed: failure || sign, fault, was: word && answered ? false : undefined };
}

const offers = (errand: string, all: Element[]): boolean => all.some(el => isPressable(el) && sameErrand(errand, nameOf(el) || (el.textContent ?? '')));

function rejected(asked: Asked, field?: Element): Seen {
  const sign = field ? (errorsFor(field)[0]?.text ?? (isMarkedInvalid(field) ? 'it is marked as invalid' : '')) : signOfFailure(asked, true);
  // An error on the page behind a login is about something else.
  if (asked.memory.before?.login && !loginForm() && offers('log out', drawn())) return { matches: false, observed: 'someone is logged in', fault: 'the login was not rejected' };
  const success = sign ? '' : wordOfSuccess(asked) || signOfSuccess(asked);
  const broke = asked.traffic.failed.find(request => changesData(request) && isToApp(request) && request.status >= 500 && followsAction(request, asked.question.world));
  if (broke) return { matches: false, observed: describeRefusal(broke), fault: 'the server failed, which is not a rejection' };
  return { matches: sign !== '', observed: sign || success, fault: 'nothing shows that the last action was rejected: darn looked for an error and an invalid field' };
}

export const outcome: Reader = {
  page: asked => (asked.expected === 'rejected' ? rejected(asked) : succeeded(asked)),
  element: (el, asked) => (asked.expected === 'rejected' ? rejected(asked, el) : succeeded(asked)),
};

export const session: Reader = {
  page(asked) {
    const visible = drawn().filter(isSeen);
    const out = loginForm() !== undefined || offers('log in', visible);
    // "Log out" is often in a closed menu, so hidden controls count.
    const wayOut = offers('log out', [...document.querySelectorAll('a, button, [role=menuitem]')]) || visible.some(el => isControl(el) && codedAs(el, /^(avatar|logout)$/));
    const through = !!asked.memory.before?.login && !signOfFailure(asked);
    const matches = offers('log out', visible) ? !loginForm() : !out && (wayOut || through);
    return {
      matches, observed: matches ? 'someone is logged in' : out ? 'the page offers to log in' : '', fault: asked.check.not ? 'someone is still logged in' : 'nobody is logged in',
      unsure: matches || out ? '' : 'the page offers neither to log in nor to log out',
    };
  },
};

/**
 * Whether the page shows some content that is described, not quoted: "recipes" is a list of them, and "a price" a value
 * with that label. The word itself being there is not enough.
 */
function contentIn(root: Element, { expected }: Asked): Seen {
  const filled = (el: Element): boolean => (KINDS.image(el) ? statesOf(el).visible : /[\p{L}\p{N}]/u.test(shortText(el) || legibleText(el)) && !/^(undefined|null|NaN)$/.test(shortText(el)));
  const isLabel = (el: Element): boolean => shortText(el).toLowerCase().replace(/\W+$/, '') === expected.toLowerCase();
  const values = valuesOf(expected, root).filter(el => filled(el) && !isLabel(el));
  const plural = singular(expected) !== expected;
  const found = plural && !values.length ? thingsIn(expected, root) : values;
  return {
    matches: found.length > 0, observed: found.slice(0, 3).map(shortText).join(' | '),
    fault: `the page shows no ${expected}: darn looked for ${plural ? 'a list of them, or for values' : 'a value'} with that label`,
  };
}

export const content: Reader = { page: asked => contentIn(document.body, asked), element: contentIn, everyFrame: true };
