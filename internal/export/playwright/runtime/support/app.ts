// Waiting and finding: what the page objects of one test have in common.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as after } from "node:timers/promises";

import type { Dialog, ElementHandle, Frame, JSHandle, Page } from "@playwright/test";

import { type Hop, type Locator, Named } from "./locators";
import { redact, setting } from "./settings";

const POLL_MS = 40;
// How long an action waits for its requests, so that a long poll cannot stall a test.
const ACTION_PATIENCE_MS = 5000;
const GONE = /context was destroyed|not attached|detached|navigat|cannot find context|does not belong|has been closed|is disposed/i;

const scripts = path.join(__dirname, "scripts");
const sources = fs.readdirSync(scripts).sort().map((name) => fs.readFileSync(path.join(scripts, name), "utf8"));
/** The scripts share one scope, and add to `page` what a test may call. */
export const PAGE_SCRIPT = `void (window[Symbol.for("page objects")] ??= (() => {\nconst page = {};\n${sources.join("")}return page;\n})());`;

type Functions = Record<string, (...args: unknown[]) => unknown>;
function call([name, args]: readonly [string, unknown[]]): unknown {
  const page = (window as unknown as Record<symbol, Functions | undefined>)[Symbol.for("page objects")];
  if (!page) throw new Error("the page script is missing");
  return page[name](...args);
}

/** The page is not ready for this, and may be in a moment. */
export class NotYet extends Error {}
export class Timeout extends Error {}

/** Whether an error only means that a document or an element went away. */
export const isGone = (error: unknown): boolean => error instanceof Error && !(error instanceof Timeout) && GONE.test(error.message);

/** An element, with the frame that it is in. */
export interface Found {
  frame: Frame;
  element: ElementHandle;
}

export interface Matches {
  /** The most usable one. */
  best?: Found;
  displayed: boolean;
  /** How many are visible. */
  visible: number;
}

export class App {
  /** The confirmation or prompt that waits for an answer. */
  question?: Dialog;
  /** The message of the native dialog that the last action opened. */
  dialogMessage?: string;
  alertAccepted = false;
  previousTab?: Page;
  /** The names of downloads that no check has claimed. */
  readonly downloads: string[] = [];
  readonly cleanUps: (() => Promise<void>)[] = [];
  private readonly interrupted = new Set<() => void>();

  constructor(
    private tab: Page,
    private readonly recordedUrl: string,
  ) {
    const watch = (page: Page) => page.on("download", (file) => this.downloads.push(file.suggestedFilename()));
    watch(tab);
    tab.context().on("page", watch).on("dialog", (dialog) => this.onDialog(dialog));
  }

  /** Playwright's page for the current tab. */
  get page(): Page {
    if (this.tab.isClosed()) this.tab = this.tab.context().pages().at(-1) ?? this.tab;
    return this.tab;
  }

  set page(tab: Page) {
    this.tab = tab;
  }

  get baseUrl(): string {
    return setting("BASE_URL") || this.recordedUrl;
  }

  /** Resolves an address as a browser would, moving the recorded origin to BASE_URL. */
  urlFor(address: string): string {
    if (!this.baseUrl) return address;
    const url = new URL(address, this.baseUrl);
    const moves = this.recordedUrl && url.origin === new URL(this.recordedUrl).origin;
    return moves ? new URL(this.baseUrl).origin + url.href.slice(url.origin.length) : url.href;
  }

  /** Registers steps that run when the test ends, however it ends. */
  afterwards(cleanUp: () => Promise<void>): void {
    this.cleanUps.unshift(cleanUp);
  }

  // A plain alert needs no decision, so it may not block a test. A question does.
  private onDialog(dialog: Dialog): void {
    if (dialog.type() !== "beforeunload") this.dialogMessage = dialog.message();
    if (dialog.type() === "confirm" || dialog.type() === "prompt") {
      this.question = dialog;
      for (const interrupt of this.interrupted) interrupt();
      return;
    }
    this.alertAccepted ||= dialog.type() === "alert";
    dialog.accept().catch(() => undefined); // Its tab may have closed.
  }

  /** Waits for work, which a question that the page asks would hold up for ever. */
  async unlessAsked<T>(work: () => Promise<T>): Promise<{ value: T } | undefined> {
    if (this.question) throw new NotYet(`a dialog is open: "${this.question.message()}"`);
    let interrupt = () => {};
    const asked = new Promise<undefined>((resolve) => (interrupt = () => resolve(undefined)));
    this.interrupted.add(interrupt);
    try {
      return await Promise.race([work().then((value) => ({ value })), asked]);
    } finally {
      this.interrupted.delete(interrupt);
    }
  }

  /** Repeats an attempt for as long as it throws NotYet or the page changes under it. */
  async until<T>(seconds: number, attempt: () => Promise<T>): Promise<T> {
    const deadline = performance.now() + seconds * 1000;
    for (let reason = "the page kept changing"; ; await after(POLL_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (error instanceof NotYet) reason = error.message;
        else if (!isGone(error)) throw error;
      }
      if (performance.now() >= deadline) throw new Timeout(redact(`After ${seconds} s, ${reason}`));
    }
  }

  /** Asks the page something, through Playwright. */
  async ask<T>(work: () => Promise<T>): Promise<T> {
    const reply = await this.unlessAsked(work);
    if (!reply) throw new NotYet("a dialog interrupted the page");
    return reply.value;
  }

  private scripted<T>(frame: Frame, work: () => Promise<T>): Promise<T> {
    return this.ask(() =>
      work().catch(async (error: Error) => {
        if (!error.message.includes("the page script is missing")) throw error;
        await frame.evaluate(PAGE_SCRIPT);
        throw new NotYet("the page is still loading");
      }),
    );
  }

  /** Calls a function of support/scripts for a value. */
  run<T>(frame: Frame, name: string, ...args: unknown[]): Promise<T> {
    return this.scripted(frame, () => frame.evaluate(call, [name, args] as const) as Promise<T>);
  }

  /** Calls a function of support/scripts for something that stays in the page. */
  handle<T = Element | null>(frame: Frame, name: string, ...args: unknown[]): Promise<JSHandle<T>> {
    return this.scripted(frame, () => frame.evaluateHandle(call, [name, args] as const) as Promise<JSHandle<T>>);
  }

  /** Calls a function of support/scripts on an element. */
  on<T>({ frame, element }: Found, name: string, ...args: unknown[]): Promise<T> {
    return this.run(frame, name, element, ...args);
  }

  /** The visible frames inside a document or one of its elements, at any depth. */
  async framesIn(frame: Frame, element: ElementHandle | null = null): Promise<Frame[]> {
    if (!frame.childFrames().length) return [];
    const all: Frame[] = [];
    for (const owner of (await (await this.handle(frame, "frames", element)).getProperties()).values()) {
      const inner = await owner.asElement()?.contentFrame();
      if (inner?.url()) all.push(inner, ...(await this.framesIn(inner)));
    }
    return all;
  }

  private async documents(): Promise<Frame[]> {
    return [this.page.mainFrame(), ...(await this.framesIn(this.page.mainFrame()))];
  }

  /** Looks once. */
  async matches(locator: Locator): Promise<Matches> {
    const none = { displayed: false, visible: 0 };
    if (locator instanceof Named) {
      for (const frame of await this.documents()) {
        const found = await this.ranked(frame, "named", locator.description);
        if (found.best) return found;
      }
      return none;
    }
    let frame = this.page.mainFrame();
    let hosts: Hop[] = [];
    for (const hop of locator.hops) {
      hosts.push(hop);
      if (hop.into !== "frame") continue;
      const inner = await (await this.handle(frame, "follow", hosts)).asElement()?.contentFrame();
      if (!inner) return none;
      [frame, hosts] = [inner, []];
    }
    return this.ranked(frame, "locate", hosts, locator.isXPath, locator.value, locator.text);
  }

  private async ranked(frame: Frame, name: string, ...args: unknown[]): Promise<Matches> {
    const list = await this.handle<{ element: Element; displayed: boolean; visible: boolean }[]>(frame, name, ...args);
    return this.ask(async () => {
      const [seen, first] = await Promise.all([
        list.evaluate((all) => ({ displayed: all[0]?.displayed ?? false, visible: all.filter((m) => m.visible).length })),
        list.evaluateHandle((all) => all[0]?.element),
      ]);
      const element = first.asElement();
      return { ...seen, best: element ? { frame, element } : undefined };
    });
  }

  /** Looks once for the usable match, which has to be displayed unless hidden is set. */
  async element(locator: Locator, { hidden = false } = {}): Promise<Found> {
    const { best, displayed } = await this.matches(locator);
    if (!best) throw new NotYet(`there is no such element: ${locator}`);
    if (!hidden && !displayed) throw new NotYet(`${locator} is hidden`);
    return best;
  }

  /** Performs an action, so that what follows it sees its result. */
  async acting(seconds: number, action: () => Promise<unknown>): Promise<void> {
    await this.until(seconds, () => this.run(this.page.mainFrame(), "touch"));
    [this.dialogMessage, this.alertAccepted] = [undefined, false];
    await action();
    await this.afterAction(seconds);
  }

  /** Waits for the page to react, unless it has asked a question. */
  async afterAction(seconds: number): Promise<void> {
    const start = performance.now();
    try {
      await this.until(seconds, async () => this.question ?? this.checkQuiet(start, ACTION_PATIENCE_MS));
    } catch (error) {
      if (!(error instanceof Timeout)) throw error; // A page that stays busy is for the next step to judge.
    }
  }

  /** Waits until the page and its frames have loaded and are quiet. */
  settle(seconds: number): Promise<void> {
    const start = performance.now();
    return this.until(seconds + 1, () => this.checkQuiet(start, seconds * 1000));
  }

  private async checkQuiet(start: number, patience: number): Promise<void> {
    for (const frame of await this.documents()) {
      const reason = await this.run<string>(frame, "busy", performance.now() - start, patience);
      if (reason) throw new NotYet(reason);
    }
  }
}
