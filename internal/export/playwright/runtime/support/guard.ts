// The rules that the fixtures add to Playwright's page and locators, so that a test does not pass by accident:
//
// - An action waits until the page's scripts are ready, and is done only to the element that was recorded.
// - A field must keep what it was given, and a checkbox must change.
// - A page is not left while it is still sending something, and must not be a server's error page.
//
// A page object that is made with `new` has none of this, and is plain Playwright.

import { type Locator, type Page, test, type TestInfo } from "@playwright/test";

import { act, upload } from "./actions";
import { type App, appOf } from "./app";
import { navigate } from "./browsing";
import { elementOf, isKnown, recognise, warnIfLost, warnOfUnclaimed } from "./fingerprints";
import { perform } from "./input";
import { redact } from "./settings";
import { registerSelectors } from "./words";

/** In effect no limit, for an action of Playwright's, which has a timeout of its own. */
const LONGEST_SECONDS = 3600;

/** The `page` fixture. It stands for whichever tab the test is in. */
export async function guardedPage(
  { app }: { app: App },
  use: (page: Page) => Promise<void>,
  info: TestInfo,
): Promise<void> {
  await registerSelectors();
  const keyboard = following(() => app.page.keyboard, {
    press: (key, options) =>
      options
        ? app.page.keyboard.press(key, options)
        : step(`Press ${key}`, () => perform(app, app.seconds, "press", { value: key })),
  });
  const go = (title: string, to: Parameters<typeof navigate>[2]) => step(title, () => navigate(app, app.seconds, to));
  await use(
    following(() => app.page, {
      keyboard,
      goto: (url, options) => go(`Go to ${url}`, (page, usual) => page.goto(app.urlFor(url), { ...usual, ...options })),
      reload: (options) => go("Reload", (page, usual) => page.reload({ ...usual, ...options })),
      goBack: (options) => go("Go back", (page, usual) => page.goBack({ ...usual, ...options })),
      goForward: (options) => go("Go forward", (page, usual) => page.goForward({ ...usual, ...options })),
    }),
  );
  if (info.status === "passed") await app.finish();
}

/** Makes a page object whose locators have their fingerprints. It follows the test from tab to tab. */
export function guarded<T extends object>(PageObject: new (page: Page) => T, page: Page): T {
  const app = appOf(page);
  const byTab = new Map<Page, T>();
  return following(() => {
    if (!byTab.has(app.page)) byTab.set(app.page, withGuards(new PageObject(page), PageObject.name));
    return byTab.get(app.page)!;
  });
}

/** A proxy for whatever `current` returns at each use. The members of `own` override that object's. */
function following<T extends object>(current: () => T, own: Partial<T> = {}): T {
  return new Proxy(current(), {
    get(_, name) {
      const value: unknown = Object.hasOwn(own, name) ? Reflect.get(own, name) : Reflect.get(current(), name);
      return typeof value === "function" && name !== "constructor" ? value.bind(current()) : value;
    },
    set: (_, name, value) => Reflect.set(current(), name, value),
  });
}

const isLocator = (value: unknown): value is Locator =>
  typeof (value as Locator | undefined)?.evaluateAll === "function";

function withGuards<T extends object>(object: T, className: string): T {
  const members = {
    ...Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)),
    ...Object.getOwnPropertyDescriptors(object),
  };
  for (const [name, { value }] of Object.entries(members)) {
    const guard = (result: unknown, args: unknown[]) => {
      if (!isLocator(result) || Object.hasOwn(result, "click")) return result;
      recognise(result, `${className}.${name}`, args);
      warnIfLost(result, className, name);
      return guardActions(result);
    };
    if (typeof value !== "function") guard(value, []);
    else if (name !== "constructor")
      Reflect.set(object, name, (...args: unknown[]) => guard(value.apply(object, args), args));
  }
  warnOfUnclaimed(className, object);
  return object;
}

/** A failure points at the line that asked for the step. */
const step = <T>(title: string, body: () => Promise<T>): Promise<T> => test.step(redact(title), body, { box: true });

/** How the engine does an action, or nothing if it is given options that only Playwright knows. */
function engineWay(locator: Locator, action: string, args: unknown[]): (() => Promise<void>) | undefined {
  const [first] = args;
  const ways: Record<string, false | (() => Promise<void>)> = {
    click: () => act("click", locator),
    dblclick: () => act("double_click", locator),
    hover: () => act("hover", locator),
    focus: () => act("focus", locator),
    check: () => act("tick", locator),
    uncheck: () => act("untick", locator),
    scrollIntoViewIfNeeded: () => act("scroll", locator),
  };
  if (!args.length) return ways[action] || undefined;
  const value = String(first);
  const waysWithOne: typeof ways = {
    click: JSON.stringify(first) === '{"button":"right"}' && (() => act("right_click", locator)),
    fill: typeof first === "string" && (() => act("type", locator, { value })),
    press: () => act("press", locator, { value }),
    setChecked: () => act(first ? "tick" : "untick", locator),
    selectOption: typeof first === "string" && (() => act("select", locator, { value })),
    setInputFiles: typeof first === "string" && (() => upload(locator, value)),
    dragTo: isLocator(first) && (() => act("drag", locator, { other: elementOf(first) })),
  };
  return (args.length === 1 && waysWithOne[action]) || undefined;
}

const ACTIONS = [
  "click",
  "dblclick",
  "hover",
  "focus",
  "check",
  "uncheck",
  "setChecked",
  "fill",
  "press",
  "selectOption",
  "setInputFiles",
  "dragTo",
  "scrollIntoViewIfNeeded",
] as const;

/** Separates a call's timeout from its other arguments, and returns it in seconds. */
function withoutTimeout(args: unknown[], usual: number): [unknown[], number] {
  const { timeout, ...others } = Object(args.at(-1)) as { timeout?: number };
  if (!timeout) return [args, usual];
  return [[...args.slice(0, -1), ...(Object.keys(others).length ? [others] : [])], timeout / 1000];
}

function guardActions(locator: Locator): Locator {
  const app = appOf(locator.page());
  for (const action of ACTIONS) {
    const own = locator[action].bind(locator) as (...args: unknown[]) => Promise<unknown>;
    Reflect.set(locator, action, async (...args: unknown[]) => {
      const [plain, seconds] = withoutTimeout(args, app.seconds);
      const way = isKnown(locator) && engineWay(locator, action, plain);
      if (way) return step(`${action} ${locator}`, () => app.within(seconds, way));
      if (isKnown(locator)) await app.ask({ ask: "find", subject: elementOf(locator).sought() }, seconds);
      await app.ask({ ask: "ready" }, seconds);
      app.stir(true);
      const outcome = await app.attempt(LONGEST_SECONDS, () => own(...args).catch((error: unknown) => error));
      if (outcome instanceof Error) throw outcome;
      return outcome;
    });
  }
  return locator;
}
