// The state that the page objects of one test share: the tab and its dialogs. It also polls the engine.

import type { EventEmitter } from "node:events";
import fs from "node:fs";
import { setTimeout as after } from "node:timers/promises";

import type { BrowserContext, Dialog, Download, Locator, Page } from "@playwright/test";

import { type Answer, call, ENGINE, isGone, look, matchesOf, type Question } from "./engine";
import { conceal, redact, setting, stepTimeout } from "./settings";

const POLL_MS = 40;
const MOST_FILE_BYTES = 5 << 20;
/** How much longer than its step one command may take. Playwright would wait for a hung page for ever. */
const GRACE_SECONDS = 10;

/** A check did not hold, or a step could not be done. */
export class Failure extends Error {
  constructor(message: string) {
    super(redact(message));
  }
}

/** A failure that waiting did not mend before the timeout. */
export class Timeout extends Failure {}

/** A check that can be called neither true nor false, as when several elements fit it. */
export class Unsure extends Timeout {}

/** The time that a step has. */
export class Clock {
  private started = performance.now();

  constructor(readonly seconds: number) {}

  get waited(): number {
    return performance.now() - this.started;
  }

  restart(): void {
    this.started = performance.now();
  }

  failIfUp(reason: string): void {
    if (this.waited >= this.seconds * 1000) throw new Timeout(`After ${this.seconds} s, ${reason}`);
  }
}

function explain({ message, expected, observed, details = [], hint }: Answer): string {
  return [message, expected && `Expected: ${expected}`, observed && `Observed: ${observed}`, ...details, hint]
    .filter(Boolean)
    .join("\n");
}

/** What mocks, a clock or other people add to a test, in a project that has those. */
interface Surroundings {
  /** What the engine needs for a question and cannot see from the page, such as cookies and mocks. */
  describe(question: Question): Promise<object>;
  isMocked(url: string): boolean;
  demandUse(): Promise<void>;
  /** Readies the browser for clean-up. */
  strike(): Promise<void>;
  close(): Promise<void>;
}

const apps = new WeakMap<BrowserContext, App>();

/** The App of the test that a page belongs to. */
export function appOf(page: Page): App {
  const app = apps.get(page.context());
  if (!app) throw new Error("This page does not come from the `page` fixture of fixtures.ts");
  return app;
}

export class App {
  /** The seconds that a step may wait. */
  seconds = stepTimeout();
  /** Playwright's locators that questions refer to, by their place here. */
  readonly locators: Locator[] = [];
  surroundings?: Surroundings;
  cleaning = false;
  /** The confirmation or prompt that waits for an answer. */
  question?: Dialog;
  /** The message of the native dialog that the last action opened. */
  dialogMessage?: string;
  /** The alerts since the last action that no step has answered. */
  alerts: string[] = [];
  previousTab?: Page;
  readonly cleanUps: (() => Promise<void>)[] = [];
  /** When an HTTP step last sent a request that changes data. */
  requestedAt = 0;
  describeMail?: (question: Question) => Promise<object>;
  private readonly downloads: string[] = [];
  private readonly saved: { index: number; name: string; path: string; time: number }[] = [];
  private readonly interrupted = new Set<() => void>();
  private lastAction = { time: performance.now(), byInput: false };
  private memory: unknown;
  /** While this is set, a check looks once and does not wait. It is the clock of the enclosing wait. */
  glancing?: Clock;

  constructor(
    private tab: Page,
    private readonly recordedUrl: string,
    readonly baseUrl = setting("BASE_URL") || recordedUrl,
  ) {
    this.enter(tab);
  }

  /** Begins in the first tab of a browser context. */
  enter(tab: Page): void {
    [this.tab, this.previousTab, this.memory] = [tab, undefined, undefined];
    apps.set(tab.context(), this);
    this.stir(false);
    const watch = (page: Page) => page.on("download", (file) => this.onDownload(file));
    watch(tab);
    tab
      .context()
      .on("page", watch)
      .on("dialog", (dialog) => this.onDialog(dialog));
  }

  /** Saves the state of this browser context, and returns the function that restores it. */
  suspend(): () => void {
    const { tab, previousTab, memory, lastAction } = this;
    return () => Object.assign(this, { tab, previousTab, memory, lastAction });
  }

  /** Playwright's page for the current tab. */
  get page(): Page {
    if (this.tab.isClosed()) this.tab = this.tab.context().pages().at(-1) ?? this.tab;
    return this.tab;
  }

  set page(tab: Page) {
    this.tab = tab;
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

  /** Gives some steps another timeout. */
  async within<T>(seconds: number, steps: () => Promise<T>): Promise<T> {
    const usual = this.seconds;
    this.seconds = seconds;
    return steps().finally(() => (this.seconds = usual));
  }

  // A plain alert is accepted automatically. A confirm or prompt waits for a step.
  private onDialog(dialog: Dialog): void {
    if (dialog.type() !== "beforeunload") this.dialogMessage = dialog.message();
    // A test that listens for dialogs answers them itself.
    if ((dialog.page() as EventEmitter | null)?.listenerCount("dialog")) return;
    if (dialog.type() === "confirm" || dialog.type() === "prompt") {
      this.question = dialog;
      for (const interrupt of this.interrupted) interrupt();
      return;
    }
    if (dialog.type() === "alert") this.alerts.push(dialog.message());
    dialog.accept().catch(() => undefined); // Its tab may have closed.
  }

  private onDownload(file: Download): void {
    const [name, time] = [file.suggestedFilename(), performance.now()];
    const index = this.downloads.push(name) - 1;
    // One that fails leaves no file to check.
    file.path().then(
      (path) => this.saved.push({ index, name, path, time }),
      () => undefined,
    );
  }

  /** The time of day at which the last action began. */
  get actedAt(): number {
    return Date.now() - (performance.now() - this.lastAction.time);
  }

  /** The emails or the files that a question is about. */
  private async deliveries(question: Question): Promise<object> {
    if (question.check?.of.startsWith("email")) {
      if (!this.describeMail) throw new Error("Call watchForEmails before the app sends one");
      return { mail: await this.describeMail(question) };
    }
    const fresh =
      question.check?.of === "download_text" ? this.saved.filter(({ time }) => time >= this.lastAction.time) : [];
    const read = (path: string) => (fs.statSync(path).size > MOST_FILE_BYTES ? null : fs.readFileSync(path, "base64"));
    return { files: fresh.map(({ index, name, path }) => ({ index, name, base64: read(path) })) };
  }

  /** Records the start of an action (input or a navigation), and forgets the dialogs of the one before. */
  stir(byInput: boolean): void {
    [this.lastAction, this.dialogMessage, this.alerts] = [{ time: performance.now(), byInput }, undefined, []];
  }

  /**
   * Does something in the page. It gives null if the document goes away, or if a confirm or prompt opens and blocks the
   * work.
   */
  async attempt<T>(seconds: number, work: (page: Page) => Promise<T>): Promise<T | null> {
    if (this.question) throw new Failure(`A dialog is open: "${this.question.message()}"`);
    let interrupt = () => {};
    const asked = new Promise<null>((resolve) => (interrupt = () => resolve(null)));
    this.interrupted.add(interrupt);
    let timer: NodeJS.Timeout | undefined;
    const hung = new Promise<never>((_, reject) => {
      const failure = new Failure(
        "The page does not respond: its server does not answer, or its script is in an endless loop",
      );
      timer = setTimeout(reject, (seconds + GRACE_SECONDS) * 1000, failure);
    });
    try {
      return await Promise.race([work(this.page), asked, hung]);
    } catch (error) {
      if (isGone(error)) return null;
      throw error;
    } finally {
      clearTimeout(timer);
      this.interrupted.delete(interrupt);
    }
  }

  /** Waits until there may be something new to see. */
  async changed({ seconds }: Clock): Promise<void> {
    const change = (page: Page) => call(page.mainFrame(), "changed").then(() => true);
    if (this.question || !(await this.attempt(seconds, change))) await after(POLL_MS);
  }

  /** Asks the engine once. */
  async look(question: Question, clock: Clock): Promise<Answer | null> {
    const world = {
      waited_ms: clock.waited,
      limit_ms: clock.seconds * 1000,
      since_action_ms: performance.now() - this.lastAction.time,
      by_input: this.lastAction.byInput,
      memory: this.memory,
      dialog: this.dialogMessage,
      alerts: this.alerts,
      downloads: this.downloads,
      ...(await this.deliveries(question)),
      ...(await this.surroundings?.describe(question)),
    };
    const ask = async (page: Page) => {
      const [subject, other] = [await this.matched(question.subject), await this.matched(question.other)];
      return look(page.mainFrame(), { ...question, subject, other, world });
    };
    if (this.question && question.check?.of === "dialog") return this.inSparePage(ask);
    const answer = await this.attempt(clock.seconds, ask);
    this.memory = answer?.memory ?? this.memory;
    return answer;
  }

  /** Tells the engine what a locator of Playwright's finds at this moment. */
  private async matched(sought?: { locator?: { by: string; place: number } }): Promise<object | undefined> {
    if (sought?.locator?.by !== "refs") return sought;
    const refs = await matchesOf(this.locators[sought.locator.place]);
    return { ...sought, locator: { ...sought.locator, value: refs.join(" ") } };
  }

  /** A page runs no script while its dialog is open, so a second page compares the dialog's text. */
  private async inSparePage(ask: (page: Page) => Promise<Answer>): Promise<Answer> {
    const spare = await this.page.context().browser()!.newPage();
    await spare.evaluate(ENGINE);
    return ask(spare).finally(() => spare.close());
  }

  /** Asks the engine until it passes, and throws if it fails or the time is up. */
  async ask(question: Question, seconds: number, clock = this.glancing ?? new Clock(seconds)): Promise<Answer> {
    for (let reason = "the page kept changing"; ; await this.changed(clock)) {
      const answer = await this.look(question, clock);
      if (answer?.secret && answer.value) conceal(answer.value);
      answer?.secrets?.forEach(conceal);
      if (answer?.outcome === "pass") return answer;
      if (answer) reason = explain(answer);
      if (answer?.outcome === "fail") throw new Failure(reason);
      if (answer && clock === this.glancing) throw new (answer.cause === "ambiguous" ? Unsure : Timeout)(reason);
      clock.failIfUp(reason);
    }
  }

  /** Runs a check with one look at the page, and returns why it does not hold, or null. */
  async glance(check: () => Promise<void>, clock: Clock): Promise<Timeout | null> {
    this.glancing = clock;
    try {
      await check();
      return null;
    } catch (error) {
      if (error instanceof Timeout) return error;
      throw error;
    } finally {
      this.glancing = undefined;
    }
  }

  /** Repeats an attempt until it gives something. */
  async until<T>(seconds: number, reason: string, attempt: () => Promise<T | null | undefined>): Promise<T> {
    for (const clock = new Clock(seconds); ; await after(POLL_MS)) {
      const result = await attempt();
      if (result) return result;
      clock.failIfUp(reason);
    }
  }

  /** Waits until the page and its frames have loaded and are quiet. */
  async settle(seconds: number): Promise<void> {
    await this.ask({ ask: "settled" }, seconds);
  }

  /** Fails a test that ends on an error page, or with a change that the server never answered. */
  async finish(): Promise<void> {
    await this.ask({ ask: "finish" }, stepTimeout());
    await this.surroundings?.demandUse();
  }
}
