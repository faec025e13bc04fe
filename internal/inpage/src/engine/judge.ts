// Whether a check is true of the page at this moment, from what each frame saw.

import { amountIn, numberMatches, sumOf } from '../compare/numbers';
import { disorder } from '../compare/order';
import { oneLine } from '../compare/text';
import type { Check, Question } from '../protocol';
import type { Seen } from '../readers/reader';
import { Fit } from '../types';
import { fold } from '../words';
import { isContainer, termsOf } from './absence';
import { best, inDialect, type Placed } from './resolve';
import { type Outcome, type Situation, wait } from './situation';

/** What all the frames saw, together. matches does not yet take the check's "not" into account. */
export interface Judged extends Seen {
  /** What is wrong, if the check does not hold. */
  complaint: string;
  /** The verdict depends on nothing having been missed, as an absence or a count does, so the page must have settled. */
  exhaustive?: boolean;
  note?: string;
}

export const isAbsence = ({ check, expected }: Question): boolean => !!check?.not && /^(state (visible|attached)|layout in view)$/.test(`${check.of} ${expected}`);

const elementsOf = (s: Situation): Situation['found'][0]['elements'] => s.found.flatMap(finding => finding.elements);
const gone = (s: Situation): Outcome => s.wall() ?? wait('gone', s.missing, { exhaustive: true });

/** When nothing was found: the reason why that does not prove absence, or undefined if it does. */
function unproven(s: Situation): Outcome | undefined {
  const absences = s.found.flatMap(finding => finding.absence ?? []);
  const likely = absences.find(absence => absence.likely)?.likely;
  const { subject } = s.question;
  if (!subject?.target || subject.locator || inDialect(subject) || elementsOf(s).some(({ seen }) => seen?.matches)) return undefined;
  // It was found, out of view.
  if (s.question.check?.of === 'layout' && elementsOf(s).length) return undefined;
  if (likely) return wait('app', `${s.name} is still on the page`, { observed: likely });
  if (!absences.some(absence => absence.scoped)) return wait('gone', `the place to look for ${s.name} is not on the page, so its absence there proves nothing`);
  if (absences[0].recognised) return undefined;
  return wait('ambiguous', `darn would not know ${s.name} if it were there, so it cannot tell that it is absent`, {
    hint: 'Quote a text that it shows, or check that it is visible in an earlier step.',
  });
}

function absence(s: Situation): Judged | Outcome {
  // A partial name counts as present, unless an earlier step showed which element it means.
  const meant = s.memory.seen?.[termsOf(s.question.subject?.target ?? {}).join(' ')];
  const isOther = (match?: Placed): boolean => !!meant && match?.fit === Fit.Partial && fold(match.traits.name ?? '') !== fold(meant);
  const present = elementsOf(s).find(({ seen, match }) => seen?.matches && !isOther(match));
  const complaint = present?.seen?.fault ?? `${s.name} is still on the page`;
  return present ? { matches: true, observed: present.seen?.observed ?? '', complaint } : (unproven(s) ?? { matches: false, observed: '', complaint, exhaustive: true });
}

function count(s: Situation, check: Check): Judged | Outcome {
  const total = elementsOf(s).length;
  const compares = s.question.ask === 'check' && !isRelative(check);
  const matches = compares && numberMatches(check.op ?? '', total, sumOf(s.question.expected ?? ''));
  const doubt = total === 0 && compares && matches !== !!check.not ? unproven(s) : undefined;
  return doubt ?? { matches, observed: String(total), value: String(total), complaint: `the count of ${s.name.replace(/^the /, '')} is not as expected`, exhaustive: true };
}

function order(s: Situation, check: Check): Judged | Outcome {
  const values = elementsOf(s).map(({ seen }) => seen?.value ?? '').filter(Boolean);
  if (values.length < 2) return values.length ? wait('app', `there is only one of ${s.name}, which shows no order`, { observed: values[0] }) : gone(s);
  const fault = disorder(values, check.op ?? '', check.of === 'number');
  return { matches: !fault, observed: fault || values.join(', '), complaint: `the order of ${s.name} is not as expected`, exhaustive: true };
}

function each(s: Situation, check: Check): Judged | Outcome {
  const all = elementsOf(s).flatMap(({ seen }) => seen ?? []);
  const odd = all.findIndex(seen => seen.unsure || seen.matches === !!check.not);
  if (!all.length) return gone(s);
  return { ...all[Math.max(odd, 0)], was: undefined, complaint: `no. ${odd + 1} of ${all.length} of ${s.name} is not as expected`, exhaustive: true };
}

function wholePage(s: Situation, check: Check): Judged {
  const all = s.found.flatMap(finding => finding.page ?? []);
  const seen = all.find(one => one.matches) ?? all.find(one => one.unsure) ?? all.find(one => one.observed) ?? all[0];
  const text = all.map(one => one.text ?? '').join('\n');
  return { ...seen, text, complaint: seen.fault ?? `the ${check.of.replace('url', 'URL').replace('_', ' ')} is not as expected`, exhaustive: check.not && all[0].searched };
}

function one(s: Situation, check: Check): Judged | Outcome {
  const { subject } = s.question;
  const all = elementsOf(s);
  const chosen = best(all.flatMap(({ match }) => match ?? []));
  if (!all.length && s.found[0].page && isContainer(subject?.target ?? { quoted: true })) {
    return { ...wholePage(s, check), note: `${s.name} is not on show, so the whole page was checked` };
  }
  if (!all.length) return gone(s);
  if (chosen.length > 1 && (subject?.target || subject?.is)) return wait('ambiguous', `${chosen.length} elements fit ${s.name} equally`);
  const seen = all.find(({ match }) => match === chosen[0])?.seen as Seen;
  return { ...seen, complaint: seen.fault ?? `${s.name} is not as expected`, exhaustive: check.not && seen.searched };
}

const isRelative = (check: Check): boolean => /^(changes|rises|falls)$/.test(check.op ?? '');

/** For "changes", "rises" and "falls": compares the value with the one read before the last action. An empty value counts as 0. */
function againstBefore(judged: Judged, { check, before, expected }: Question): Judged {
  if (before === undefined) throw new Error('darn: there is no action before this check, and so nothing to compare with');
  const now = judged.value ?? '';
  const observed = `${now || 'nothing'}, and ${before || 'nothing'} before`;
  if (check?.op === 'changes') return { ...judged, observed, was: undefined, matches: oneLine(now) !== oneLine(before) };
  const [is, was] = [now, before].map(text => (text ? amountIn(text)?.value : 0));
  if (is === undefined || was === undefined) return { ...judged, observed, unsure: 'it does not show one number' };
  const step = check?.op === 'rises' ? is - was : was - is;
  return { ...judged, observed, was: undefined, matches: expected ? numberMatches('equals', step, sumOf(expected)) : step > 0 };
}

function gathered(s: Situation, check: Check): Judged | Outcome {
  const { subject } = s.question;
  if (!subject || subject.target?.kind === 'value') return wholePage(s, check);
  if (isAbsence(s.question) && !check.each) return absence(s);
  if (check.of === 'count') return count(s, check);
  if (/^(ascending|descending)$/.test(check.op ?? '')) return order(s, check);
  return check.each || (inDialect(subject) && check.not && check.of !== 'state') ? each(s, check) : one(s, check);
}

/** Gives what was seen, or the reason why there is nothing to judge yet. */
export function judge(s: Situation, check: Check): Judged | Outcome {
  const judged = gathered(s, check);
  return 'outcome' in judged || s.question.ask !== 'check' || !isRelative(check) ? judged : againstBefore(judged, s.question);
}
