// The parts of a response that a test can check or remember.

import { Subject } from "./checks";
import { Claim } from "./claim";
import { headerOf, type Response } from "./http";
import { decode, encode, type Json, Mismatch, Num, textOf, textsIn, typeOf } from "./json";
import { lengthOf, select, type Selection } from "./path";
import { escapePattern } from "./values";

/** It equals a code, a class such as "4xx", or any of a list such as "400,422". */
export class Status extends Subject {
  protected get = () => new Num(String(this.response.status));

  protected override holds(claim: Claim): boolean {
    if (claim.verb !== "be") return super.holds(claim);
    const [code, wanted] = [this.get().digits, textOf(claim.value).toLowerCase().split(",")];
    return (wanted.includes(code) || wanted.includes(`${code[0]}xx`)) !== claim.negated;
  }
}

/** The milliseconds from sending the request to the end of the body. */
export class Duration extends Subject {
  protected get = () => new Num(this.response.milliseconds.toFixed(3));
}

/** A header's values, joined by commas. */
export class Header extends Subject {
  constructor(
    response: Response,
    private readonly header: string,
  ) {
    super(response, `header ${header}`);
  }

  protected get(): string {
    const value = headerOf(this.response, this.header);
    if (value === undefined) throw new Mismatch("there is none");
    return value;
  }

  protected override holds(claim: Claim): boolean {
    if (claim.verb === "exist") return (headerOf(this.response, this.header) === undefined) === claim.negated;
    const [got, want] = [this.get(), textOf(claim.value)];
    const typeAlone = this.header.toLowerCase() === "content-type" && claim.verb === "be" && !want.includes(";");
    return (typeAlone ? got.toLowerCase().split(";")[0] === want.toLowerCase() : claim.ofText(got)) !== claim.negated;
  }
}

const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" }));
const UNKNOWN_ENTITY = "\uffff";

function unescapeMarkup(text: string): string {
  return text.replace(/&(?:#(x[\da-f]+|\d+);?|([a-z][a-z\d]*);)/gi, (_, number?: string, name: string = "") => {
    const code = Number(`0${number}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES.get(name) ?? UNKNOWN_ENTITY);
  });
}

/** The body as text. It also contains what its JSON or HTML escapes stand for. */
export class Body extends Subject {
  protected get = () => this.response.text;
  protected override shown = () => this.response.text || "empty";

  protected override holds(claim: Claim): boolean {
    const body = this.response.text;
    let found = claim.ofText(body) || claim.ofText(body.replace(/^\p{White_Space}+/u, "").replace(/(?<!\p{White_Space})\p{White_Space}+$/u, ""));
    if (claim.verb === "contain" && body.includes("\\")) found ||= textsIn(decode(body) ?? null).some(claim.ofText);
    if (claim.verb === "contain" && /html|xml/.test(headerOf(this.response, "content-type") ?? "")) {
      const text = unescapeMarkup(body);
      // An absence is not proven while an entity such as &eacute; might stand for a character of the text.
      const doubtful = [...textOf(claim.value)].map((c) => (/[a-z\d ]/i.test(c) ? c : `(?:${escapePattern(c)}|${UNKNOWN_ENTITY})`));
      found ||= claim.ofText(text) || (claim.negated && new RegExp(doubtful.join(""), "iu").test(text));
    }
    return found !== claim.negated;
  }
}

/** What a JSONPath selects. Of several values, "contain" needs one to fit, and any other comparison needs all. */
export class JsonValue extends Subject {
  constructor(
    response: Response,
    private readonly path: string,
    aspect = "value",
  ) {
    super(response, `${aspect} of ${path}`);
  }

  protected select(): Selection {
    const root = decode(this.response.text);
    if (root === undefined) throw new Mismatch("the response is not JSON");
    return select(this.path, root);
  }

  protected values(): Json[] {
    const { values } = this.select();
    if (!values.length) throw new Mismatch("there is none");
    return values;
  }

  protected get(): Json {
    const [value, ...others] = this.values();
    if (others.length || value === null || value === "") throw new Mismatch(others.length ? "it selects several values" : "it is empty");
    return value;
  }

  protected override shown = () => this.values().map(encode).join(", ");

  protected override holds(claim: Claim): boolean {
    const found = this.select();
    if (claim.verb === "exist") return found.values.length > 0 !== claim.negated;
    if (claim.verb !== "contain" || !found.several) return this.values().every((got) => claim.ofJson(got) === !claim.negated);
    if (!claim.negated) return claim.ofJson(this.values()) === true;
    return lengthOf(found) === 0 || !found.values.some((got) => claim.ofJson([got]) || (typeof got !== "string" && claim.ofJson(got)));
  }
}

/** The length of an array, object or string, or how many values a path selects. */
export class Length extends JsonValue {
  protected override select(): Selection {
    return { values: [new Num(String(lengthOf(super.select())))], several: false, astray: false };
  }
}

/** It equals string, number, integer, boolean, array, object or null. */
export class Type extends JsonValue {
  protected override holds({ value, negated }: Claim): boolean {
    return this.values().every((got) => (typeOf(got) === value || (value === "integer" && got instanceof Num && got.isInteger)) !== negated);
  }
}
