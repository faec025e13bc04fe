import path from "node:path";
import { setTimeout as after } from "node:timers/promises";

import type { Page, Response } from "@playwright/test";

import { type App, Failure } from "../support/app";
import { ElementView, PageView, type Reading } from "../support/checks";
import { type Action, perform } from "../support/input";
import type { Locator } from "../support/locators";
import { ROOT, stepTimeout } from "../support/settings";
import { World } from "../support/world";

/** Actions that wait for their element, and checks that wait for their result. */
export class BasePage {
  constructor(
    protected readonly app: App,
    private readonly timeout = stepTimeout(),
  ) {}

  /** Returns this page with another timeout. */
  within(seconds: number): this {
    return new (this.constructor as new (app: App, timeout: number) => this)(this.app, seconds);
  }

  /** The network, the clock, cookies and storage, the device, and whose turn it is. */
  get world(): World {
    return World.of(this.app);
  }

  // Navigation

  /** Goes to a URL, or to a path under the base URL. */
  open(url = ""): Promise<void> {
    return this.navigate((page, options) => page.goto(this.app.urlFor(url), options));
  }

  /** Goes to a link in the email that a check last found. */
  async openReceivedLink(name = ""): Promise<void> {
    const link = await this.app.ask({ ask: "read", check: { of: "email_link", options: ["to_open"] }, expected: name }, this.timeout);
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

  private async navigate(go: (page: Page, options: { waitUntil: "commit"; timeout: number }) => Promise<Response | null>): Promise<void> {
    await this.leave();
    const options = { waitUntil: "commit", timeout: this.timeout * 1000 } as const;
    // An address that does not answer is a failure, and no document that went away.
    const outcome = await this.app.attempt(this.timeout, (page) => go(page, options).catch((error: Error) => error));
    if (outcome instanceof Error) {
      if (!/Download is starting|interrupted by another navigation/.test(outcome.message)) throw new Failure(outcome.message);
    } else if (outcome && outcome.status() >= 500 && !this.app.surroundings?.isMocked(outcome.url())) {
      throw new Failure(`The server answered with status ${outcome.status()}`);
    }
    await this.app.ask({ ask: "loaded" }, this.timeout).catch((error: unknown) => {
      if (!this.app.question) throw error;
    });
  }

  private async leave(): Promise<void> {
    await this.app.ask({ ask: "leave" }, this.timeout);
    this.app.stir(false);
  }

  // Checks

  shouldShow(text: string): Promise<void> {
    return this.text.shouldContain(text);
  }

  shouldNotShow(text: string): Promise<void> {
    return this.text.shouldNotContain(text);
  }

  /** All that can be read of the page as a whole. The commonest are here too. */
  get wholePage(): PageView {
    return new PageView(this.app, this.timeout);
  }

  get text(): Reading {
    return this.wholePage.text;
  }

  get title(): Reading {
    return this.wholePage.title;
  }

  get url(): Reading {
    return this.wholePage.url;
  }

  get dialogMessage(): Reading {
    return this.wholePage.dialogMessage;
  }

  get downloadedFile(): Reading {
    return this.wholePage.downloadedFile;
  }

  element(locator: Locator): ElementView {
    return new ElementView(this.app, this.timeout, locator);
  }

  // Input

  private act(verb: string, subject?: Locator, more: Action = {}): Promise<void> {
    return perform(this.app, this.timeout, verb, { subject, ...more });
  }

  click(locator: Locator): Promise<void> {
    return this.act("click", locator);
  }

  doubleClick(locator: Locator): Promise<void> {
    return this.act("double_click", locator);
  }

  rightClick(locator: Locator): Promise<void> {
    return this.act("right_click", locator);
  }

  hover(locator: Locator): Promise<void> {
    return this.act("hover", locator);
  }

  dragAndDrop(source: Locator, target: Locator): Promise<void> {
    return this.act("drag", source, { other: target });
  }

  focus(locator: Locator): Promise<void> {
    return this.act("focus", locator);
  }

  /** Replaces a field's content, and makes sure that it took the text. */
  type(locator: Locator, text: string): Promise<void> {
    return this.act("type", locator, { value: text });
  }

  append(locator: Locator, text: string): Promise<void> {
    return this.act("append", locator, { value: text });
  }

  /** Types into a field that may refuse or change the text. */
  tryToType(locator: Locator, text: string): Promise<void> {
    return this.act("type", locator, { value: text, lenient: true });
  }

  tryToAppend(locator: Locator, text: string): Promise<void> {
    return this.act("append", locator, { value: text, lenient: true });
  }

  /** Presses a key such as "Enter" or "Control+a", by default where the focus is. */
  press(key: string, locator?: Locator): Promise<void> {
    return this.act("press", locator, { value: key });
  }

  submit(locator?: Locator): Promise<void> {
    return this.act("submit", locator);
  }

  setChecked(locator: Locator, checked: boolean): Promise<void> {
    return this.act(checked ? "tick" : "untick", locator);
  }

  check(locator: Locator): Promise<void> {
    return this.setChecked(locator, true);
  }

  uncheck(locator: Locator): Promise<void> {
    return this.setChecked(locator, false);
  }

  expand(locator: Locator): Promise<void> {
    return this.act("expand", locator);
  }

  collapse(locator: Locator): Promise<void> {
    return this.act("collapse", locator);
  }

  selectOption(locator: Locator, text: string): Promise<void> {
    return this.act("select", locator, { value: text });
  }

  /** Clicks an option of a dropdown that is not a <select>. */
  choose(option: Locator, dropdown?: Locator, search?: string): Promise<void> {
    return this.act("select", dropdown, { other: option, value: search });
  }

  /** Uploads files, one a line, whose paths start at the project's folder. */
  upload(locator: Locator, files: string): Promise<void> {
    return this.act("upload", locator, { files: files.split("\n").map((file) => path.resolve(ROOT, file)) });
  }

  scrollTo(locator: Locator): Promise<void> {
    return this.act("scroll", locator);
  }

  /** Scrolls the page or a pane "up" or "down", or to its "top" or "bottom". */
  scroll(where: string, locator?: Locator): Promise<void> {
    return this.act("scroll", locator, { value: where });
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

  /** Lets time pass, for a test that is about time. Nothing else needs it. */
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
    await app.until(this.timeout, "no alert, confirmation or prompt is open", async () => app.question ?? app.alerts.shift() !== undefined);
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
    await this.leave();
    await this.app.page.close();
    this.app.page = this.app.previousTab ?? this.app.page;
  }

  /** Saves the viewport under screenshots/. */
  async screenshot(name = "screenshot"): Promise<void> {
    const stem = name.replace(/\.png$/, "").replace(/[^\p{L}\p{N}_.-]+/gu, "_").slice(0, 120);
    await this.app.page.screenshot({ path: path.join(ROOT, "screenshots", `${stem}.png`) });
  }
}

async function findTab({ page, previousTab }: App, which: string): Promise<Page | undefined> {
  const tabs = page.context().pages();
  if (which === "new" || which === "last") return tabs.slice(1).at(-1);
  if (which === "first") return tabs[0];
  if (/^\d+$/.test(which)) return tabs[Number(which) - 1];
  if (which === "previous") return tabs.find((tab) => tab === previousTab && tab !== page) ?? tabs[Math.max(tabs.indexOf(page) - 1, 0)];
  for (const tab of tabs.reverse()) {
    if (`${await tab.title()}\n${tab.url()}`.toLowerCase().includes(which.toLowerCase())) return tab;
  }
  return undefined;
}
