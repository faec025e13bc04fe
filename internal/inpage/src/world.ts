// The calls for steps that set up the page's world: its clock, its storage and the clipboard.

import { PASS_TIME, TIME_PASSED } from './questions';

/** How a clock stands: so many milliseconds from the real time or, if it is frozen, from 1970. */
export interface Setting {
  ms: number;
  frozen: boolean;
}

/** The real Date.now, saved early: in an export, clock.ts later replaces Date in the world that this script runs in. */
export const realNow = Date.now;

export const storageOf = (sort: string): Storage => (sort.startsWith('local') ? localStorage : sessionStorage);

export const worldCalls = {
  clockSetting: ({ moment, frozen }: { moment: string; frozen: boolean }): Setting => ({ ms: Date.parse(moment) - (frozen ? 0 : realNow()), frozen }),

  /**
   * Asks clock.ts to skip ms and fire the timers due in that time. It cancels the event to accept. With no clock this
   * resolves at once.
   */
  passTime: (order: { ms: number; setting: Setting }) => new Promise<void>(resolve => {
    addEventListener(TIME_PASSED, () => resolve(), { once: true });
    if (dispatchEvent(new CustomEvent(PASS_TIME, { detail: JSON.stringify(order), cancelable: true }))) resolve();
  }),

  /** Sets a key, removes one that is given no value, or with no key removes all. */
  store({ sort, key, value }: { sort: string; key?: string; value?: string | null }): void {
    if (!key) storageOf(sort).clear();
    else if (value == null) storageOf(sort).removeItem(key);
    else storageOf(sort).setItem(key, value);
  },

  clipboard: ({ empty }: { empty?: boolean }) => (empty ? navigator.clipboard.writeText('') : navigator.clipboard.readText()),
};
