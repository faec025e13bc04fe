// When a page is ready for input, and when it has shown all that it is going to.

import { QUIET_MS, quietFor, restFor } from '../changes';
import type { Calm } from '../page';
import type { Request } from '../protocol';
import { type Outcome, type Situation, wait } from './situation';
import { awaited } from './traffic';

export const stillLoading = (request: Request): Outcome => wait('environment', `the page is still waiting for ${request.method} ${request.url}`);

/**
 * Whether to stop waiting for something, such as a spinner that never goes. Once a wait is overdue that is remembered,
 * so that later steps do not wait for the same thing.
 */
function excused(s: Situation, what: string, overdue: boolean): boolean {
  if (overdue) s.memory.excused = [...new Set([...(s.memory.excused ?? []), what])];
  return !!s.memory.excused?.includes(what);
}

/** Waits for the load event, but not for ever behind a slow image or advert. */
function unloaded(s: Situation, state: DocumentReadyState): Outcome | undefined {
  const overdue = s.question.world.waited_ms >= (state === 'loading' ? s.loadingLimit : s.restlessLimit);
  return state === 'complete' || excused(s, state, overdue) ? undefined : wait('environment', 'the page did not finish loading');
}

/** Why the page is not ready for input, if it is not: the document, a script or a recent request is still loading. */
export function unready(s: Situation): Outcome | undefined {
  const pending = awaited(s.traffic, s.memory, s.loadingLimit);
  const script = pending.find(request => request.kind === 'script' && request.age_ms < s.loadingLimit);
  const recent = s.question.world.waited_ms < s.restlessLimit ? pending.find(request => request.age_ms < s.restlessLimit) : undefined;
  const states = [document.readyState, s.question.world.frame_state ?? 'complete', ...s.found.flatMap(({ calm, elements }) => (elements.length && calm ? [calm.ready] : []))];
  return (script && stillLoading(script)) ?? states.map(state => unloaded(s, state)).find(Boolean) ?? (recent && stillLoading(recent));
}

/** Waits for a loading indicator to go. One that outlasts the wait with no request behind it is decoration. */
function stillBusy(s: Situation, { busy }: Calm, thorough: boolean): Outcome | undefined {
  const { waited_ms, since_action_ms } = s.question.world;
  const unanswered = s.traffic.pending.some(request => request.kind === 'data' && request.status === 0);
  if (!busy || (!thorough && !unanswered && since_action_ms >= s.restlessLimit)) return undefined;
  return excused(s, busy, waited_ms >= s.loadingLimit && !unanswered) ? undefined : wait('app', `the page is still loading: it shows ${busy}`);
}

/**
 * Why the page has not settled, if it has not. A thorough wait comes before something is called absent, and includes
 * longer timers and loading indicators. Otherwise it waits only for the page's answer to the last action.
 */
export function unsettled(s: Situation, thorough: boolean): Outcome | undefined {
  const { waited_ms, since_action_ms, by_input } = s.question.world;
  const request = awaited(s.traffic, s.memory, s.loadingLimit).find(({ age_ms }) => age_ms < s.loadingLimit);
  if (request) return stillLoading(request);
  const changing = wait('app', 'the page keeps changing');
  restFor(QUIET_MS - Math.min(since_action_ms, s.traffic.idle_ms, quietFor()));
  if (since_action_ms < QUIET_MS) return changing;
  const calms = s.calms();
  for (const calm of calms) {
    const loading = unloaded(s, calm.ready) ?? stillBusy(s, calm, thorough);
    if (loading) return loading;
  }
  const restless = s.traffic.idle_ms < QUIET_MS || calms.some(calm => (thorough ? calm.timers : calm.short_timers) || calm.animating || calm.quiet_ms < QUIET_MS);
  if (restless && (thorough ? waited_ms : since_action_ms) < s.restlessLimit) return changing;
  return thorough && calms[0].blank && (calms[0].busy || !by_input) ? wait('app', 'the page is still blank or loading', { exhaustive: true }) : undefined;
}
