// What each element of a page object was like when it was recorded. The engine uses it to notice
// when a locator finds a different element, such as the Delete button of the next row.

import fs from "node:fs";
import path from "node:path";

import type { Locator, Page } from "@playwright/test";

import { type App, appOf } from "./app";
import type { Subject } from "./input";
import { ROOT } from "./settings";
import { type Description, descriptions, inCss, inWords, inXPath, rewritten, targetOf } from "./words";

/** The calls that make a locator, each as a method and its arguments. */
type Calls = [string, ...unknown[]][];

/** In its texts, {1}, {2}… stand for the arguments of the page object's member. */
interface Fingerprint {
  /** There are none for a locator that darn did not write. */
  calls?: Calls;
  /** The whole text that a match must have. */
  text?: string;
  /** For an element that was never seen: the words by which to look for it. */
  words?: Description;
}

const FILE = path.join(ROOT, "pages/fingerprints.json");
const FINGERPRINTS: Record<string, Fingerprint | undefined> = JSON.parse(fs.readFileSync(FILE, "utf8")).elements;
const known = new WeakMap<Locator, Fingerprint>();

function filled(fingerprint: Fingerprint, args: unknown[]): Fingerprint {
  const fill = (_: string, syntax?: string, n?: string) => {
    if (!n) return "{";
    const value = String(args[Number(n) - 1]);
    return syntax === "xpath" ? inXPath(value) : syntax === "css" ? inCss(value) : value;
  };
  return rewritten(fingerprint, (text) => text.replace(/\{(?:\{|(?:(xpath|css):)?(\d+)\})/g, fill));
}

function made(page: Page, calls: Calls): unknown {
  const argument = (given: unknown) => {
    const { has } = given as { has?: Calls };
    return has ? { has: made(page, has) } : given;
  };
  return calls.reduce<object>((at, [method, ...args]) => Reflect.get(at, method).apply(at, args.map(argument)), page);
}

/** Gives a member's locator its fingerprint, unless someone has edited the locator since. */
export function recognise(locator: Locator, member: string, args: unknown[]): void {
  const fingerprint = FINGERPRINTS[member] && filled(FINGERPRINTS[member], args);
  if (fingerprint && (!fingerprint.calls || String(made(locator.page(), fingerprint.calls)) === String(locator)))
    known.set(locator, fingerprint);
}

/** Whether the engine knows more of an element than its locator says. */
export const isKnown = (locator: Locator): boolean => known.has(locator) || descriptions.has(locator);

/** An element, with the test that it belongs to. */
export interface Element extends Subject {
  app: App;
}

/** The matches of a locator, with no fingerprint to confirm them. */
export function matchesOnly(locator: Locator, text?: string): Element {
  const app = appOf(locator.page());
  const place = app.locators.push(locator) - 1;
  return { app, sought: () => ({ name: String(locator), locator: { by: "refs", place, text } }) };
}

export const wordsOf = (locator: Locator): Description | undefined =>
  descriptions.get(locator) ?? known.get(locator)?.words;

/** What a locator stands for, with all that is known of it. */
export function elementOf(locator: Locator | Element): Element {
  if ("sought" in locator) return locator;
  const [words, fingerprint] = [wordsOf(locator), known.get(locator)];
  const { app, sought } = matchesOnly(locator, fingerprint?.text);
  return {
    app,
    sought: () => (words ? { name: inWords(words), target: targetOf(words) } : { ...sought(), ...fingerprint }),
  };
}

const warned = new Set<string>();

function warn(key: string, why: string): void {
  if (!warned.has(key))
    console.warn(`Nothing confirms the element ${key}: ${why}. Mend or delete its line in ${FILE}.`);
  warned.add(key);
}

/** Warns of a member's locator that has lost its fingerprint, through an edit or a new name for its class. */
export function warnIfLost(locator: Locator, className: string, name: string): void {
  if (isKnown(locator)) return;
  if (FINGERPRINTS[`${className}.${name}`]) return warn(`${className}.${name}`, "its locator has been edited");
  const keys = Object.keys(FINGERPRINTS);
  if (keys.some((key) => key.startsWith(`${className}.`))) return;
  const [former, ...others] = keys.filter((key) => key.endsWith(`.${name}`));
  if (former && !others.length) warn(former, `its class may have been renamed ${className}`);
}

/** Warns of each fingerprint whose member no longer exists in its class. */
export function warnOfUnclaimed(className: string, object: object): void {
  for (const key of Object.keys(FINGERPRINTS)) {
    const [owner, name] = key.split(".");
    if (owner === className && !(name in object)) warn(key, "the class has no such member");
  }
}
