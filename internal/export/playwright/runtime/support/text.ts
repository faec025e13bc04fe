// Comparing text the way a reader would.

import { unescape } from "node:querystring";

const IN_WORD = /^(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}\p{M}]/u;

/** Makes spaces and quotation marks plain. */
export function normalise(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u2018\u2019\u201a\u02bc]/g, "'")
    .replace(/[\u201c\u201d\u201e]/g, '"')
    .replace(/[\u2011\u2212]/g, "-")
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\u2068\u2069\ufeff]/g, "")
    .replaceAll("\u2026", "...")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whether a position is inside a word, or inside a number such as 30.50. */
function splits(text: string, at: number): boolean {
  if (at <= 0 || at >= text.length) return false;
  return (IN_WORD.test(text[at - 1]) && IN_WORD.test(text[at])) || /\d[.,]\d/.test(text.slice(Math.max(at - 2, 0), at + 2));
}

/** Whether the words are in the text, and not just part of longer ones. */
export function hasWords(text: string, words: string): boolean {
  const isAmount = /^[^\p{L}\p{N}_\s-]?\d/u.test(words);
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    const dropsSign = isAmount && /^ ?-$/.test(text.slice(Math.max(at - 2, 0), at));
    if (!dropsSign && !splits(text, at) && !splits(text, at + words.length)) return true;
  }
  return false;
}

/** The first number in a text, such as 1234.5 in "$1,234.50", or NaN. */
export function numberIn(text: string): number {
  const found = /-?\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?/.exec(text);
  return found ? Number(found[0].replace(/,(?=\d{3}(?!\d))/g, "").replace(",", ".")) : NaN;
}

/** Compiles a pattern, which may begin with flags such as (?i). */
export function pattern(source: string): RegExp {
  const flags = /^\(\?([ims]+)\)/.exec(source);
  return new RegExp(source.slice(flags?.[0].length ?? 0), flags?.[1]);
}

/** Whether a name fits a pattern with * and ?. */
export function fitsGlob(name: string, glob: string): boolean {
  const source = glob.replace(/[\\^$.+()[\]{}|]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".");
  return new RegExp(`^${source}$`).test(name);
}

function parts(url: string): { origin: string; path: string; query: string; fragment: string } {
  const [, origin = "", path = "", query = "", fragment = ""] = /^(\w+:\/\/[^/?#]*)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(url) ?? [];
  const pairs = new URLSearchParams(query).toString().split("&");
  return {
    origin: origin.toLowerCase(),
    path: unescape(path).replace(/^\/+|\/+$/g, ""),
    query: pairs.sort().join("&"),
    fragment: unescape(fragment),
  };
}

/** Compares the parts that the expected URL or path has, less any trailing slash. */
export function sameUrl(actual: string, expected: string): boolean {
  const [have, want] = [parts(actual), parts(expected)];
  const optional = ["origin", "query", "fragment"] as const;
  return have.path === want.path && optional.every((part) => !want[part] || want[part] === have[part]);
}

export function urlContains(actual: string, expected: string): boolean {
  return [actual, unescape(actual), unescape(actual.replaceAll("+", " "))].some((form) => form.includes(expected));
}

export function urlStarts(actual: string, expected: string): boolean {
  return actual.startsWith(expected) || actual.slice(parts(actual).origin.length).startsWith(expected.replace(/^\/*/, "/"));
}

export function urlEnds(actual: string, expected: string): boolean {
  const bare = (url: string) => unescape(url).replace(/\/+$/, "");
  return expected === "/" ? actual.endsWith("/") : bare(actual).endsWith(bare(expected));
}
