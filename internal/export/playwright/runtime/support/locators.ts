// The locators of a BasePage. In a name or selector, $1, $2… are filled in by bind.

import fs from "node:fs";
import path from "node:path";

import { type Description, inWords, rewritten, targetOf } from "./words";

/**
 * What each element was like when it was recorded. The engine uses it to notice when a selector finds a different
 * element.
 */
const FINGERPRINTS: Record<string, { locator: string } | undefined> = JSON.parse(
  fs.readFileSync(path.join(__dirname, "../pages/fingerprints.json"), "utf8"),
).elements;

/** A step into a frame, or into a shadow root, that a CSS selector finds. */
export interface Hop {
  into: "frame" | "shadow";
  css: string;
  index: number;
}

export const frame = (css: string, index = 0): Hop => ({ into: "frame", css, index });
export const shadow = (css: string, index = 0): Hop => ({ into: "shadow", css, index });

export class Selector {
  constructor(
    readonly isXPath: boolean,
    readonly value: string,
    readonly text = "",
    readonly hops: Hop[] = [],
    private readonly key = "",
    private readonly values: string[] = [],
  ) {}

  /** Keeps only the matches that have exactly this text. */
  withText(text: string): Selector {
    return new Selector(this.isXPath, this.value, text, this.hops, this.key, this.values);
  }

  /** Looks inside frames and shadow roots, outermost first. */
  via(...hops: Hop[]): Selector {
    return new Selector(this.isXPath, this.value, this.text, hops, this.key, this.values);
  }

  /** Accepts only the element of this entry in pages/fingerprints.json, until the selector is edited. */
  recorded(key: string): Selector {
    return new Selector(this.isXPath, this.value, this.text, this.hops, key, this.values);
  }

  bind(...values: string[]): Selector {
    return new Selector(this.isXPath, this.value, this.text, this.hops, this.key, values);
  }

  /** Describes the element in the form that the engine reads. */
  sought(): object {
    const entry = FINGERPRINTS[this.key];
    const fill = (text: string) =>
      text.replace(/\{(?:\{|(\d+)\})/g, (_, n?: string) => (n ? (this.values[Number(n) - 1] ?? "") : "{"));
    const locator = { by: this.isXPath ? "xpath" : "css", value: this.value, args: this.values, text: this.text };
    return {
      name: this.toString(),
      ...(entry?.locator === this.value && rewritten(entry, fill)),
      via: this.hops,
      locator,
    };
  }

  toString(): string {
    return this.value + (this.text && ` with text "${this.text}"`);
  }
}

/** An element known by its name, in any letter case, in any frame. */
export class Named {
  constructor(readonly description: Description) {}

  bind(...values: string[]): Named {
    return new Named(
      rewritten(this.description, (text) =>
        /^\$\d+$/.test(text) ? (values[Number(text.slice(1)) - 1] ?? text) : text,
      ),
    );
  }

  /** Describes the element in the form that the engine reads. */
  sought(): object {
    return { name: this.toString(), target: targetOf(this.description) };
  }

  toString(): string {
    return inWords(this.description);
  }
}

export type Locator = Selector | Named;

export const css = (value: string): Selector => new Selector(false, value);
export const xpath = (value: string): Selector => new Selector(true, value);
export const named = (description: Description): Named => new Named(description);
