// Watching the page after a scenario's last check. If a timer changes a total a second after it was checked, the
// scenario fails.

import { shortTimersPending, ticking, timersPending } from '../changes';
import { errorPage } from '../health';
import { errors } from '../messages';
import { loginForm } from '../readers/whereabouts';
import { realNow } from '../world';
import { DOCUMENT } from './before';
import { hasLastingClaim, lastingTakenBack } from './claims';
import { unsettled } from './settle';
import { fail, type Outcome, type Situation, wait } from './situation';

/** How long a check that has passed is watched. A later change is not taken for the page's answer to the last action. */
export const PROVISIONAL_MS = 2500;

/** Called when a check passes. If timers are still due, notes that the end of the scenario must wait for them. */
export function noteAftermath({ memory }: Situation): void {
  const due = timersPending() || ticking();
  const logged_in = due && !!memory.before?.login && !loginForm() && !errors().length;
  const watched = logged_in || (due && hasLastingClaim());
  memory.aftermath = watched || shortTimersPending() ? { at: realNow(), logged_in, brief: !watched } : undefined;
}

/** Waits for the timers that the last action set, and fails if they undo what was checked. */
export function aftermath(s: Situation): Outcome | undefined {
  const { aftermath: noted, refusal_expected } = s.memory;
  const { waited_ms, limit_ms } = s.question.world;
  if (!noted || refusal_expected || realNow() - waited_ms - noted.at > PROVISIONAL_MS) return undefined;
  const due = noted.brief ? shortTimersPending() : timersPending() || ticking();
  const unrest = due ? wait('app', 'the page keeps changing') : noted.brief ? undefined : unsettled(s, false);
  if (unrest && waited_ms < Math.min(PROVISIONAL_MS, limit_ms * 0.7)) return unrest;
  const crash = s.memory.error_expected === DOCUMENT ? '' : errorPage(0);
  if (crash) return fail('app', `just after the last check, ${crash}`);
  if (noted.logged_in && loginForm()) return fail('app', 'the page let the user in for a moment, and then went back to its login form');
  // An interval that is still running after the wait is probably a clock or a countdown, whose text is meant to change.
  const claim = ticking() ? '' : lastingTakenBack();
  return claim ? fail('app', 'a check held for a moment, and then the page took it back', { expected: claim, observed: 'that is no longer so' }) : undefined;
}
