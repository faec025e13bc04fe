// The engine's two calls: look at one frame, and decide from what all of them showed. See protocol.ts.

import { boxOf, closest, element, shadowOf } from '../dom';
import { valueOf } from '../fields';
import { matchOf, namingOf, recordedNaming } from '../finding';
import { evaluate, follow } from '../locate';
import { calm } from '../page';
import { pose, posed, relaxed } from '../pictures/pose';
import { aim } from '../pointer';
import type { Answer, Ask, Check, Look, Question } from '../protocol';
import { isPassword } from '../purpose';
import { readerOf } from '../readers';
import type { Asked, Seen } from '../readers/reader';
import { Fit, type Hit } from '../types';
import { drawn, isSeen } from '../visible';
import { absenceOf } from './absence';
import { unwatchAmount } from './amounts';
import { noteClaim, takenBack } from './claims';
import { EFFECTS } from './effect';
import { finish, leave, ready, serverFault } from './ending';
import { isAbsence } from './judge';
import { prepare } from './prepare';
import { best, innerQuestions, type Placed, resolve, seeksOtherFrame, TOP } from './resolve';
import { unready, unsettled } from './settle';
import { type Finding, type Outcome, PASS, Situation, wait } from './situation';
import { NO_TRAFFIC, ownTraffic } from './traffic';
import { noteSeen, read, verify } from './verdict';

const MOST_MATCHES = 12;

function placed(hit: Hit, { subject, within = TOP }: Question): Placed {
  const naming = subject?.is ? recordedNaming(subject.is) : namingOf(hit, { target: subject?.target ?? {}, use: subject?.use ?? 'state' });
  const match = matchOf(hit, naming);
  return { ...match, usable: match.usable && within.usable, frames: within.frames };
}

/** Whether a custom element takes up room but seems empty. Its content must then be in a closed shadow root. */
const isSealed = (el: Element): boolean => el.localName.includes('-') && !shadowOf(el) && !el.firstChild && el.matches(':defined') && isSeen(el) && boxOf(el).width > 40;

/** Reads an element or the page with see. If the check holds, also keeps it as a claim (see claims.ts). */
function claimed(asked: Asked, see: () => Seen, el?: Element): Seen {
  const seen = see();
  const { check, question } = asked;
  if (el) unwatchAmount(el);
  // An absence waits for the page to settle, so it is never taken back.
  const holds = check.not ? !seen.matches && check.of === 'state' && !isAbsence(question) : seen.matches;
  // If the page has replaced the element since, the claim holds as long as the page still shows its text.
  const redrawn = { ...asked, check: { of: 'text', op: 'contains' }, expected: check.of === 'state' ? (seen.value ?? '') : asked.expected };
  const again = (): Seen => (!el || el.isConnected ? see() : check.not ? seen : (readerOf(redrawn.check).page?.(redrawn) ?? seen));
  if (holds && question.ask === 'check' && !check.each && /^(text|state|value|number)$/.test(check.of)) noteClaim(asked, seen, again, el);
  return seen;
}

function readFrame(question: Question, check: Check, hits: Hit[]): Finding {
  const { subject, within, world } = question;
  const reader = readerOf(check);
  const asked: Asked = { check, expected: question.expected ?? '', question, memory: world.memory ?? {}, traffic: world.traffic ?? ownTraffic(question.world) ?? NO_TRAFFIC };
  if (reader.apart) return { elements: [] };
  const { element: inElement, page: inPage, value: inValue } = reader;
  if (subject?.target?.kind === 'value' && inValue) return { elements: [], page: inValue(subject.target.name ?? '', asked) };
  if (subject ? !inElement && check.of !== 'count' : !inPage) throw new Error(`darn: a check of the ${check.of} ${subject ? 'takes no' : 'needs an'} element`);
  const isSet = check.each || check.of === 'count';
  const elements = hits.map((hit, i) => ({
    match: i < (isSet ? 1 : MOST_MATCHES) ? placed(hit, question) : undefined,
    seen: inElement && claimed(asked, () => inElement(hit.el, asked), hit.el),
  }));
  // For "the list does not contain X" with no list on the page, the whole page is checked instead, which is stricter.
  const whole = subject ? check.of === 'text' && check.not && check.op === 'contains' && !hits.length : !within || reader.everyFrame;
  const described = subject?.target && !subject.locator && !subject.ref && !seeksOtherFrame(subject.target);
  const mayBeAbsent = described && (isAbsence(question) || check.of === 'count') && !elements.some(({ seen }) => !seen || seen.matches);
  return {
    elements,
    page: whole && inPage ? claimed(asked, () => inPage(asked)) : undefined,
    absence: mayBeAbsent ? absenceOf(subject.target ?? {}, asked.memory) : undefined,
    sealed: check.not && world.blind && drawn().some(isSealed),
  };
}

function findIn(question: Question): Finding {
  const { ask, subject, check, effect, expected = '' } = question;
  const hits = subject && ask !== 'ready' && ask !== 'loaded' ? resolve(subject, question) : [];
  if (check && (ask === 'check' || ask === 'read')) return readFrame(question, check, hits);
  const seen = (el: Element): Seen | undefined => effect && { matches: EFFECTS[effect].holds(el, expected), observed: valueOf(el), secret: isPassword(el), unshown: EFFECTS[effect].unshown?.(el) };
  return { elements: hits.slice(0, MOST_MATCHES).map(hit => ({ match: placed(hit, question), seen: seen(hit.el) })) };
}

/** Describes the wrong element that a recorded locator now finds, for an export's error message. In darn, healing explains that. */
function impostor(question: Question): string | undefined {
  const { subject, world } = question;
  const [hit] = subject?.is && !world.traffic ? resolve({ ...subject, is: undefined }, question) : [];
  if (!hit) return undefined;
  const { role, tag, name, row } = placed(hit, question).traits;
  return `the ${role ?? tag}${name ? ` "${name}"` : ''}${row ? ` in the row "${row}"` : ''}`;
}

/**
 * For an export whose locator finds a hidden control: aims at the visible element around it, since some controls show
 * only while the pointer is over their row.
 */
async function aimAtRow(question: Question): Promise<Finding['elements']> {
  const { subject, gesture, within, world } = question;
  const arrival = gesture && subject?.locator && !subject.is && !world.traffic && !within?.elsewhere ? follow(subject.via ?? []) : null;
  const [el] = arrival && 'root' in arrival && subject?.locator ? evaluate(subject.locator, arrival.root) : [];
  const row = el && !isSeen(el) && closest(el, isSeen);
  if (!row || row === document.body) return [];
  const point = await aim(row, 'hover');
  return point.problem ? [] : [{ match: { ...placed({ el, fit: Fit.Exact, score: 0 }, question), aim: { ...point, faint: true, problem: 'is hidden' } } }];
}

const matchesOf = (s: Situation): Placed[] => best(s.found.flatMap(({ elements }) => elements.flatMap(({ match }) => match ?? [])));

/**
 * Just after the load, an export waits a moment for a control that has no listener. It cannot see a dynamic import() in
 * flight, which may be about to add one.
 */
function awaitsScript(s: Situation, { aim }: Placed): Outcome | undefined {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const young = performance.now() - (load?.loadEventStart ?? 0) < s.restlessLimit;
  return aim?.deaf && young && !s.question.world.traffic ? wait('app', `nothing listens to ${s.name} yet`) : undefined;
}

/**
 * Answers "find". A subject with no locator or reference must match its name exactly. If it has no name, it must be the
 * only match, and a doubtful match waits for the page to settle.
 */
function find(s: Situation): Outcome {
  const { subject, gesture } = s.question;
  const described = !subject?.locator && !subject?.ref;
  const matches = matchesOf(s).filter(match => !described || !subject?.target?.name || match.fit === Fit.Exact);
  if (!matches.length) return s.wall() ?? wait('gone', s.missing);
  if (matches.length > 1 && (described || subject?.is)) return wait('ambiguous', `${matches.length} elements fit ${s.name} equally`);
  const doubt = described && (matches[0].fit !== Fit.Exact || matches[0].doubtful) ? unsettled(s, true) : undefined;
  const heard = doubt ?? awaitsScript(s, matches[0]) ?? (gesture ? ready(s) : PASS);
  noteSeen(s);
  return heard.outcome === 'pass' ? { ...PASS, element: matches[0] } : heard;
}

function present(s: Situation): Outcome {
  if (matchesOf(s).some(match => match.fit === Fit.Exact || !s.question.subject?.target?.name)) return { ...PASS, value: 'yes' };
  return unsettled(s, true) ?? { ...PASS, value: 'no', exhaustive: true, rested: true };
}

function hadEffect(s: Situation): Outcome {
  const { effect = 'typed', expected } = s.question;
  const seen = s.found.flatMap(({ elements }) => elements)[0]?.seen;
  // A control that has gone is taken to have acted on the input.
  if (!seen || seen.matches) return PASS;
  const { dialog, since_action_ms } = s.question.world;
  // The page may have answered in a way that it does not show: with a request, or with a question.
  if ((seen.unshown && s.traffic.idle_ms <= since_action_ms) || (dialog != null && (seen.unshown || effect === 'closed'))) return PASS;
  return wait('app', `${s.name} ${EFFECTS[effect].complaint}`, seen.secret || !expected ? {} : { expected, observed: seen.observed });
}

const checkOf = (s: Situation): Check => s.question.check ?? { of: '' };

const ANSWERS: Record<Ask, (s: Situation) => Outcome> = {
  check: s => (readerOf(checkOf(s)).apart ?? verify)(s, checkOf(s)),
  read: s => (readerOf(checkOf(s)).apart ?? read)(s, checkOf(s)),
  settled: s => unsettled(s, true) ?? { ...PASS, exhaustive: true, rested: true },
  lull: s => (s.question.world.waited_ms < s.restlessLimit ? unsettled(s, true) : undefined) ?? PASS,
  loaded: s => unready(s) ?? PASS,
  ready: s => { noteSeen(s); return ready(s); },
  effect: hadEffect,
  fault: serverFault,
  pose: posed,
  relax: relaxed,
  find, present, leave, finish,
};

/**
 * Runs work, and turns a "darn: …" error into an answer. A detached element means "wait", since it may come back. Any
 * other is a fault in the question, and fails at once.
 */
async function answering<T>(question: Question, work: () => Promise<T>, wrap: (answer: Answer) => T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const fault = /^darn: (.*)/s.exec(error instanceof Error ? error.message : '')?.[1];
    if (!fault || question.within) throw error;
    const left = question.ask === 'effect' ? PASS : wait('gone', `${question.subject?.name ?? 'the element'} has left the page`);
    return wrap({ ...(fault === 'detached' ? left : { outcome: 'fail', cause: 'input', message: fault }), memory: question.world.memory ?? {} });
  }
}

export function decide({ question, found }: { question: Question; found: Finding[] }): Promise<Answer> {
  return answering(question, async () => {
    const s = new Situation(question, found);
    const outcome = ANSWERS[question.ask](s);
    const problem = outcome.element?.aim?.problem;
    return { ...(problem ? { ...outcome, ...wait('app', `${s.name} ${problem}`) } : outcome), memory: s.memory };
  }, answer => answer);
}

/**
 * Whether inner frames can be skipped: the question is only about the top frame, or that frame has the recorded element
 * and nothing elsewhere could change the answer.
 */
function answersAlone({ ask, subject, check }: Question, found: Finding): boolean {
  if (/^(ready|loaded|leave|fault)$/.test(ask) || (check && readerOf(check).apart)) return true;
  const here = found.elements.length > 0 && !!(subject?.ref ?? subject?.locator);
  const seen = found.elements[0]?.seen;
  return here && (ask === 'find' || ask === 'effect' || (ask === 'check' && !!seen && seen.matches === !!check?.not));
}

/** There is nothing to look at before the body has begun. */
const parsed = (): Promise<unknown> => new Promise(done => document.addEventListener('readystatechange', done, { once: true }));

export function look(question: Question): Promise<Look> {
  return answering<Look>(question, async () => {
    if (!document.body && document.readyState === 'loading') await parsed();
    const early = await prepare(question);
    if (early) return early;
    const found = { posed: await pose(question), ...findIn(question), traffic: question.world.traffic ? undefined : ownTraffic(question.world) };
    const [first] = found.elements;
    if (!first) found.instead = impostor(question);
    if (question.ask === 'find' && question.gesture && first?.match) first.match.aim = await aim(element(first.match.ref), question.gesture);
    if (!first) found.elements = await aimAtRow(question);
    const inner = !question.within && answersAlone(question, found) ? [] : innerQuestions(question);
    if (question.within) return { inner, found: { ...found, calm: calm(), taken_back: question.ask === 'finish' ? takenBack(false) : '' } };
    return { inner, found, answer: inner.length ? undefined : await decide({ question, found: [found] }) };
  }, answer => ({ inner: [], found: null, answer }));
}
