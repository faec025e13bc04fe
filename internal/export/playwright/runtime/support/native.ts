// Carrying out the engine's orders by Playwright's own actions, on the controls where both mean the same.

import type { Locator } from "@playwright/test";

import { Failure } from "./app";
import type { Answer, Host } from "./engine";
import type { Input } from "./input";

/** The element has been waited for already, so a short step needs no shorter limit here. */
const LEAST_SECONDS = 5;

/** The match of a locator that the engine has confirmed. */
export type Found = NonNullable<Answer["element"]> & { locator: Locator };

type Plain = { kind: "click" | "fill" } | { kind: "select"; index: number };

/** Runs in the page. Gives the element's place among the matches, or -1 if it needs more than Playwright's action does. */
function placeIfPlain(all: Element[], { ref, aim, plain }: Omit<Found, "locator"> & { plain: Plain }): number {
  const place = all.findIndex((one) => (window as Host).darn?.adopt(one) === ref);
  const el = all[place];
  const [box, ...more] = Array.from(el?.getClientRects() ?? []);
  if (!box || more.length) return -1;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (!el.contains(document.elementFromPoint(x, y)) || document.getAnimations().length) return -1;
  switch (plain.kind) {
    case "click":
      return Math.hypot(x - (aim?.x ?? NaN), y - (aim?.y ?? NaN)) < 1 ? place : -1;
    case "fill":
      return el.matches(":focus") &&
        /^(text|textarea|email|password|search|tel|url)$/.test((el as HTMLInputElement).type)
        ? place
        : -1;
    case "select":
      return el instanceof HTMLSelectElement && !el.multiple && el.selectedIndex !== plain.index ? place : -1;
  }
}

function plainOf(order: Input, verb: string): Plain | undefined {
  if (order.do === "mouse" && order.events.length === 3 && /^(click|tick|untick)$/.test(verb)) return { kind: "click" };
  if (order.do === "insert" && verb === "type") return { kind: "fill" };
  if (order.do === "call" && order.name === "choose")
    return { kind: "select", index: (order.argument as { index: number }).index };
  return undefined;
}

/**
 * Carries out an order with Playwright's own action if it can, and says whether it did. A failure has Playwright's
 * message.
 */
export async function natively(
  order: Input,
  verb: string,
  { locator, ref, aim }: Found,
  seconds: number,
): Promise<boolean> {
  const plain = plainOf(order, verb);
  const place = plain ? await locator.evaluateAll(placeIfPlain, { ref, aim, plain }) : -1;
  if (!plain || place < 0) return false;
  const [control, timeout] = [locator.nth(place), Math.max(seconds, LEAST_SECONDS) * 1000];
  try {
    if (plain.kind === "select") {
      await control.focus({ timeout });
      await control.selectOption({ index: plain.index }, { timeout });
    } else if (order.do === "insert") await control.fill(order.text, { timeout });
    else await control.click({ timeout, noWaitAfter: true });
    return true;
  } catch (error) {
    throw new Failure((error as Error).message); // Its call log may have a secret.
  }
}
