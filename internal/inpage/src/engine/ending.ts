// Waiting for an action's consequences: before the next action, before the page is left, and when the scenario is over.

import { shortTimersPending } from '../changes';
import { oneLine } from '../compare/text';
import { errorPage } from '../health';
import { legibleText } from '../legible';
import { realNow } from '../world';
import { aftermath, PROVISIONAL_MS } from './aftermath';
import { spoiledAmount } from './amounts';
import { beginAction, DOCUMENT } from './before';
import { dropClaims, takenBack } from './claims';
import { stillLoading, unready, unsettled } from './settle';
import { describeRefusal, fail, type Outcome, PASS, type Situation, wait } from './situation';
import { awaited, changesData, isToApp, markBackground, pathOf } from './traffic';

/**
 * Fails if a check passed and the page then undid it, as when a new row appears and the server refuses to save it. It
 * does not fail if a later check expected that refusal.
 */
function rolledBack(s: Situation): Outcome | undefined {
  const { checked, refusal_expected, provisional } = s.memory;
  const { waited_ms } = s.question.world;
  const refusal = s.refusal();
  const doubtful = !!provisional && realNow() - waited_ms - provisional.at < PROVISIONAL_MS;
  if (!checked || refusal_expected || !(refusal || doubtful)) return undefined;
  const unrest = waited_ms < s.restlessLimit ? unsettled(s, false) : undefined;
  if (unrest) return unrest;
  const left = doubtful && provisional.document !== DOCUMENT && !oneLine(legibleText(document.body)).includes(provisional.text);
  const claim = left ? provisional.claim : takenBack(!!refusal) || s.found.find(finding => finding.taken_back)?.taken_back;
  const why = refusal ? `${describeRefusal(refusal)}, and the page took its change back` : 'a check held for a moment, and then the page took it back';
  return claim ? fail('app', why, { expected: claim, observed: left ? `the page went on to ${location.pathname}` : 'that is no longer so' }) : undefined;
}

/** Waits for what the last input sent, since leaving the page would cancel it. */
function inFlight(s: Situation): Outcome | undefined {
  const pending = awaited(s.traffic, s.memory, s.loadingLimit);
  const unanswered = pending.find(request => changesData(request) && isToApp(request) && request.status === 0);
  if (unanswered) return wait('app', `the server did not answer ${unanswered.method} ${pathOf(unanswered)}`);
  if (!s.question.world.by_input) return undefined;
  const request = pending.find(other => s.sinceAction(other) && other.age_ms < (other.method === 'GET' ? s.restlessLimit : s.loadingLimit));
  if (request) return stillLoading(request);
  return shortTimersPending() && s.question.world.since_action_ms < s.restlessLimit ? wait('app', 'the page keeps changing') : undefined;
}

function begin(s: Situation): Outcome {
  const writing = s.traffic.pending.filter(changesData);
  // Requests that a page sends before any input, such as analytics, were not caused by the scenario and are not waited
  // for.
  if (!s.question.world.by_input) for (const request of writing) markBackground(request, s.memory);
  if (!writing.length) dropClaims(true);
  beginAction(s.memory, !s.question.unwatched);
  return PASS;
}

export const ready = (s: Situation): Outcome => unready(s) ?? rolledBack(s) ?? spoiledAmount() ?? begin(s);

export function leave(s: Situation): Outcome {
  const followed = (s.question.world.by_input ? inFlight(s) : undefined) ?? rolledBack(s);
  if (followed) return followed;
  s.memory.excused = [];
  return begin(s);
}

export function serverFault(s: Situation): Outcome {
  const crashed = s.traffic.status >= 500 && s.memory.error_expected !== DOCUMENT;
  return s.serverError() ?? (crashed ? fail('app', errorPage(s.traffic.status)) : PASS);
}

export function finish(s: Situation): Outcome {
  const followed = (s.question.world.by_input ? inFlight(s) : undefined) ?? rolledBack(s);
  return followed ?? spoiledAmount() ?? aftermath(s) ?? (s.memory.checked ? PASS : serverFault(s));
}
