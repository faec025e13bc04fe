// JSON whose numbers stay exact.

export type Json = null | boolean | string | Num | Json[] | Map<string, Json>;

/** A response is not as expected. */
export class Mismatch extends Error {}

/** A number that keeps its digits. */
export class Num {
  constructor(readonly digits: string) {}

  /** The whole number and the power of ten whose product this is. */
  private get parts(): [bigint, number] {
    const [mantissa, exponent = "0"] = this.digits.toLowerCase().split("e");
    const [whole, fraction = ""] = mantissa.split(".");
    if (exponent.length > 4) throw new Mismatch(`${this.digits} is too long to compare`);
    return [BigInt(whole + fraction), Number(exponent) - fraction.length];
  }

  /** Negative, zero or positive, as this is less than, equal to or more than the other. */
  compare(other: Num): number {
    const [[a, aPower], [b, bPower]] = [this.parts, other.parts];
    const least = Math.min(aPower, bPower);
    return Number(a * 10n ** BigInt(aPower - least) - b * 10n ** BigInt(bPower - least));
  }

  get isInteger(): boolean {
    const [whole, power] = this.parts;
    return power >= 0 || whole % 10n ** BigInt(-power) === 0n;
  }
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Reads one JSON value, or returns undefined. */
export function decode(source: string): Json | undefined {
  const text = source.replace(/^\ufeff/, "");
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  // JSON.parse would round a number, so each becomes a string. A first letter tells them from real ones.
  return revive(JSON.parse(text.replace(TOKEN, (token) => (token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`))));
}

function revive(value: unknown): Json {
  if (typeof value === "string") return value[0] === "n" ? new Num(value.slice(1)) : value.slice(1);
  if (Array.isArray(value)) return value.map(revive);
  if (value === null || typeof value === "boolean") return value;
  return new Map(Object.entries(value as object).map(([name, member]) => [name.slice(1), revive(member)]));
}

export function encode(value: Json): string {
  if (value instanceof Num) return value.digits;
  if (Array.isArray(value)) return `[${value.map(encode).join(",")}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  const members = [...value].sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([name, member]) => `${encode(name)}:${encode(member)}`).join(",")}}`;
}

/** A string's own text, and the JSON of any other value. */
export const textOf = (value: Json): string => (typeof value === "string" ? value : encode(value));

export function typeOf(value: Json): string {
  if (value instanceof Num) return "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Compares two values. With `partly`, got may have more members and items. */
export function same(want: Json, got: Json | undefined, partly = false): boolean {
  if (want instanceof Map && got instanceof Map) {
    return (partly || want.size === got.size) && [...want].every(([name, member]) => same(member, got.get(name), partly));
  }
  if (Array.isArray(want) && Array.isArray(got)) {
    if (partly && want.length) return want.every((item) => got.some((one) => same(item, one, true)));
    return want.length === got.length && want.every((item, at) => same(item, got[at]));
  }
  return want instanceof Num && got instanceof Num ? want.compare(got) === 0 : want === got;
}

export function childrenOf(value: Json): Json[] {
  return value instanceof Map ? [...value.values()] : Array.isArray(value) ? value : [];
}

/** The names and strings in a value, at any depth. */
export function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return [...(value instanceof Map ? value.keys() : []), ...childrenOf(value).flatMap(textsIn)];
}
