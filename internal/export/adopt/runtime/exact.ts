// What tests import from darn. darn wrote this folder, and each export brings it up to date. Do not edit it.

import { mergeTests, type Page } from "@playwright/test";
import { test as theirs } from "@playwright/test";

import { type App, appOf } from "./app";
import { Browsing } from "./browsing";
import { test as withApp } from "./fixtures";
import { guarded as withFingerprints, guardedPage } from "./guard";

export { expect } from "./expect";

/** The project's own `test`, with a `page` that keeps darn's rules. */
export const test = mergeTests(
  theirs,
  withApp.extend<{ browsing: Browsing }>({
    page: guardedPage,
    browsing: ({ page }, use) => use(new Browsing(appOf(page))),
  }),
);

/** Makes one of the project's page objects, whose locators then have their fingerprints and whose steps the checks wait for. */
export function guarded<T extends object, More extends unknown[]>(
  PageObject: new (page: Page, ...more: More) => T,
  page: Page,
  ...more: More
): T {
  const make = function (tab: Page) {
    return flattened(new PageObject(tab, ...more), appOf(page));
  };
  Object.defineProperty(make, "name", { value: PageObject.name });
  return withFingerprints(make as unknown as new (page: Page) => T, page);
}

/** Copies an object's inherited methods and locator getters onto the object itself, where guard.ts can wrap them. */
function flattened<T extends object>(object: T, app: App): T {
  for (let type = Object.getPrototypeOf(object); type && type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
      if (name === "constructor" || Object.hasOwn(object, name)) continue;
      const own = get ? locatorOf(() => get.call(object)) : value?.constructor.name === "AsyncFunction" ? heard(value, app) : value;
      if (own) Object.defineProperty(object, name, { value: own, writable: true, configurable: true });
    }
  }
  return object;
}

function locatorOf(get: () => unknown): unknown {
  try {
    const value = get();
    return typeof (value as { evaluateAll?: unknown } | undefined)?.evaluateAll === "function" ? value : undefined;
  } catch {
    return undefined; // This getter works only in some other state of the page.
  }
}

/**
 * Wraps a method so that it counts as an action. The engine cannot see one on a locator that the method creates itself.
 */
function heard(method: (...args: unknown[]) => Promise<unknown>, app: App) {
  return async function (this: unknown, ...args: unknown[]) {
    if (!app.question) await app.ask({ ask: "ready" }, app.seconds);
    const before = app.actedAt;
    const result = await method.apply(this, args);
    if (Math.abs(app.actedAt - before) < 5) {
      const { dialogMessage, alerts } = app;
      app.stir(true);
      Object.assign(app, { dialogMessage, alerts });
    }
    return result;
  };
}
