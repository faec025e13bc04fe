// What is done to a tab as a whole: going somewhere, scrolling, answering its dialogs, and leaving it for another.

import path from "node:path";
import { setTimeout as after } from "node:timers/promises";

import type { Page, Response } from "@playwright/test";

import { type App, Failure } from "./app";
import { perform } from "./input";
import { ROOT } from "./settings";

type Go = (page: Page, options: { waitUntil: "commit"; timeout: number }) => Promise<Response | null>;

/** Waits for what the last action sent, since leaving the page would cancel it. */
async function leave(app: App, seconds: number): Promise<void> {
  await app.ask({ ask: "leave" }, seconds);
  app.stir(false);
}

/** Leaves the page for another, which must load with no server error. */
export async function navigate(app: App, seconds: number, go: Go): Promise<Response | null> {
  await leave(app, seconds);
  const options = { waitUntil: "commit", timeout: seconds * 1000 } as const;
  // Catch errors here, or attempt() could take a failed navigation for a document that merely went away.
  const outcome = await app.attempt(seconds, (page) => go(page, options).catch((error: Error) => error));
  if (outcome instanceof Error) {
    if (!/Download is starting|interrupted by another navigation/.test(outcome.message))
      throw new Failure(outcome.message);
  } else if (outcome && outcome.status() >= 500 && !app.surroundings?.isMocked(outcome.url())) {
    throw new Failure(`The server answered with status ${outcome.status()}`);
  }
  await app.ask({ ask: "loaded" }, seconds).catch((error: unknown) => {
    if (!app.question) throw error;
  });
  return outcome instanceof Error ? null : outcome;
}

export class Browsing {
  constructor(
    protected readonly app: App,
    private readonly ownTimeout?: number,
  ) {}

  protected get timeout(): number {
    return this.ownTimeout ?? this.app.seconds;
  }

  /** Returns this with another timeout. */
  within(seconds: number): this {
    return new (this.constructor as new (app: App, timeout: number) => this)(this.app, seconds);
  }

  // Navigation

  /** Goes to a URL, or to a path under the base URL. */
  open(url = ""): Promise<void> {
    return this.navigate((page, options) => page.goto(this.app.urlFor(url), options));
  }

  /** Goes to a link in the email that a check last found. */
  async openReceivedLink(name = ""): Promise<void> {
    const link = await this.app.ask(
      { ask: "read", check: { of: "email_link", options: ["to_open"] }, expected: name },
      this.timeout,
    );
    return this.open(link.value);
  }

  refresh(): Promise<void> {
    return this.navigate((page, options) => page.reload(options));
  }

  goBack(): Promise<void> {
    return this.navigate((page, options) => page.goBack(options));
  }

  goForward(): Promise<void> {
    return this.navigate((page, options) => page.goForward(options));
  }

  private async navigate(go: Go): Promise<void> {
    await navigate(this.app, this.timeout, go);
  }

  // Input that needs no element

  /** Sends the form that has the focus. */
  submit(): Promise<void> {
    return perform(this.app, this.timeout, "submit", {});
  }

  /** Scrolls "up" or "down", or to the "top" or "bottom". */
  scroll(where: string): Promise<void> {
    return perform(this.app, this.timeout, "scroll", { value: where });
  }

  scrollToTop(): Promise<void> {
    return this.scroll("top");
  }

  scrollToBottom(): Promise<void> {
    return this.scroll("bottom");
  }

  // Waits

  async waitUntilQuiet(): Promise<void> {
    if (!this.app.question) await this.app.settle(this.timeout);
  }

  /** Waits for a fixed time. Actions and checks wait by themselves, so this is rarely needed. */
  pause(seconds: number): Promise<void> {
    return after(seconds * 1000);
  }

  // Dialogs and tabs

  acceptAlert(text?: string): Promise<void> {
    return this.answer(true, text);
  }

  dismissAlert(): Promise<void> {
    return this.answer(false);
  }

  private async answer(accept: boolean, text?: string): Promise<void> {
    const { app } = this;
    await app.until(
      this.timeout,
      "no alert, confirmation or prompt is open",
      async () => app.question ?? app.alerts.shift() !== undefined,
    );
    const { question, dialogMessage } = app;
    if (!question) return;
    app.stir(true);
    [app.question, app.dialogMessage] = [undefined, dialogMessage];
    await (accept ? question.accept(text ?? question.defaultValue()) : question.dismiss());
  }

  /** Goes to the "new", "previous" or "first" tab, a numbered one, or one by title or URL. */
  async switchToTab(which: string): Promise<void> {
    const origin = this.app.page;
    this.app.page = await this.app.until(this.timeout, `there is no '${which}' tab`, () => findTab(this.app, which));
    this.app.previousTab = origin;
    this.app.stir(false);
    await this.app.page.bringToFront();
  }

  switchToNewWindow(): Promise<void> {
    return this.switchToTab("new");
  }

  async closeCurrentWindow(): Promise<void> {
    await leave(this.app, this.timeout);
    await this.app.page.close();
    this.app.page = this.app.previousTab ?? this.app.page;
  }

  /** Saves the viewport under screenshots/. */
  async screenshot(name = "screenshot"): Promise<void> {
    const stem = name
      .replace(/\.png$/, "")
      .replace(/[^\p{L}\p{N}_.-]+/gu, "_")
      .slice(0, 120);
    await this.app.page.screenshot({ path: path.join(ROOT, "screenshots", `${stem}.png`) });
  }
}

async function findTab({ page, previousTab }: App, which: string): Promise<Page | undefined> {
  const tabs = page.context().pages();
  if (which === "new" || which === "last") return tabs.slice(1).at(-1);
  if (which === "first") return tabs[0];
  if (/^\d+$/.test(which)) return tabs[Number(which) - 1];
  if (which === "previous")
    return tabs.find((tab) => tab === previousTab && tab !== page) ?? tabs[Math.max(tabs.indexOf(page) - 1, 0)];
  for (const tab of tabs.reverse()) {
    if (`${await tab.title()}\n${tab.url()}`.toLowerCase().includes(which.toLowerCase())) return tab;
  }
  return undefined;
}
