// A comparison with an expected value, such as "be at least 3" or "not contain abc".

import { RE2JS } from "re2js";

import { compare, decode, isObject, type Json, Num, same, textOf, textsIn } from "./json";

const ORDERS: Record<string, ((order: number) => boolean) | undefined> = {
  "be at least": (order) => order >= 0,
  "be at most": (order) => order <= 0,
  "be more than": (order) => order > 0,
  "be less than": (order) => order < 0,
};

export class Claim {
  constructor(
    readonly verb: string,
    readonly negated: boolean,
    readonly value: Json,
    private readonly loose = false,
  ) {}

  /** Compares text, before any negation. Only a negated "contain" ignores case. */
  ofText = (got: string): boolean => {
    const want = textOf(this.value);
    switch (this.verb) {
      case "be":
        return got === want;
      case "start with":
        return got.startsWith(want);
      case "end with":
        return got.endsWith(want);
      case "match":
        return RE2JS.compile(want).matcher(got).find();
      case "contain":
        return this.negated ? got.toLowerCase().includes(want.toLowerCase()) : got.includes(want);
    }
    throw new Error(`Text cannot ${this.verb} something`);
  };

  private equals(got: Json, partly: boolean): boolean {
    const read = this.loose ? decode(textOf(this.value)) : undefined;
    return same(this.value, got, partly) || (read !== undefined && same(read, got, partly));
  }

  /** Compares a JSON value, before any negation. It gives undefined if the value's type cannot be compared. */
  ofJson(got: Json): boolean | undefined {
    const [ordered, contains] = [ORDERS[this.verb], this.verb === "contain"];
    if (this.verb === "be") return this.equals(got, false);
    if (ordered) {
      const bound = decode(textOf(this.value));
      return got instanceof Num && bound instanceof Num ? ordered(compare(got, bound)) : undefined;
    }
    if (contains && Array.isArray(got)) {
      return got.some((item) => this.equals(item, true)) || (Array.isArray(this.value) && this.equals(got, true));
    }
    if (contains && isObject(got)) {
      if (isObject(this.value)) return this.equals(got, true);
      return typeof this.value === "string" ? textsIn(got).some(this.ofText) : undefined;
    }
    if (got instanceof Num && !contains) return this.ofText(got.value);
    return typeof got === "string" ? this.ofText(got) : undefined;
  }
}
