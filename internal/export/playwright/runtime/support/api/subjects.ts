// The parts of a response that a test can check or remember.

import { decodeHTML } from "entities";
import { splitNumber } from "lossless-json";

import { Subject } from "./checks";
import type { Claim } from "./claim";
import { headerOf, type Response } from "./http";
import {
  decode,
  encode,
  isObject,
  type Json,
  membersIn,
  Mismatch,
  Num,
  same,
  select,
  type Selection,
  textOf,
  textsIn,
  typeOf,
} from "./json";

const isEmpty = (value: Json) => ["null", '""', "[]", "{}"].includes(encode(value));

/** Spells accessToken and access_token alike, with a space at each end. */
const wordsOf = (name: string) =>
  ` ${name.replace(/([a-z0-9])([A-Z])/g, "$1 $2")} `.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");

function rootOf(response: Response): Json {
  const root = decode(response.text);
  if (root === undefined) throw new Mismatch("the response is not JSON");
  return root;
}

/** It equals a code, a class such as "4xx", or any of a list such as "400,422". */
export class Status extends Subject {
  protected get = () => new Num(String(this.response.status));

  protected override holds(claim: Claim): boolean {
    if (claim.verb !== "be") return super.holds(claim);
    const [code, wanted] = [this.get().value, textOf(claim.value).toLowerCase().split(",")];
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

/** The body as text. "contain" also searches it with JSON or HTML escapes decoded. */
export class Body extends Subject {
  protected get = () => this.response.text;
  protected override shown = () => this.response.text || "empty";

  protected override holds(claim: Claim): boolean {
    const body = this.response.text;
    const [forms, root] = [[body, body.trim()], decode(body)];
    if (claim.verb === "exist") return isEmpty(root === undefined ? body.trim() : root) === claim.negated;
    const escaped = claim.verb === "contain" && body.includes("\\") ? textsIn(root ?? null) : [];
    if (claim.verb === "contain" && /html|xml/.test(headerOf(this.response, "content-type") ?? ""))
      forms.push(decodeHTML(body));
    return forms.concat(escaped).some(claim.ofText) !== claim.negated;
  }
}

/** A member at any depth, by the words of its name: "token" finds accessToken. */
export class Member extends Subject {
  protected get = () => rootOf(this.response);

  protected override holds({ negated }: Claim): boolean {
    const [wanted, members] = [wordsOf(this.name), membersIn(this.get())];
    if (negated) return !members.some(([name]) => wordsOf(name).includes(wanted));
    return members.some(([name, value]) => wordsOf(name).endsWith(wanted) && value !== null && value !== "");
  }
}

/** It exists if the status is 400 or more, or if the body reports one. */
export class ReportedError extends Subject {
  protected get = () => this.response.text;

  protected override holds({ negated }: Claim): boolean {
    if (this.response.status >= 400) return !negated;
    const root = decode(this.get());
    // In a body that is not JSON, the word "error" fails the check either way.
    if (root === undefined) return negated && !/\berrors?\b/i.test(this.get());
    const filled = membersIn(root).filter(
      ([, value]) => !isEmpty(value) && value !== false && !same(new Num("0"), value),
    );
    const { success, ok, status = "" } = isObject(root) ? root : ({} as Record<string, Json>);
    const named = filled.some(([name]) => / errors?( messages?| codes?| count)? $/.test(wordsOf(name)));
    return (
      (named || success === false || ok === false || /^(error|fail|failed|failure)$/i.test(textOf(status))) !== negated
    );
  }
}

/** What a JSONPath selects. Of several values, "contain" needs one to fit, and any other comparison needs all. */
export class JsonValue extends Subject {
  constructor(
    response: Response,
    protected readonly path: string,
    aspect = "value",
  ) {
    super(response, `${aspect} of ${path}`);
  }

  protected select(): Selection {
    return select(this.path, rootOf(this.response));
  }

  protected values(): Json[] {
    const { values } = this.select();
    if (!values.length) throw new Mismatch("there is none");
    return values;
  }

  protected each(): Json[] {
    const values = this.values();
    if (this.select().lacking) throw new Mismatch("some of the items lack it");
    return values;
  }

  protected get(): Json {
    const [value, ...others] = this.values();
    if (others.length || value === null || value === "")
      throw new Mismatch(others.length ? "it selects several values" : "it is empty");
    return value;
  }

  protected override shown = () => this.values().map(encode).join(", ");

  protected override holds(claim: Claim): boolean {
    const found = this.select();
    if (claim.verb === "exist") return claim.negated ? !found.values.length : this.each().length > 0;
    if (claim.verb !== "contain" || !found.several)
      return this.each().every((got) => claim.ofJson(got) === !claim.negated);
    if (!claim.negated) return claim.ofJson(this.values()) === true;
    if (!found.values.length && !found.lacking) return true;
    return !this.each().some((got) => claim.ofJson([got]) || (typeof got !== "string" && claim.ofJson(got)));
  }
}

/** The length of an array, object or string, or how many values a path selects. */
export class Length extends JsonValue {
  protected readonly counts: string[] = ["array", "object", "string"];

  protected override select(): Selection {
    const { values, several, astray } = super.select();
    if (astray) throw new Mismatch("there is none");
    const value = several ? values : values[0];
    if (!this.counts.includes(typeOf(value))) throw new Mismatch(`it is of type ${typeOf(value)}`);
    const { length } = typeof value === "string" ? [...value] : Object.keys(value as object);
    return { values: [new Num(String(length))], several: false, lacking: false, astray };
  }
}

/** Like a length, but it fails for a string and for a top-level object. */
export class ItemCount extends Length {
  protected override readonly counts = this.path === "$" ? ["array"] : ["array", "object"];
}

function isInteger(value: Json): boolean {
  const parts = value instanceof Num && splitNumber(value.value);
  return parts && parts.digits.length <= parts.exponent + 1;
}

/** It equals string, number, integer, boolean, array, object or null. */
export class Type extends JsonValue {
  protected override holds({ value, negated }: Claim): boolean {
    return this.each().every((got) => (typeOf(got) === value || (value === "integer" && isInteger(got))) !== negated);
  }
}
