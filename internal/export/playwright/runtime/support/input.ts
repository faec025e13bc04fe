// Performing an action. The engine gives one order at a time, and Playwright carries it out with real input.

import { setTimeout as after } from "node:timers/promises";

import type { Page } from "@playwright/test";

import { type App, Clock, Failure } from "./app";
import { isDay } from "./data";
import { type Answer, call, elementIn, enter, type Question } from "./engine";
import { natively, type Found } from "./native";

/** An element, as the engine takes it. */
export interface Subject {
  sought(): object;
}

export interface Action {
  subject?: Subject;
  /** Where a drag ends, or the option to click. */
  other?: Subject;
  value?: string;
  files?: string[];
  /** The field may change what is typed. */
  lenient?: boolean;
}

export type Input =
  | { do: "call"; frames: number[]; name: string; argument: unknown; input?: boolean }
  | { do: "mouse"; events: { type: "move" | "down" | "up"; x: number; y: number; right?: boolean; clicks?: number }[] }
  | { do: "keys"; keys: string[][] }
  | { do: "insert"; text: string }
  | { do: "files"; frames: number[]; ref: number };

type Order = { notes: unknown } & (
  | Input
  | { do: "ask"; question: Question }
  | { do: "pause"; ms: number }
  | { do: "wait" | "fail"; message: string; progress?: boolean }
  | { do: "done" }
);

export async function perform(
  app: App,
  seconds: number,
  verb: string,
  { subject, other, files = [], ...rest }: Action,
): Promise<void> {
  const action = { verb, subject: subject?.sought(), other: other?.sought(), day: isDay(rest.value), ...rest };
  const clock = new Clock(seconds);
  let [notes, reply, sent]: [unknown, unknown, boolean] = [null, null, false];
  let found: Found | undefined;
  // Stop if the input opens a confirm or prompt dialog. The next step must answer it.
  while (!(sent && app.question)) {
    const order: Order | null = await app.attempt(seconds, (page) =>
      call<Order>(page.mainFrame(), "act", { action, notes, reply }),
    );
    if (!order) {
      if (!sent) clock.failIfUp("the page kept changing");
      await app.changed(clock);
      continue;
    }
    [notes, reply] = [order.notes, null];
    if (sent && app.question) return;
    switch (order.do) {
      case "done":
        return;
      case "fail":
        throw new Failure(order.message);
      case "wait":
        if (order.progress) clock.restart();
        clock.failIfUp(order.message);
        await app.changed(clock);
        break;
      case "pause":
        await after(order.ms);
        break;
      case "ask": {
        const answer = (reply = await app.look(order.question, clock));
        if (order.question.ask === "find") found = foundBy(app, order.question, answer);
        break;
      }
      default:
        if (order.do !== "call" || order.input) {
          sent = true;
          app.stir(true);
        }
        reply = await app.attempt(seconds, async (page) => {
          return found && (await natively(order, verb, found, seconds)) ? null : send(page, order, files);
        });
    }
  }
}

function foundBy(app: App, { subject }: Question, answer: Answer | null): Found | undefined {
  const locator = app.locators[(subject as { locator?: { place?: number } }).locator?.place ?? -1];
  return locator && answer?.element && { locator, ...answer.element };
}

async function send(page: Page, order: Input, files: string[]): Promise<unknown> {
  switch (order.do) {
    case "call":
      return call(await enter(page.mainFrame(), order.frames), order.name, order.argument);
    case "files":
      return (await elementIn(await enter(page.mainFrame(), order.frames), order.ref)).setInputFiles(files);
    case "insert":
      return page.keyboard.insertText(order.text);
    case "keys":
      // Playwright can type any character, but press only those of its keyboard.
      for (const chord of order.keys)
        await ([...chord.join("")].length === 1 ? page.keyboard.type(chord[0]) : page.keyboard.press(chord.join("+")));
      return;
    case "mouse":
      for (const { type, x, y, right, clicks } of order.events) {
        await (type === "move"
          ? page.mouse.move(x, y)
          : page.mouse[type]({ button: right ? "right" : "left", clickCount: clicks }));
      }
      return;
  }
}
