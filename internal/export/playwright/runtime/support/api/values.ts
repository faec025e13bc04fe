// Values on their way into a request, each escaped for the place that it goes.

import { isNumber } from "lossless-json";
import { RE2JS } from "re2js";

import { decode, encode, type Json } from "./json";

/** Text that a test remembers. If it came from a response, it keeps its JSON type. */
export class Value {
  constructor(
    readonly text: string,
    readonly json?: Json,
  ) {}
}

/** Literal texts, with a value between each two. */
export class Template {
  constructor(
    private readonly literals: string[],
    private readonly values: Value[] = [],
  ) {}

  static of(text: Text): Template {
    return text instanceof Template ? text : new Template([known(text)]);
  }

  private fill(write: (before: string, value: Value) => string): string {
    return this.values.reduce((out, value, at) => out + write(out, value) + this.literals[at + 1], this.literals[0]);
  }

  asText = () => this.fill((_, { text }) => text);
  asPattern = () => this.fill((_, { text }) => RE2JS.quote(text));
  asUrl = () => this.fill(inUrl);
  asJson = () => this.fill(inJson);
  asPath = () => this.fill(inPath);

  /** Whether the host of this address comes from a value in an earlier response. */
  get hostIsRemembered(): boolean {
    return this.values.some(
      ({ json }, at) =>
        json !== undefined &&
        this.literals
          .slice(0, at + 1)
          .join("")
          .split("/").length <= 3,
    );
  }
}

export type Text = string | Template;

/** Throws if a variable was never set, as when clean-up runs after a test that failed early. */
export function known<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("A value was never remembered");
  return value;
}

/** Puts a value at each %s of a URL, JSON, a JSONPath or a pattern. %% is one %. */
export function template(text: string, ...values: (string | Value)[]): Template {
  const literals = [""];
  for (const piece of text.split(/(%[%s])/)) {
    if (piece === "%s") literals.push("");
    else literals[literals.length - 1] += piece === "%%" ? "%" : piece;
  }
  if (literals.length !== values.length + 1) throw new Error(`${text} does not take ${values.length} values`);
  return new Template(
    literals,
    values.map((value) => (value instanceof Value ? value : new Value(known(value)))),
  );
}

const percentEncode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);

export const inQuery = (text: string): string => percentEncode(text).replaceAll("%20", "+");

function inUrl(before: string, { text }: Value): string {
  if (!before) return text;
  if (before.includes("?")) return inQuery(text);
  if (/^\w+:\/\/[^/]*$/.test(before) && !/[/@?#]/.test(text)) return text; // A host or a port.
  if (text === "." || text === "..") throw new Error(`"${text}" in a path would send the request elsewhere`);
  return percentEncode(text).replace(/%(24|26|2B|3A|3D|40)/g, decodeURIComponent);
}

/** The quotation mark of the string that a text ends in, if any. */
function openQuote(text: string): string | undefined {
  return /["']/.exec(text.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(["']).*/gs, "$1"))?.[0];
}

function inJson(before: string, { text, json }: Value): string {
  if (openQuote(before)) return encode(text).slice(1, -1);
  if (json !== undefined) return encode(json);
  return isNumber(text) || ["true", "false", "null"].includes(text) ? text : encode(text);
}

function inPath(before: string, value: Value): string {
  if (openQuote(before) === "'") return inJson(before, value).replaceAll('\\"', '"').replaceAll("'", "\\'");
  return before.endsWith(".") && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(value.text) ? value.text : inJson(before, value);
}

/** The JSON value that a check expects. */
export class Expected {
  constructor(
    readonly value: Json,
    readonly loose = false,
  ) {}
}

/** Expects the value that this JSON stands for. */
export function asJson(text: Text): Expected {
  const value = decode(Template.of(text).asJson());
  if (value === undefined) throw new Error("The expected value is not JSON");
  return new Expected(value);
}

/** Expects a string, a number or a truth value that is written like this. */
export const loosely = (text: string): Expected => new Expected(known(text), true);
