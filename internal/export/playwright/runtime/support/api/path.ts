// JSONPath as in RFC 9535, less its functions and the step of a slice.

import { childrenOf, decode, type Json, Mismatch, Num, same, typeOf } from "./json";

type Selector = (value: Json, root: Json) => Json[];
type Condition = (value: Json, root: Json) => boolean;

interface Segment {
  selectors: Selector[];
  deep: boolean;
  singular: boolean;
}

/** What a path finds in a value. */
export interface Selection {
  values: Json[];
  /** The path can select more than one value. */
  several: boolean;
  /** It leads nowhere before it branches, as $.itmes[*] does. */
  astray: boolean;
}

export function select(path: string, root: Json): Selection {
  const parser = new Parser(path);
  parser.need(/\$/);
  const segments = parser.segments();
  parser.need(/$/);
  return follow(segments, root, root);
}

/** Counts what a path selects or, if that is one thing, what is in it. */
export function lengthOf({ values, several, astray }: Selection): number {
  if (astray) throw new Mismatch("there is none");
  const value = several ? values : values[0];
  if (typeof value === "string" || Array.isArray(value) || value instanceof Map) return [...value].length;
  throw new Mismatch(`it is of type ${typeOf(value)}, which has no length`);
}

function follow(segments: Segment[], start: Json, root: Json): Selection {
  const found: Selection = { values: [start], several: false, astray: false };
  for (const { selectors, deep, singular } of segments) {
    const nodes = deep ? descend(found.values) : found.values;
    found.values = nodes.flatMap((node) => selectors.flatMap((pick) => pick(node, root)));
    found.several ||= !singular;
    found.astray ||= !found.several && !found.values.length;
  }
  return found;
}

const descend = (values: Json[]): Json[] => values.flatMap((value) => [value, ...descend(childrenOf(value))]);

function member(name: string): Selector {
  return (value) => (value instanceof Map && value.has(name) ? [value.get(name) ?? null] : []);
}

function items(start?: number, end?: number): Selector {
  return (value) => (Array.isArray(value) ? value.slice(start, end) : []);
}

function unquote(literal: string): string {
  const inner = literal.slice(1, -1).replace(/\\.|"/g, (found) => ({ "\\'": "'", '"': '\\"' })[found] ?? found);
  return JSON.parse(`"${inner}"`) as string;
}

/** Compares two sides, each of which is one value or nothing. */
function compare([a]: (Json | undefined)[], sign: string, [b]: (Json | undefined)[]): boolean {
  let order = (a === undefined ? b === undefined : same(a, b)) ? 0 : NaN;
  if (a instanceof Num && b instanceof Num) order = Number(a.digits) - Number(b.digits);
  if (typeof a === "string" && typeof b === "string") order = Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (sign === "!=") return order !== 0;
  return (sign.includes("=") && order === 0) || (sign.includes("<") && order < 0) || (sign.includes(">") && order > 0);
}

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;

class Parser {
  private rest: string;

  constructor(private readonly path: string) {
    this.rest = path;
  }

  private take(pattern: RegExp): string | undefined {
    const found = new RegExp(`^\\s*(${pattern.source})`).exec(this.rest);
    if (found) this.rest = this.rest.slice(found[0].length);
    return found?.[1];
  }

  private unreadable(): never {
    throw new Error(`Cannot read the JSONPath ${this.path} at "${this.rest}"`);
  }

  need(pattern: RegExp): string {
    return this.take(pattern) ?? this.unreadable();
  }

  segments(): Segment[] {
    const segments: Segment[] = [];
    for (let dots; (dots = this.take(/\.\.?|(?=\[)/)) !== undefined; ) {
      const picks: [Selector, boolean][] = [];
      if (this.take(/\[/)) {
        do picks.push(this.selector());
        while (this.take(/,/));
        this.need(/\]/);
      } else {
        picks.push(this.take(/\*/) ? [childrenOf, false] : [member(this.need(/[\w\u0080-\uffff]+/)), true]);
      }
      const deep = dots === "..";
      segments.push({ selectors: picks.map(([pick]) => pick), deep, singular: !deep && picks.length === 1 && picks[0][1] });
    }
    return segments;
  }

  /** The next selector, and whether it picks one value at most. */
  private selector(): [Selector, boolean] {
    const name = this.take(STRING);
    if (name) return [member(unquote(name)), true];
    if (this.take(/\*/)) return [childrenOf, false];
    if (this.take(/\?/)) {
      const fits = this.either();
      return [(value, root) => childrenOf(value).filter((child) => fits(child, root)), false];
    }
    const span = this.take(/(?:-?\d+)?\s*:\s*(?:-?\d+)?/);
    if (span) return [items(...span.split(":").map((bound) => (bound.trim() ? Number(bound) : undefined))), false];
    const index = Number(this.need(/-?\d+/));
    return [items(index, index + 1 || undefined), true];
  }

  private either(): Condition {
    const options = [this.both()];
    while (this.take(/\|\|/)) options.push(this.both());
    return (value, root) => options.some((fits) => fits(value, root));
  }

  private both(): Condition {
    const parts = [this.condition()];
    while (this.take(/&&/)) parts.push(this.condition());
    return (value, root) => parts.every((fits) => fits(value, root));
  }

  private condition(): Condition {
    if (this.take(/!/)) {
      const denied = this.condition();
      return (value, root) => !denied(value, root);
    }
    if (this.take(/\(/)) {
      const inner = this.either();
      this.need(/\)/);
      return inner;
    }
    const left = this.operand();
    const sign = this.take(/[=!]=|[<>]=?/);
    if (!sign) return (value, root) => left(value, root).length > 0;
    const right = this.operand();
    return (value, root) => compare(left(value, root), sign, right(value, root));
  }

  private operand(): Selector {
    const start = this.take(/[@$]/);
    if (start) {
      const path = this.segments();
      return (value, root) => follow(path, start === "@" ? value : root, root).values;
    }
    const text = this.take(STRING);
    const literal = text ? unquote(text) : decode(this.need(/[\w.+-]+/));
    return literal === undefined ? this.unreadable() : () => [literal];
  }
}
