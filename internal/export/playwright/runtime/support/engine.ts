// Calling scripts/engine.js, which runs in the page. It finds elements, reads, compares and says when to
// wait, exactly as `darn run` does. The code on this side only polls, enters frames and sends input.

import fs from "node:fs";
import path from "node:path";

import type { ElementHandle, Frame, Locator } from "@playwright/test";

export const ENGINE = fs.readFileSync(path.join(__dirname, "scripts/engine.js"), "utf8");

const GONE =
  /context was destroyed|not attached|detached|navigat|cannot find context|does not belong|has been closed|is disposed/i;

/** Whether an error only means that a document or an element went away. */
export const isGone = (error: unknown): boolean => error instanceof Error && GONE.test(error.message);

export interface Question {
  ask:
    | "check"
    | "read"
    | "find"
    | "present"
    | "loaded"
    | "ready"
    | "settled"
    | "lull"
    | "leave"
    | "finish"
    | "pose"
    | "relax";
  check?: {
    of: string;
    op?: string;
    not?: boolean;
    attribute?: string;
    each?: boolean;
    options?: string[];
    ignoring?: object[];
  };
  expected?: string;
  key?: string;
  before?: string;
  subject?: object;
  other?: object;
  camera?: { secrets: string[] };
}

export interface Answer {
  outcome: "pass" | "wait" | "fail";
  cause?: string;
  /** The engine's own state, which is passed back with each question so that it survives navigation. */
  memory: unknown;
  message?: string;
  expected?: string;
  observed?: string;
  details?: string[];
  hint?: string;
  value?: string;
  secret?: boolean;
  secrets?: string[];
  /** What "find" found, and the point in its frame to aim at. */
  element?: { ref: number; aim?: { x?: number; y?: number } };
}

interface Look {
  answer?: Answer;
  needs?: string;
  inner: { ref: number; question: object }[];
  found: unknown;
}

export type Host = { darn?: Record<string, (argument: unknown) => unknown> };

export async function call<T>(frame: Frame, name: string, argument: unknown = {}): Promise<T> {
  const reply = await frame.evaluate(
    async ([name, json]) => {
      const { darn } = window as Host;
      return darn?.look && JSON.stringify([await darn[name](JSON.parse(json))]);
    },
    [name, JSON.stringify(argument)],
  );
  if (reply) return JSON.parse(reply)[0];
  await frame.evaluate(ENGINE);
  return call(frame, name, argument);
}

export async function elementIn(frame: Frame, ref: number): Promise<ElementHandle> {
  return frame.evaluateHandle((ref) => (window as Host).darn!.element(ref) as Element, ref);
}

/** The numbers by which the engine knows the matches of a locator. */
export async function matchesOf(locator: Locator): Promise<number[]> {
  try {
    return await locator.evaluateAll((all) => all.map((el) => Number((window as Host).darn?.adopt(el))));
  } catch (error) {
    if (/Failed to find frame/.test(String(error))) return [];
    throw error;
  }
}

/** Enters each of these frame elements in turn. */
export async function enter(frame: Frame, refs: number[]): Promise<Frame> {
  if (!refs.length) return frame;
  const inner = await (await elementIn(frame, refs[0])).contentFrame();
  if (!inner) throw new Error("a frame is detached");
  return enter(inner, refs.slice(1));
}

/** Looks at one frame, and first gives it any add-on that the question needs. */
async function lookIn(frame: Frame, question: object): Promise<Look> {
  const first = await call<Look>(frame, "look", question);
  if (!first.needs) return first;
  await frame.evaluate(
    `if (window.darn) {\n${fs.readFileSync(path.join(__dirname, `scripts/${first.needs}.js`), "utf8")}\n}`,
  );
  const second = await call<Look>(frame, "look", question);
  if (second.needs) throw new Error("the frame has navigated");
  return second;
}

async function gather(frame: Frame, { found, inner }: Look): Promise<unknown[]> {
  const all = [found];
  for (const { ref, question } of inner) {
    const next = await enter(frame, [ref]);
    // A frame with no address yet, such as a lazy one, cannot run a script.
    if (next.url()) all.push(...(await gather(next, await lookIn(next, question))));
  }
  return all;
}

/** Puts a question to a page and its frames, once. */
export async function look(top: Frame, question: object): Promise<Answer> {
  const first = await lookIn(top, question);
  return first.answer ?? call(top, "decide", { question, found: await gather(top, first) });
}
