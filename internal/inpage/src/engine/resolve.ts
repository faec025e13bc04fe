// Finding a question's subject in this frame, and making the questions for the frames inside it.

import { evaluateDialect } from '../dialect';
import { adopt, element } from '../dom';
import { type Match, recordedHits, searchAmong } from '../finding';
import { follow } from '../locate';
import { isChallenge } from '../page';
import type { Aim } from '../pointer';
import type { Question, Sought, Within } from '../protocol';
import { search } from '../search';
import { membersOf } from '../sets';
import { Fit, type Hit, type Target } from '../types';
import { inScreenOrder, isSeen, isUsable, perhapsDrawn } from '../visible';

export const TOP: Within = { frames: [], usable: true };
const DIALECT = 'selector=';

/** Splits a target such as "Pay in the payment frame" into the target without that scope, and the frame. */
function splitFrame(target: Target): [Target, Target?] {
  if (!target.scope) return [target];
  const { scope, ...unscoped } = target;
  if (scope.target.kind === 'frame') return [unscoped, scope.target];
  const [inner, frame] = splitFrame(scope.target);
  return [{ ...target, scope: { ...scope, target: inner } }, frame];
}

const asHits = (all: Element[]): Hit[] => all.map(el => ({ el, fit: Fit.Exact, score: 0 }));
const isHere = (frames: number[] | undefined, within: Within): boolean => (frames ?? []).join() === within.frames.join();

/** A selector in Playwright's dialect sees hidden elements too, and means its first match unless all are wanted. */
export const inDialect = (sought?: Sought): boolean => !sought?.ref && !!sought?.target?.selector?.startsWith(DIALECT);

function selected(selector: string, { check }: Question, within: Within): Element[] {
  const all = within.frames.length ? [] : evaluateDialect(selector.slice(DIALECT.length));
  const whole = check?.of === 'count' || (check?.not && check.of !== 'state');
  return whole ? all : [all.find(isSeen) ?? all[0]].filter(Boolean);
}

/** The elements of this frame that are sought. */
export function resolve(sought: Sought, question: Question): Hit[] {
  const within = question.within ?? TOP;
  const [target, frame] = splitFrame(sought.target ?? {});
  const use = sought.use ?? (question.check?.of === 'count' ? 'count' : 'state');
  if (sought.ref) return isHere(sought.frames, within) ? [{ el: element(sought.ref), fit: Fit.Exact, score: 0, inHand: true }] : [];
  if (inDialect(sought)) return asHits(selected(target.selector ?? '', question, within));
  if (sought.locator) {
    const arrival = within.elsewhere && sought.locator.by !== 'refs' ? null : follow(sought.via ?? []);
    const query = { target, use: question.check?.each ? 'count' : use, locator: sought.locator, is: sought.is, gesture: question.gesture } as const;
    return arrival && 'root' in arrival ? recordedHits(query, arrival.root) : [];
  }
  if (frame || target.kind === 'value') return [];
  if (sought.among) return isHere(sought.among.frames, within) ? searchAmong({ target, use }, element(sought.among.ref)) : [];
  return question.check?.each ? asHits(inScreenOrder(membersOf(target, /scending$/.test(question.check.op ?? '')), el => el)) : search({ target, use });
}

/** A CAPTCHA's frame is left out, so that no step acts in it. */
export const visibleFrames = (): Element[] => perhapsDrawn('iframe, frame').filter(el => isSeen(el) && !isChallenge(el));

/** The question for each visible frame in this one. */
export function innerQuestions(question: Question): { ref: number; question: Question }[] {
  const within = question.within ?? TOP;
  const { subject } = question;
  const arrival = subject?.locator && !within.elsewhere ? follow(subject.via ?? []) : null;
  const [unframed, frame] = splitFrame(subject?.target ?? {});
  const named = frame ? search({ target: frame, use: 'state' }).map(hit => hit.el) : [];
  return visibleFrames().map(el => {
    const leads = arrival && 'frame' in arrival && arrival.frame === el;
    const inner = subject && { ...subject, via: leads ? subject.via?.slice(arrival.used) : subject.via, target: named.includes(el) ? unframed : subject.target };
    const ref = adopt(el);
    return { ref, question: { ...question, subject: inner, within: { frames: [...within.frames, ref], usable: within.usable && isUsable(el), elsewhere: !leads } } };
  });
}

/** Whether a target's scope is a frame that is not here. */
export const seeksOtherFrame = (target: Target): boolean => splitFrame(target)[1] !== undefined;

/** A match, wherever in the tab it is. */
export type Placed = Match & { frames: number[]; aim?: Aim };

/**
 * The best matches of all frames. More than one means that the words are ambiguous. Matches that do the same thing,
 * such as two links to one address, count once.
 */
export function best<M extends Match>(matches: M[]): M[] {
  const rank = (a: M, b: M): number => a.fit - b.fit || Number(a.usable) - Number(b.usable) || a.score - b.score;
  const leader = matches.reduce((a, b) => (rank(b, a) > 0 ? b : a), matches[0]);
  const level = matches.filter(match => rank(match, leader) === 0);
  if (level.length < 2 || level.some(match => !match.effect || match.effect !== leader.effect)) return level;
  return [level.find(match => /^(|main|dialog)$/.test(match.traits.landmark ?? '')) ?? leader];
}
