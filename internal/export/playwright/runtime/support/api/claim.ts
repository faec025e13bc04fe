// What a check says of its subject, and whether a value bears that out.

import { decode, type Json, Num, same, textOf, textsIn } from "./json";

const ORDERS: Record<string, ((order: number) => boolean) | undefined> = {
  "be at least": (order) => order >= 0,
  "be at most": (order) => order <= 0,
  "be more than": (order) => order > 0,
  "be less than": (order) => order < 0,
};

const SPACE = "\\t\\n\\f\\r ";

/** Matches as RE2 does, where only \n ends a line and \s is ASCII. A pattern may begin with flags such as (?i). */
function search(pattern: string, text: string): boolean {
  const [head = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const swaps: Record<string, string> = {
    "\\s": `[${SPACE}]`,
    "\\S": `[^${SPACE}]`,
    ".": flags.includes("s") ? "[^]" : "[^\\n]",
    ...(flags.includes("m") && { "^": "(?<![^\\n])", $: "(?![^\\n])" }),
  };
  // In Unicode mode, which counts an emoji as one character, only syntax may have a backslash before it.
  const plain = (token: string) => token.replace(/\\([^])/g, (all, c: string) => (/[\da-z]/i.test(c) ? all : `\\u{${c.charCodeAt(0).toString(16)}}`));
  const source = pattern.slice(head.length).replace(/\\[^]|\[\^?\]?(?:\\[^]|[^\]])*\]|\{\d+(?:,\d*)?\}|[.^${}\]]/g, (token) => {
    if (token[0] === "[") return plain(token.replace(/^(\[\^?)\]/, "$1\\]")).replaceAll("\\s", SPACE);
    return swaps[token] ?? plain(/^[{}\]]$/.test(token) ? `\\${token}` : token);
  });
  return new RegExp(source, flags.includes("i") ? "iu" : "u").test(text);
}

export class Claim {
  constructor(
    readonly verb: string,
    readonly negated: boolean,
    readonly value: Json,
    private readonly loose = false,
  ) {}

  /** Respects case, except in looking for what must not be there. */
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
        return search(want, got);
      case "contain":
        return this.negated ? got.toLowerCase().includes(want.toLowerCase()) : got.includes(want);
    }
    throw new Error(`Text cannot ${this.verb} something`);
  };

  private equals(got: Json, partly: boolean): boolean {
    const read = this.loose ? decode(textOf(this.value)) : undefined;
    return same(this.value, got, partly) || (read !== undefined && same(read, got, partly));
  }

  /** Decides before any negation. A value of the wrong sort decides nothing. */
  ofJson(got: Json): boolean | undefined {
    const [ordered, contains] = [ORDERS[this.verb], this.verb === "contain"];
    if (this.verb === "be") return this.equals(got, false);
    if (ordered) {
      const bound = decode(textOf(this.value));
      return got instanceof Num && bound instanceof Num ? ordered(got.compare(bound)) : undefined;
    }
    if (contains && Array.isArray(got)) {
      return got.some((item) => this.equals(item, true)) || (Array.isArray(this.value) && this.equals(got, true));
    }
    if (contains && got instanceof Map) {
      if (this.value instanceof Map) return this.equals(got, true);
      return typeof this.value === "string" ? textsIn(got).some(this.ofText) : undefined;
    }
    if (got instanceof Num && !contains) return this.ofText(got.digits);
    return typeof got === "string" ? this.ofText(got) : undefined;
  }
}
