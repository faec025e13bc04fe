// Comparing names as people read them.

import { Fit } from './types';

/** Drops invisible characters, and collapses white space. */
export function tidy(text: string): string {
  return text.replace(/[\u200b\u00ad\ufeff\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g, '').replace(/\s+/g, ' ').trim();
}

/** Normalises case, quotation marks and dashes, for comparing. */
export function fold(text: string): string {
  return tidy(text).normalize('NFKC').toLowerCase().replace(/[‘’‚ʼ`´]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐‑–—]/g, '-');
}

/** Drops what decorates a name: a required mark, a colon, an arrow, an icon. */
export function bare(folded: string): string {
  const core = folded.replace(/\((required|optional)\)/, '').replace(/^[^\p{L}\p{N}$€£¥#@(-]+|[^\p{L}\p{N}\p{M})%+#]+$/gu, '');
  return core || folded;
}

export function words(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** The words of an id or class, in any of the usual spellings. */
export function codeWords(code: string): string[] {
  return words(code.replace(/([a-z\d])([A-Z])/g, '$1 $2'));
}

export function stem(word: string): string {
  return word.length > 4 ? word.replace(/(ing|ers?|es|s|e)$/, '') : word.replace(/(?<=...)[se]$/, '');
}

export function singular(word: string): string {
  if (word.length < 4 || /(ss|us|is)$/.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(ss|x|ch|sh)es$/, '$1').replace(/(?<!s)s$/, '');
}

const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

function joins(a: string | undefined, b: string | undefined): boolean {
  return !!a && !!b && /^[\p{L}\p{N}\p{M}]{2}$/u.test(a + b) && !unspaced.test(a + b);
}

/** Whether part stands in whole at word boundaries. */
export function holds(whole: string, part: string): boolean {
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    if (!joins(whole[at - 1], part[0]) && !joins(part.at(-1), whole[at + part.length])) return true;
  }
  return false;
}

/** A name from a step, ready to be compared with many from the page. */
export class Wanted {
  readonly bare: string;
  readonly words: string[];
  private readonly squashed: string;

  constructor(readonly text: string) {
    this.bare = bare(fold(text));
    this.words = words(this.bare);
    this.squashed = this.bare.replace(/[ _-]/g, '');
  }

  /** A quick test that rules out most of a large page. */
  mayBeIn(text: string): boolean {
    if (!text) return false;
    const plain = /^[ -_a-~\n]*$/.test(text) ? text.toLowerCase() : fold(text);
    return plain.replace(/[\s_-]/g, '').includes(this.squashed);
  }

  fit(name: string): Fit {
    if (!this.mayBeIn(name)) return Fit.None;
    const folded = fold(name);
    const core = bare(folded);
    if (core === this.bare) return Fit.Exact;
    return holds(folded, this.bare) || core.replace(/[ _-]/g, '') === this.squashed ? Fit.Partial : Fit.None;
  }
}

/** Shortens a text to at most length characters, at a space if it has one. */
export function clip(text: string, length = 80): string {
  const tidied = tidy(text);
  if (tidied.length <= length) return tidied;
  // A cut in mid-word could leave half a secret, which no redactor would know.
  const cut = tidied.slice(0, length + 1);
  if (cut.includes(' ')) return cut.slice(0, cut.lastIndexOf(' '));
  return /^[!-~]+$/.test(cut) ? '' : [...tidied].slice(0, length).join('');
}
