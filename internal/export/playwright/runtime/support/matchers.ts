// Making a matcher for expect.extend out of a question for the engine.

import type { ExpectMatcherState, Locator } from "@playwright/test";

import { Failure } from "./app";
import { COMPARISONS, OPTIONS, type READERS, STATES } from "./catalogue";
import { type Asker, type Comparison, type Details, judge, readsOf, type Subject, type Value } from "./claims";
import { type Element, elementOf, matchesOnly, wordsOf } from "./fingerprints";
import { descriptions } from "./words";

type Reader = keyof typeof READERS;
type Result = { pass: boolean; message: () => string };

export interface Options extends Pick<Details, "each" | "label">, Partial<Record<keyof typeof OPTIONS, boolean>> {
  /** In milliseconds. The default is STEP_TIMEOUT. */
  timeout?: number;
  /** For a comparison with the past: what `peek` gave before the action. */
  since?: string;
  /** What to leave out of a picture, or of a check of accessibility. */
  ignoring?: (Locator | Element)[];
}

/** With no value, a matcher asks only that there is such a thing. */
type Expected = [expected?: Value | Comparison, options?: Options];

interface Claim extends Options, Details {
  of: Reader;
  op: string;
  value: Value | undefined;
  use?: string;
  ask?: Asker;
}

function compared(usual: string, args: Expected): Pick<Claim, "op" | "value"> & Options {
  const [expected, options] = args;
  if (!args.length) return { op: "exists", value: "" };
  if (typeof expected !== "object") return { op: usual, value: expected, ...options };
  const [[name, value] = [], ...more] = Object.entries(expected);
  const op = COMPARISONS[name as keyof Comparison];
  if (!op || more.length) throw new Error(`Give one comparison, of these: ${Object.keys(COMPARISONS).join(", ")}`);
  return { op, value: value === true ? "" : value, ...options };
}

/** An element's words or its selector, for a check that leaves it out. */
function wordsToIgnore(element: Locator | Element): object {
  const { target, locator } = elementOf(element).sought() as {
    target?: object;
    locator?: { by: string; value: string };
  };
  if (!target && locator?.by === "refs") throw new Error("Use getByWords for an element that a check is to ignore");
  return target ?? { selector: `${locator?.by}=${locator?.value}` };
}

async function check(isNot: boolean, subject: Subject, claim: Claim): Promise<Result> {
  const [app, reads] = readsOf(subject, claim.of, claim);
  const options = Object.entries(OPTIONS).flatMap(([name, option]) =>
    claim[name as keyof typeof OPTIONS] ? [option] : [],
  );
  Object.assign(reads.check, { op: claim.op, not: isNot, options, ignoring: claim.ignoring?.map(wordsToIgnore) });
  if (claim.use) reads.subject = { ...reads.subject, use: claim.use };
  const seconds = claim.timeout === undefined ? app.seconds : claim.timeout / 1000;
  try {
    await judge(app, { ...reads, before: claim.since }, claim.value, seconds, claim.ask);
    return { pass: !isNot, message: () => "" };
  } catch (error) {
    // Inside holds() or either(), the error's class must survive: a Timeout means "no", and others are faults.
    if (app.glancing || !(error instanceof Failure)) throw error;
    return { pass: isNot, message: () => error.message };
  }
}

export function matcher(of: Reader, usual: string, ask?: Asker) {
  return function (this: ExpectMatcherState, subject: Subject, ...expected: Expected) {
    return check(this.isNot, subject, { of, ask, ...compared(usual, expected) });
  };
}

/** For an attribute, a cookie or an entry in storage, whose name comes first. */
export function namedMatcher(of: Reader, usual: string) {
  return function (this: ExpectMatcherState, subject: Subject, name: string, ...expected: Expected) {
    return check(this.isNot, subject, { of, name, ...compared(usual, expected) });
  };
}

/** For a check that relates two elements. The other element is the matcher's first argument. */
export function pairMatcher(of: Reader, usual: string) {
  return function (this: ExpectMatcherState, subject: Subject, other: Locator | Element, ...expected: Expected) {
    return check(this.isNot, subject, { of, other, ...compared(usual, expected) });
  };
}

export function stateMatcher(state: keyof typeof STATES) {
  return async function (this: ExpectMatcherState, element: Locator | Element, options: Options = {}) {
    const claim: Claim = { of: "state", op: "equals", value: state, use: STATES[state], ...options };
    const result = await check(this.isNot, element, claim);
    // A negated check must hold twice: for what the step's words find, and for what the locator finds.
    const hasBoth = !("sought" in element) && wordsOf(element) && !descriptions.has(element);
    return hasBoth && this.isNot && !result.pass ? check(true, matchesOnly(element), claim) : result;
  };
}

export function orderMatcher(
  this: ExpectMatcherState,
  all: Locator | Element,
  order: "ascending" | "descending",
  options: Options & { by?: "number" } = {},
) {
  return check(this.isNot, all, { of: options.by ?? "text", op: order, value: "", each: true, ...options });
}
