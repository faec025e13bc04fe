// Using controls as a person does, with the pointer and the keyboard.

import type { ElementHandle, Page } from "@playwright/test";

import { type App, type Found, isGone, NotYet } from "./app";
import { type Locator, named } from "./locators";
import { redact } from "./settings";
import { normalise } from "./text";

export type Gesture = "click" | "double" | "right" | "hover";
type Spot = { element?: Element; hover?: Element; problem?: string; x: number; y: number };
type Aim = { element: ElementHandle; position: { x: number; y: number } };

const KEY_NAMES: Record<string, string> = { ctrl: "Control", cmd: "Meta", esc: "Escape", del: "Delete", return: "Enter" };
const YES = ["yes", "on", "true", "checked", "1"];
const NO = ["no", "off", "false", "unchecked", "0"];

/** Where a spot is from its element's corner, which is how Playwright takes it. */
function position({ element, x, y }: Spot): { x: number; y: number } {
  const [box, whole] = [Array.from(element!.getClientRects()).find((r) => r.width && r.height)!, element!.getBoundingClientRect()];
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2 + x - whole.left - element!.clientLeft,
    y: (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2 + y - whole.top - element!.clientTop,
  };
}

export class Controls {
  constructor(
    private readonly app: App,
    private readonly seconds: number,
  ) {}

  private get page(): Page {
    return this.app.page;
  }

  private until<T>(attempt: () => Promise<T>): Promise<T> {
    return this.app.until(this.seconds, attempt);
  }

  private present(locator: Locator): Promise<Found> {
    return this.app.element(locator, { hidden: true });
  }

  /** Sends input. The page may answer by asking a question or by closing, and it is delivered all the same. */
  private async send(input: (page: Page) => Promise<unknown>): Promise<void> {
    const page = this.page;
    await this.app.unlessAsked(() => input(page)).catch((error: unknown) => {
      if (!page.isClosed()) throw error;
    });
  }

  /** Looks once for a point where the pointer would reach the element. */
  private async aim(locator: Locator, enabled = true): Promise<Aim> {
    const { frame, element } = await this.present(locator);
    const spot = await this.app.handle<Spot>(frame, "aim", element, enabled);
    const problem = await spot.evaluate((s) => s.problem);
    if (problem) {
      // Some controls show only while the pointer is over their row.
      await (await spot.getProperty("hover")).asElement()?.hover({ force: true });
      throw new NotYet(`${locator} ${problem}`);
    }
    return { element: (await spot.getProperty("element")).asElement()!, position: await spot.evaluate(position) };
  }

  point(locator: Locator, gesture: Gesture = "click"): Promise<void> {
    return this.until(async () => {
      const { element, position } = await this.aim(locator, gesture !== "hover");
      const options = { position, timeout: Math.max(this.seconds, 5) * 1000, noWaitAfter: true };
      await this.send(() => {
        if (gesture === "hover") return element.hover(options);
        if (gesture === "double") return element.dblclick(options);
        return element.click({ ...options, button: gesture === "right" ? "right" : "left" });
      }).catch((error: Error) => {
        // Only an element that left before the click may be looked for again.
        if (/not attached to the DOM/.test(error.message)) throw error;
        if (error.name === "TimeoutError") throw new NotYet(`${locator} did not take the pointer: ${error.message}`);
        if (!isGone(error)) throw error;
      });
    });
  }

  /** Drags in several moves, since most pages ignore a single jump. */
  async drag(source: Locator, target: Locator): Promise<void> {
    await this.point(source, "hover");
    await this.page.mouse.down();
    const end = await this.until(async () => {
      const { element } = await this.app.element(target);
      await element.scrollIntoViewIfNeeded();
      return (await element.boundingBox()) ?? Promise.reject(new NotYet(`${target} is hidden`));
    });
    await this.page.mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps: 8 });
    await this.send((page) => page.mouse.up());
  }

  focus(locator: Locator): Promise<void> {
    return this.until(async () => this.app.on(await this.app.element(locator), "focus"));
  }

  async press(key: string, locator?: Locator): Promise<void> {
    if (locator) await this.focus(locator);
    const keys = key.split(/\+(?=.)/).map((name) => KEY_NAMES[name.toLowerCase()] ?? name);
    await this.send((page) => page.keyboard.press(keys.join("+")));
  }

  private async editable(locator: Locator): Promise<{ field: Found; sort: string }> {
    const field = await this.present(locator);
    const { problem, sort } = await this.app.on<{ problem?: string; sort: string }>(field, "field");
    if (problem) throw new NotYet(`${locator} ${problem}`);
    return { field, sort };
  }

  /** Gives any sort of field a value. */
  async fill(locator: Locator, text: string, replace: boolean): Promise<void> {
    const { field, sort } = await this.until(() => this.editable(locator));
    if (sort === "select") return this.select(locator, text);
    if (sort === "toggle") {
      const answer = text.trim().toLowerCase();
      if (![...YES, ...NO].includes(answer)) throw new Error(redact(`A checkbox takes yes or no, not '${text}'`));
      return this.setChecked(locator, YES.includes(answer));
    }
    if (sort === "picker") {
      if (!(await this.app.on(field, "assign", text))) throw new Error(redact(`${locator} does not accept '${text}'`));
      return;
    }
    if (sort !== "editor") return this.type(locator, text, replace);
    await this.point(locator);
    await this.press(replace ? "ControlOrMeta+a" : "ControlOrMeta+End");
    await this.keys(text, replace);
  }

  private keys(text: string, clear: boolean): Promise<void> {
    return this.send(async ({ keyboard }) => {
      // A line break that is typed would send the form.
      if (/\p{Cc}/u.test(text)) await keyboard.insertText(text);
      else if (text) await keyboard.type(text);
      else if (clear) await keyboard.press("Backspace");
    });
  }

  private async type(locator: Locator, text: string, replace: boolean): Promise<void> {
    const [field, before] = await this.until(async () => {
      const { field } = await this.editable(locator);
      return [field, await this.app.on<string>(field, "prepare", replace)] as const;
    });
    await this.keys(text, replace && before !== "");
    const wanted = replace ? text : before + text;
    // A controlled input may drop keys that arrive faster than it renders.
    await this.confirm(field, async () => {
      if (!(await this.app.on(field, "lost", wanted))) return;
      await this.app.on(field, "assign", wanted);
      if (await this.app.on(field, "unchanged", before)) throw new NotYet(`${locator} does not take what is typed`);
    });
  }

  /** Waits for an action's effect on its element, unless the page replaces that. */
  private confirm({ element }: Found, verify: () => Promise<void>): Promise<void> {
    return this.until(async () => {
      try {
        if (!this.app.question && (await this.app.ask(() => element.evaluate((node) => node.isConnected)))) await verify();
      } catch (error) {
        if (error instanceof NotYet || !isGone(error)) throw error;
      }
    });
  }

  /** Clicks a checkbox, radio or switch unless it is already as wanted. */
  async setChecked(locator: Locator, checked: boolean): Promise<void> {
    const state = (box: Found) => this.app.on<boolean | null>(box, "state", "checked");
    const [box, before] = await this.until(async () => {
      const box = await this.present(locator);
      return [box, await state(box)] as const;
    });
    if (before === checked) return;
    await this.point(locator);
    await this.confirm(box, async () => {
      if (before !== null && (await state(box)) === before) throw new NotYet(`${locator} did not change when it was clicked`);
    });
  }

  async select(locator: Locator, wanted: string): Promise<void> {
    const { sort } = await this.until(() => this.editable(locator));
    if (sort !== "select") return this.choose(named({ name: wanted, kind: "option" }), locator);
    await this.until(async () => {
      const { field } = await this.editable(locator);
      const options = await this.app.on<{ text: string; value: string; disabled: boolean }[]>(field, "options");
      const [texts, text] = [options.map((option) => normalise(option.text)), normalise(wanted)];
      const index = [
        texts.indexOf(text),
        texts.findIndex((own) => own.toLowerCase() === text.toLowerCase()),
        options.findIndex((option) => option.value === wanted),
      ].find((at) => at >= 0);
      if (index === undefined) throw new NotYet(`no option fits '${wanted}' among ${texts.slice(0, 20).join(", ")}`);
      if (options[index].disabled) throw new NotYet(`the option '${wanted}' is disabled`);
      await this.app.on(field, "pick", index);
    });
  }

  /** Clicks an option, first opening its dropdown and searching there if need be. */
  async choose(option: Locator, dropdown?: Locator, search?: string): Promise<void> {
    const showing = () => this.until(async () => (await this.app.matches(option)).visible > 0);
    if (dropdown && !(await showing())) {
      await this.point(dropdown);
      await this.app.afterAction(this.seconds);
      if (search !== undefined && !(await showing())) {
        await this.fill(dropdown, search, true);
        await this.app.afterAction(this.seconds);
      }
    }
    await this.point(option);
  }

  /** Gives files to a file input, or to the one that a button opens. */
  async upload(locator: Locator, paths: string[]): Promise<void> {
    const [frame, own] = await this.until(async () => {
      const { frame, element } = await this.present(locator);
      return [frame, (await this.app.handle(frame, "fileInput", element)).asElement()] as const;
    });
    if (!own) await this.point(locator);
    const input = await this.until(async () => {
      const input = own ?? (await this.app.handle(frame, "chooser")).asElement();
      return input ?? Promise.reject(new NotYet(`${locator} did not ask for a file`));
    });
    await this.send(() => input.setInputFiles(paths));
  }

  scroll(where: string, locator?: Locator): Promise<void> {
    return this.until(async () => {
      if (locator) return this.app.on(await this.app.element(locator), "scroll", where);
      return this.app.run(this.page.mainFrame(), "scroll", null, where);
    });
  }

  /** Scrolls the page and its panes until an element exists, then to the element. */
  scrollTo(locator: Locator): Promise<void> {
    return this.until(async () => {
      try {
        await this.app.on(await this.app.element(locator), "reveal");
      } catch (error) {
        if (error instanceof NotYet) await this.app.run(this.page.mainFrame(), "scrollOn");
        throw error;
      }
    });
  }
}
