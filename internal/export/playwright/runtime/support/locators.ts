// Ways to say where an element is. In a name or selector, $1, $2… are filled in by bind.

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
  ) {}

  /** Keeps only the matches that have exactly this text. */
  withText(text: string): Selector {
    return new Selector(this.isXPath, this.value, text, this.hops);
  }

  /** Looks inside frames and shadow roots, outermost first. */
  via(...hops: Hop[]): Selector {
    return new Selector(this.isXPath, this.value, this.text, hops);
  }

  bind(...values: string[]): Selector {
    const quote = this.isXPath ? xpathLiteral : cssLiteral;
    const value = this.value.replace(/\$(\d+)/g, (slot, n: string) => (Number(n) - 1 in values ? quote(values[Number(n) - 1]) : slot));
    return new Selector(this.isXPath, value, this.text, this.hops);
  }

  toString(): string {
    return this.value + (this.text && ` with text "${this.text}"`);
  }
}

interface Description {
  name?: string;
  /** Another name that is accepted whatever the kind and scope. */
  phrase?: string;
  selector?: string;
  kind?: string;
  ordinal?: number;
  relation?: string;
  anchor?: Description;
  /** A longer name that has this one in it will do. */
  partial?: boolean;
}

/** An element known by its name, in any letter case, in any frame. */
export class Named {
  constructor(readonly description: Description) {}

  bind(...values: string[]): Named {
    const fill = (text = "") => (/^\$\d+$/.test(text) ? (values[Number(text.slice(1)) - 1] ?? text) : text);
    const bound = (d: Description): Description => ({
      ...d,
      name: fill(d.name),
      phrase: fill(d.phrase),
      selector: fill(d.selector),
      anchor: d.anchor && bound(d.anchor),
    });
    return new Named(bound(this.description));
  }

  toString(): string {
    const { name, selector, kind, relation, anchor } = this.description;
    return [name ? `"${name}"` : selector, kind, relation, anchor && new Named(anchor)].filter(Boolean).join(" ");
  }
}

export type Locator = Selector | Named;

export const css = (value: string): Selector => new Selector(false, value);
export const xpath = (value: string): Selector => new Selector(true, value);
export const named = (description: Description): Named => new Named(description);

function xpathLiteral(text: string): string {
  if (!text.includes("'")) return `'${text}'`;
  return text.includes('"') ? `concat('${text.replaceAll("'", `', "'", '`)}')` : `"${text}"`;
}

function cssLiteral(text: string): string {
  return `'${text.replace(/[\\'\n\r\f]/g, (c) => `\\${c.charCodeAt(0).toString(16)} `)}'`;
}
