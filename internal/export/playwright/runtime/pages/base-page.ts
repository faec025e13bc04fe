import path from "node:path";
import { setTimeout as after } from "node:timers/promises";

import type { Page } from "@playwright/test";

import { type App, NotYet } from "../support/app";
import { ElementView, Reading, visibleText } from "../support/checks";
import { Controls } from "../support/controls";
import type { Locator } from "../support/locators";
import { ROOT, stepTimeout } from "../support/settings";

/**
 * Actions that wait for their element, and checks that wait for their result.
 * Among several matches the displayed, uncovered, editable one is used.
 */
export class BasePage {
  constructor(
    protected readonly app: App,
    private readonly timeout = stepTimeout(),
  ) {}

  /** Returns this page with another timeout. */
  within(seconds: number): this {
    return new (this.constructor as new (app: App, timeout: number) => this)(this.app, seconds);
  }

  // Navigation

  /** Goes to a URL, or to a path under the base URL. */
  open(url = ""): Promise<void> {
    return this.navigate((page) => page.goto(this.app.urlFor(url)));
  }

  refresh(): Promise<void> {
    return this.navigate((page) => page.reload());
  }

  goBack(): Promise<void> {
    return this.navigate((page) => page.goBack({ waitUntil: "commit" }));
  }

  goForward(): Promise<void> {
    return this.navigate((page) => page.goForward({ waitUntil: "commit" }));
  }

  private async navigate(go: (page: Page) => Promise<unknown>): Promise<void> {
    await this.act(() => this.app.unlessAsked(() => go(this.app.page)).catch(unlessDownload));
    if (this.app.question) return;
    const status = await this.app.until(this.timeout, () => this.app.run<number>(this.app.page.mainFrame(), "status"));
    if (status >= 500) throw new Error(`The server answered with status ${status}`);
  }

  // Checks

  shouldShow(text: string): Promise<void> {
    return this.text.shouldContain(text);
  }

  shouldNotShow(text: string): Promise<void> {
    return this.text.shouldNotContain(text);
  }

  get text(): Reading {
    return new Reading(this.app, this.timeout, { name: "page", look: () => visibleText(this.app) });
  }

  get title(): Reading {
    const look = async () => [await this.app.ask(() => this.app.page.title())];
    return new Reading(this.app, this.timeout, { name: "title", look });
  }

  get url(): Reading {
    return new Reading(this.app, this.timeout, { name: "URL", style: "url", look: async () => [this.app.page.url()] });
  }

  /** The native dialog that the last action opened, or else the open modal. */
  get dialogMessage(): Reading {
    const look = async () => {
      if (this.app.dialogMessage !== undefined) return [this.app.dialogMessage];
      const frame = this.app.page.mainFrame();
      const element = (await this.app.handle(frame, "modal")).asElement();
      return element ? visibleText(this.app, { frame, element }) : [];
    };
    return new Reading(this.app, this.timeout, { name: "dialog", look, needed: true });
  }

  /** The name of a downloaded file. Each file satisfies one check, and no later one. */
  get downloadedFile(): Reading {
    const names = this.app.downloads;
    const accept = (name: string) => names.splice(names.indexOf(name), 1);
    return new Reading(this.app, this.timeout, { name: "download", style: "file", look: async () => [...names], accept });
  }

  element(locator: Locator): ElementView {
    return new ElementView(this.app, this.timeout, locator);
  }

  // Input

  private act(action: (controls: Controls) => Promise<unknown>): Promise<void> {
    return this.app.acting(this.timeout, () => action(new Controls(this.app, this.timeout)));
  }

  click(locator: Locator): Promise<void> {
    return this.act((controls) => controls.point(locator));
  }

  doubleClick(locator: Locator): Promise<void> {
    return this.act((controls) => controls.point(locator, "double"));
  }

  rightClick(locator: Locator): Promise<void> {
    return this.act((controls) => controls.point(locator, "right"));
  }

  hover(locator: Locator): Promise<void> {
    return this.act((controls) => controls.point(locator, "hover"));
  }

  dragAndDrop(source: Locator, target: Locator): Promise<void> {
    return this.act((controls) => controls.drag(source, target));
  }

  focus(locator: Locator): Promise<void> {
    return this.act((controls) => controls.focus(locator));
  }

  /** Replaces a field's content, and makes sure that it took the text. */
  type(locator: Locator, text: string): Promise<void> {
    return this.act((controls) => controls.fill(locator, text, true));
  }

  append(locator: Locator, text: string): Promise<void> {
    return this.act((controls) => controls.fill(locator, text, false));
  }

  /** Presses a key such as "Enter" or "Control+a", by default where the focus is. */
  press(key: string, locator?: Locator): Promise<void> {
    return this.act((controls) => controls.press(key, locator));
  }

  submit(locator?: Locator): Promise<void> {
    return this.press("Enter", locator);
  }

  setChecked(locator: Locator, checked: boolean): Promise<void> {
    return this.act((controls) => controls.setChecked(locator, checked));
  }

  check(locator: Locator): Promise<void> {
    return this.setChecked(locator, true);
  }

  uncheck(locator: Locator): Promise<void> {
    return this.setChecked(locator, false);
  }

  selectOption(locator: Locator, text: string): Promise<void> {
    return this.act((controls) => controls.select(locator, text));
  }

  /** Clicks an option of a dropdown that is not a <select>. */
  choose(option: Locator, dropdown?: Locator, search?: string): Promise<void> {
    return this.act((controls) => controls.choose(option, dropdown, search));
  }

  /** Uploads files, one a line, whose paths start at the project's folder. */
  upload(locator: Locator, files: string): Promise<void> {
    return this.act((controls) => controls.upload(locator, files.split("\n").map((file) => path.resolve(ROOT, file))));
  }

  scrollTo(locator: Locator): Promise<void> {
    return this.act((controls) => controls.scrollTo(locator));
  }

  /** Scrolls the page or a pane "up" or "down", or to its "top" or "bottom". */
  scroll(where: string, locator?: Locator): Promise<void> {
    return this.act((controls) => controls.scroll(where, locator));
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
    await this.app.until(this.timeout, async () => {
      const { question, alertAccepted } = this.app;
      if (!question && !alertAccepted) throw new NotYet("no alert, confirmation or prompt is open");
      [this.app.question, this.app.alertAccepted] = [undefined, false];
      await (accept ? question?.accept(text ?? question.defaultValue()) : question?.dismiss());
    });
    await this.app.afterAction(this.timeout);
  }

  /** Goes to the "new", "previous" or "first" tab, a numbered one, or one by title or URL. */
  switchToTab(which: string): Promise<void> {
    return this.act(async () => {
      const origin = this.app.page;
      const missing = () => Promise.reject(new NotYet(`there is no '${which}' tab`));
      this.app.page = await this.app.until(this.timeout, async () => (await findTab(this.app, which)) ?? missing());
      this.app.previousTab = origin;
      await this.app.page.bringToFront();
    });
  }

  switchToNewWindow(): Promise<void> {
    return this.switchToTab("new");
  }

  closeCurrentWindow(): Promise<void> {
    return this.act(async () => {
      await this.app.page.close();
      this.app.page = this.app.previousTab ?? this.app.page;
    });
  }

  /** Saves the viewport under screenshots/. */
  async screenshot(name = "screenshot"): Promise<void> {
    const stem = name.replace(/\.png$/, "").replace(/[^\p{L}\p{N}_.-]+/gu, "_").slice(0, 120);
    await this.app.page.screenshot({ path: path.join(ROOT, "screenshots", `${stem}.png`) });
  }
}

function unlessDownload(error: Error): void {
  if (!error.message.includes("Download is starting")) throw error;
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
