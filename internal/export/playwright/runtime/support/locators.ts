// Ways to say where an element is. In a name or selector, $1, $2… are filled in by bind.

import fs from "node:fs";
import path from "node:path";

/** What each recorded element was like, by which the engine tells it from another that its selector has come to find. */
const FINGERPRINTS: Record<string, { locator: string } | undefined> = JSON.parse(
  fs.readFileSync(path.join(__dirname, "../pages/fingerprints.json"), "utf8"),
).elements;

/** Rewrites every string of some JSON. */
function rewritten<T>(data: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => (typeof value === "string" ? change(value) : value));
}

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

  /** This, as the engine takes it. */
  sought(): object {
    const entry = FINGERPRINTS[this.key];
    const fill = (text: string) => text.replace(/\{(?:\{|(\d+)\})/g, (_, n?: string) => (n ? (this.values[Number(n) - 1] ?? "") : "{"));
    const locator = { by: this.isXPath ? "xpath" : "css", value: this.value, args: this.values, text: this.text };
    return { name: this.toString(), ...(entry?.locator === this.value && rewritten(entry, fill)), via: this.hops, locator };
  }

  toString(): string {
    return this.value + (this.text && ` with text "${this.text}"`);
  }
}

/** An element in a tester's words. Its texts are those of a target in a darn plan. */
interface Description extends Partial<Record<"phrase" | "selector" | "kind" | "noun" | "hint" | "side" | "having" | "lacking", string>> {
  name?: string;
  /** The name may describe the element, and need not be its label. */
  unquoted?: boolean;
  /** Picks among the matches, from 1. The last is -1. */
  ordinal?: number;
  /** It is "in", "below" or otherwise related to the anchor. */
  relation?: string;
  anchor?: Description;
  /** It has no effect: the engine knows when a part of a name counts. */
  partial?: boolean;
}

function targetOf({ unquoted, relation, anchor, ...words }: Description): object {
  return { ...words, quoted: Boolean(words.name) && !unquoted, scope: anchor && { relation, target: targetOf(anchor) } };
}

/** An element known by its name, in any letter case, in any frame. */
export class Named {
  constructor(readonly description: Description) {}

  bind(...values: string[]): Named {
    return new Named(rewritten(this.description, (text) => (/^\$\d+$/.test(text) ? (values[Number(text.slice(1)) - 1] ?? text) : text)));
  }

  /** This, as the engine takes it. */
  sought(): object {
    return { name: this.toString(), target: targetOf(this.description) };
  }

  toString(): string {
    const { name, selector, kind, noun, relation, anchor } = this.description;
    return [name ? `"${name}"` : (selector ?? "the"), noun ?? kind, relation, anchor && new Named(anchor)].filter(Boolean).join(" ");
  }
}

export type Locator = Selector | Named;

export const css = (value: string): Selector => new Selector(false, value);
export const xpath = (value: string): Selector => new Selector(true, value);
export const named = (description: Description): Named => new Named(description);
