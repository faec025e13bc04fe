// Putting a check to the engine, reading a value, and the steps that depend on a check.

import type { Locator, Page } from "@playwright/test";

import { type App, appOf, Clock, Failure, Timeout, Unsure } from "./app";
import { type COMPARISONS, MOST_ROUNDS, READERS } from "./catalogue";
import type { Question } from "./engine";
import { type Element, elementOf } from "./fingerprints";

export type Check = () => Promise<void>;
export type Reads = Omit<Question, "ask"> & { check: NonNullable<Question["check"]> };
export type Asker = (app: App, question: Question, seconds: number) => Promise<unknown>;
export type Subject = Page | Locator | Element;
export type Value = string | number;
/** Such as { atLeast: 3 } or { startsWith: "Order" }. One that needs no value takes true. */
export type Comparison = Partial<Record<keyof typeof COMPARISONS, Value | true>>;

export interface Details {
  /** The name of the attribute, cookie or entry in storage. */
  name?: string;
  /** The second element, as in "the kettle is above the mug". */
  other?: Locator | Element;
  /** It is about every match, of which there must be at least one. */
  each?: boolean;
  /** A caption that may stand before the value in the element's text. */
  label?: string;
}

const isPage = (subject: Subject): subject is Page => "mainFrame" in subject;

/** What the engine must be told to read something, and the App to tell it through. */
export function readsOf(
  subject: Subject,
  of: keyof typeof READERS,
  { name, other, each, label }: Details,
): [App, Reads] {
  const element = isPage(subject) ? undefined : elementOf(subject);
  const reads = {
    check: { of, each, attribute: of === "attribute" ? name : undefined },
    key: name,
    subject: element && { ...element.sought(), use: READERS[of], label },
    other: other && elementOf(other).sought(),
  };
  return [element?.app ?? appOf(subject as Page), reads];
}

/** Waits until a check holds, and throws if it fails or the time is up. */
export async function judge(
  app: App,
  reads: Reads,
  value: Value | undefined,
  seconds: number,
  ask?: Asker,
): Promise<void> {
  if (value === undefined) throw new Error("The value that this check expects was never set");
  const moves = reads.check.of === "url" && reads.check.op !== "matches" && /^https?:\/\//.test(String(value));
  const question: Question = { ask: "check", ...reads, expected: moves ? app.urlFor(String(value)) : String(value) };
  await (ask ? ask(app, question, seconds) : app.ask(question, seconds));
}

/** Returns a value once the page is quiet and there is something to read. */
export async function read(subject: Subject, of: keyof typeof READERS, details: Details = {}): Promise<string> {
  const [app, reads] = readsOf(subject, of, details);
  return (await app.ask({ ask: "read", ...reads }, app.seconds)).value ?? "";
}

/** Returns a value as it is on the quiet page, or "" if there is nothing to read. */
export function peek(subject: Subject, of: keyof typeof READERS, details: Details = {}): Promise<string> {
  const [app, reads] = readsOf(subject, of, details);
  return peekAt(app, reads, app.seconds);
}

export async function peekAt(app: App, reads: Reads, seconds: number): Promise<string> {
  const clock = new Clock(seconds);
  await app.settle(seconds);
  const look = () => app.look({ ask: "read", ...reads }, clock);
  return (await app.until(seconds, "the page kept changing", look)).value ?? "";
}

/** Tells whether the element is shown, once the page is quiet. Use it in an `if`: it asserts nothing. */
export async function isShown(locator: Locator | Element): Promise<boolean> {
  const element = elementOf(locator);
  const question: Question = { ask: "present", subject: { ...element.sought(), use: "state" } };
  return (await element.app.ask(question, element.app.seconds)).value === "yes";
}

/** Tries a check once, when the page is quiet. Use it in an `if`: it fails only if it cannot tell. */
export async function holds(page: Page, check: Check): Promise<boolean> {
  const app = appOf(page);
  const clock = new Clock(app.seconds);
  await app.settle(app.seconds);
  const miss = await app.glance(check, clock);
  if (miss instanceof Unsure) throw new Failure(miss.message);
  return !miss;
}

/** Waits until any one of the checks holds. Inside holds(), it looks once and stops at a check that is unsure. */
export async function either(page: Page, ...checks: Check[]): Promise<void> {
  const app = appOf(page);
  const once = app.glancing;
  for (const clock = once ?? new Clock(app.seconds); ; await app.changed(clock)) {
    const reasons: string[] = [];
    for (const check of checks) {
      const miss = await app.glance(check, clock);
      if (!miss) return;
      if (once && miss instanceof Unsure) throw miss;
      reasons.push(miss.message);
    }
    const reason = `none of the alternatives holds:\n${reasons.join("\n")}`;
    if (once) throw new Timeout(reason);
    clock.failIfUp(reason);
  }
}

/** Does an action again and again, until a check holds. */
export async function repeatUntil(page: Page, check: Check, action: () => Promise<void>): Promise<void> {
  for (let round = 0; !(await holds(page, check)); round++) {
    if (round === MOST_ROUNDS) throw new Failure(`The check still does not hold after ${round} rounds`);
    await action();
  }
}
