// JSON whose numbers stay exact, and what a JSONPath finds in it.

import { compile, JSONPathQuery, type JSONValue } from "json-p3";
import { compareLosslessNumber, LosslessNumber as Num, parse, stringify } from "lossless-json";

export { compareLosslessNumber as compare, Num };

export type Members = { [name: string]: Json };
export type Json = null | boolean | string | Num | Json[] | Members;

/** A response is not as expected. */
export class Mismatch extends Error {}

/** Reads one JSON value, or returns undefined. */
export function decode(text: string): Json | undefined {
  try {
    return parse(text.replace(/^\ufeff/, ""), null, { onDuplicateKey: ({ newValue }) => newValue }) as Json;
  } catch {
    return undefined;
  }
}

export const encode = (value: Json): string => stringify(value) ?? "null";

/** A string's own text, and the JSON of any other value. */
export const textOf = (value: Json): string => (typeof value === "string" ? value : encode(value));

export function typeOf(value: Json): string {
  if (value instanceof Num) return "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

export const isObject = (value: Json): value is Members => typeOf(value) === "object";

/** Compares two values. With `partly`, got may have more members and items. */
export function same(want: Json, got: Json, partly = false): boolean {
  if (isObject(want) && isObject(got)) {
    const names = Object.keys(want);
    const fits = (name: string) => Object.hasOwn(got, name) && same(want[name], got[name], partly);
    return (partly || names.length === Object.keys(got).length) && names.every(fits);
  }
  if (Array.isArray(want) && Array.isArray(got)) {
    if (partly && want.length) return want.every((item) => got.some((one) => same(item, one, true)));
    return want.length === got.length && want.every((item, at) => same(item, got[at]));
  }
  return want instanceof Num && got instanceof Num ? compareLosslessNumber(want, got) === 0 : want === got;
}

/** The members of the objects in a value, at any depth. */
export function membersIn(value: Json): [string, Json][] {
  if (isObject(value)) return [...Object.entries(value), ...membersIn(Object.values(value))];
  return Array.isArray(value) ? value.flatMap(membersIn) : [];
}

/** The names and strings in a value, at any depth. */
export function textsIn(value: Json): string[] {
  if (isObject(value)) return textsIn(Object.entries(value));
  return Array.isArray(value) ? value.flatMap(textsIn) : typeof value === "string" ? [value] : [];
}

export interface Selection {
  values: Json[];
  /** The path can select more than one value. */
  several: boolean;
  /** It names something that is not there, in the whole value or in one of the items. */
  lacking: boolean;
  /** It fails before its first wildcard or filter, as the misspelt $.itmes[*] does. */
  astray: boolean;
}

/** json-p3 takes the 0 of 0.5 for a leading zero, and has no such trouble with 5e-1. */
const respelled = (path: string) =>
  path.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w.-])(0\.\d+(?:e[-+]?\d+)?)/gi, (all, fraction?: string) =>
    fraction ? Number(fraction).toExponential().replace(/^0e.*/, "0") : all,
  );

export function select(path: string, root: Json): Selection {
  // Filters see ordinary numbers. The values are then taken from the exact document, by their places.
  const [{ environment, segments }, plain] = [compile(respelled(path)), JSON.parse(encode(root)) as JSONValue];
  const found: Selection = { values: [root], several: false, lacking: false, astray: false };
  segments.forEach((segment, at) => {
    const singular = new JSONPathQuery(environment, [segment]).singularQuery();
    const places = new JSONPathQuery(environment, segments.slice(0, at + 1)).query(plain).locations();
    found.several ||= !singular;
    found.lacking ||= singular && places.length < found.values.length;
    found.astray ||= !found.several && !places.length;
    found.values = places.map((place) => place.reduce<Json>((value, key) => (value as Members)[key], root));
  });
  return found;
}
