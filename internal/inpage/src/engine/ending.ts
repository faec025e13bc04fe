// Following an action to its end: before the next one, before the page is left, and when the scenario is over.

import { shortTimersPending } from '../changes';
import { errorPage } from '../health';
import { beginAction, DOCUMENT } from './before';
import { dropClaims, takenBack } from './claims';
import { stillLoading, unready, unsettled } from './settle';
import { describeRefusal, fail, type Outcome, PASS, type Situation, wait } from './situation';
import { awaited, changesData, isToApp, markBackground, pathOf } from './traffic';

/** Fails if a check held only until the server refused the action before it, and no later check is about that. */
function rolledBack(s: Situation): Outcome | undefined {
  const refusal = s.refusal();
  if (!refusal || !s.memory.checked || s.memory.refusal_expected) return undefined;
  const claim = takenBack() || s.found.find(finding => finding.taken_back)?.taken_back;
  if (claim) return fail('app', `${describeRefusal(refusal)}, and the page took its change back`, { expected: claim, observed: 'that is no longer so' });
  return s.question.world.waited_ms < s.restlessLimit ? unsettled(s, false) : undefined;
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
  // What a page sends before anyone has touched it is none of the scenario's doing.
  if (!s.question.world.by_input) for (const request of writing) markBackground(request, s.memory);
  if (!writing.length) dropClaims();
  beginAction(s.memory, !s.question.unwatched);
  return PASS;
}

export const ready = (s: Situation): Outcome => unready(s) ?? rolledBack(s) ?? begin(s);

export function leave(s: Situation): Outcome {
  const followed = s.question.world.by_input ? (inFlight(s) ?? rolledBack(s)) : undefined;
  if (followed) return followed;
  s.memory.excused = [];
  return begin(s);
}

export function serverFault(s: Situation): Outcome {
  const crashed = s.traffic.status >= 500 && s.memory.error_expected !== DOCUMENT;
  return s.serverError() ?? (crashed ? fail('app', errorPage(s.traffic.status)) : PASS);
}

export function finish(s: Situation): Outcome {
  const followed = s.question.world.by_input ? (inFlight(s) ?? rolledBack(s)) : undefined;
  return followed ?? (s.memory.checked ? PASS : serverFault(s));
}
