// The DOM events through which the page script talks to the scripts in the page's own world: probe.ts, chooser.ts and
// clock.ts.

/** Is a timer from the load or the latest input about to fire? */
export const ASK_TIMERS = 'darn:timers';
/** The same, of a timer so short that it is part of the page's answer to the input. */
export const ASK_SHORT_TIMERS = 'darn:short-timers';
/** Is a fast repeating timer from the latest input still running, as that of a number that counts up? */
export const ASK_TICKING = 'darn:ticking';
/** Does the element itself listen to the wheel, as one that scrolls by script would? */
export const ASK_WHEEL = 'darn:wheel';
/** Does nothing listen for a click on this element? */
export const ASK_CLICKS = 'darn:clicks';
/** Does nothing listen for the press and release that make up a click? */
export const ASK_PRESSES = 'darn:presses';
/** Whether nothing listens to the keys or input of the event's target. */
export const ASK_KEYS = 'darn:keys';
/** Keep the next file chooser shut. The probe answers with CAUGHT_CHOOSER, on the chooser's input. */
export const CATCH_CHOOSER = 'darn:catch-chooser';
export const CAUGHT_CHOOSER = 'darn:caught-chooser';
/** Have the clock fire the timers of the time in the event's detail. It answers with TIME_PASSED. */
export const PASS_TIME = 'darn:pass-time';
export const TIME_PASSED = 'darn:time-passed';
/** The clock has put its own timers in place of the browser's, and the probe must watch those. */
export const TIMERS_REPLACED = 'darn:timers-replaced';
