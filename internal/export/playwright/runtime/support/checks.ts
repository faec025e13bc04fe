// Checks that wait for the page, and throw if time runs out.

import { type App, type Found, NotYet, Timeout } from "./app";
import type { Locator } from "./locators";
import { redact } from "./settings";
import * as text from "./text";

export type State = "visible" | "enabled" | "checked" | "focused" | "empty" | "selected" | "expanded" | "required" | "editable" | "invalid";
type Expected = string | number;
type Test = (actual: string, expected: string) => boolean;

// The page script puts this between boxes that sit side by side on one line.
const GAP = "\u2063";

/** Reads the page or an element, with its frames, as written and as displayed. */
export async function visibleText(app: App, found?: Found): Promise<string[]> {
  const [frame, element] = [found?.frame ?? app.page.mainFrame(), found?.element ?? null];
  const pieces = [await app.run<string[]>(frame, "text", element)];
  for (const inner of await app.framesIn(frame, element)) pieces.push(await app.run(inner, "text", null));
  const forms = [0, 1].map((form) => pieces.map((piece) => piece[form]).join(" "));
  return forms.flatMap((form) => [form.replaceAll(GAP, " "), form.replaceAll(GAP, "")]);
}

/** Everything is absent from a page that has not loaded or has failed, so an absence counts only on a quiet, sound one. */
async function eventually(app: App, seconds: number, claim: string, absence: boolean, attempt: () => Promise<void>): Promise<void> {
  try {
    if (absence) await app.settle(seconds);
    await app.until(seconds, async () => {
      const problem = absence && (await app.run<string>(app.page.mainFrame(), "failure"));
      if (problem) throw new NotYet(problem);
      await attempt();
    });
  } catch (error) {
    throw error instanceof Timeout ? new Error(redact(`Expected ${claim}. ${error.message}`)) : error;
  }
}

interface Source {
  name: string;
  /** Returns it in each form that a reader might accept, as written first. */
  look(): Promise<string[]>;
  /** Serves in place of look when a check says that a text is not there. */
  lookWide?(): Promise<string[]>;
  style?: "url" | "file";
  /** A negative check fails when there is nothing to read. */
  needed?: boolean;
  /** Hears which form satisfied a check. */
  accept?(form: string): void;
}

/** Something that can be read off the page: a text, a value, a count, the URL. */
export class Reading {
  private readonly tests: Record<"be" | "contain" | "start with" | "end with", Test>;

  constructor(
    private readonly app: App,
    private readonly seconds: number,
    private readonly source: Source,
  ) {
    this.tests =
      source.style === "url"
        ? { be: text.sameUrl, contain: text.urlContains, "start with": text.urlStarts, "end with": text.urlEnds }
        : {
            be: source.style === "file" ? text.fitsGlob : (a, b) => a === b,
            contain: text.hasWords,
            "start with": (a, b) => a.startsWith(b),
            "end with": (a, b) => a.endsWith(b),
          };
  }

  /** Returns it once the page is quiet and there is something to read. */
  async read(): Promise<string> {
    await this.app.afterAction(this.seconds);
    return this.app.until(this.seconds, async () => {
      const [first] = await this.source.look();
      if (!first?.trim()) throw new NotYet(`the ${this.source.name} is empty`);
      return first.trim().replace(/\s+/g, " ");
    });
  }

  shouldEqual = (expected: Expected) => this.check("be", expected, this.tests.be);
  shouldNotEqual = (expected: Expected) => this.check("be", expected, this.tests.be, true);
  shouldContain = (expected: Expected) => this.check("contain", expected, this.tests.contain);
  shouldNotContain = (expected: Expected) => this.check("contain", expected, this.tests.contain, true);
  shouldStartWith = (expected: Expected) => this.check("start with", expected, this.tests["start with"]);
  shouldNotStartWith = (expected: Expected) => this.check("start with", expected, this.tests["start with"], true);
  shouldEndWith = (expected: Expected) => this.check("end with", expected, this.tests["end with"]);
  shouldNotEndWith = (expected: Expected) => this.check("end with", expected, this.tests["end with"], true);
  shouldMatch = (pattern: string) => this.check("match", pattern, (actual) => text.pattern(pattern).test(actual));
  shouldNotMatch = (pattern: string) => this.check("match", pattern, (actual) => text.pattern(pattern).test(actual), true);
  shouldBeAtLeast = (bound: Expected) => this.check("be at least", bound, (a, b) => text.numberIn(a) >= text.numberIn(b));
  shouldBeAtMost = (bound: Expected) => this.check("be at most", bound, (a, b) => text.numberIn(a) <= text.numberIn(b));
  shouldBeLessThan = (bound: Expected) => this.check("be less than", bound, (a, b) => text.numberIn(a) < text.numberIn(b));
  shouldBeMoreThan = (bound: Expected) => this.check("be more than", bound, (a, b) => text.numberIn(a) > text.numberIn(b));
  shouldExist = () => this.check("exist", "", () => true);
  shouldNotExist = () => this.check("exist", "", () => true, true);

  private async check(verb: string, expected: Expected, test: Test, negated = false): Promise<void> {
    const { name, look, lookWide, style, needed, accept } = this.source;
    const plain = (form: string) => {
      if (style === "url") return form;
      return negated && verb !== "match" ? text.normalise(form).toLowerCase() : text.normalise(form);
    };
    if (expected === undefined) throw new Error(`The value that the ${name} should ${verb} was never set`);
    let wanted = String(expected);
    if (style === "url" && verb !== "match" && /^https?:\/\//.test(wanted)) wanted = this.app.urlFor(wanted);
    if (["contain", "start with", "end with"].includes(verb) && !text.normalise(wanted)) {
      throw new Error(`The text that the ${name} should ${verb} is empty`);
    }
    const claim = `the ${name} ${negated ? "not " : ""}to ${verb}${verb === "exist" ? "" : ` '${wanted}'`}`;
    const absence = negated || expected === 0 || verb === "be at most" || verb === "be less than";
    await eventually(this.app, this.seconds, claim, absence, async () => {
      const forms = await (negated && verb === "contain" ? (lookWide ?? look) : look)();
      if (!forms.length && negated && verb !== "exist" && needed) throw new NotYet("there is none");
      const fitting = forms.find((form) => test(plain(form), plain(wanted)));
      if ((fitting !== undefined) === negated) {
        throw new NotYet(forms.length ? `it is '${text.normalise(redact(forms[0])).slice(0, 300)}'` : "there is none");
      }
      if (fitting !== undefined) accept?.(fitting);
    });
  }
}

/** An element as a test sees it. It is found afresh for every check. */
export class ElementView {
  constructor(
    private readonly app: App,
    private readonly seconds: number,
    private readonly locator: Locator,
  ) {}

  /** Its visible text or, for a field, its value. */
  get text(): Reading {
    // A list may vanish with its last item. The text must then be nowhere.
    const lookWide = async () => {
      const { best, displayed } = await this.app.matches(this.locator);
      return visibleText(this.app, displayed ? best : undefined);
    };
    return this.reading("text", () => this.forms(), lookWide);
  }

  /** Its text less any label before it: "$30" of "Total: $30". */
  textAfter(label: string): Reading {
    return this.reading("text", async () => {
      const [forms, head] = [await this.forms(), text.normalise(label)];
      const labelled = forms.map(text.normalise).filter((form) => form.startsWith(head));
      return [...labelled.map((form) => form.slice(head.length).replace(/^[: ]+/, "")).filter(Boolean), ...forms];
    });
  }

  /** A field's value, or a dropdown's chosen option. */
  get value(): Reading {
    return this.reading("value", async () => (await this.present("values")).map((form) => form.replaceAll(GAP, " ")));
  }

  /** How many matches are visible. */
  get count(): Reading {
    return this.reading("number", async () => [String((await this.app.matches(this.locator)).visible)]);
  }

  attribute(name: string): Reading {
    return this.reading(name, () => this.present("attribute", name));
  }

  /** Looks once, when the page is quiet. This is for `if`, and is no check. */
  async isShowing(): Promise<boolean> {
    await this.app.settle(this.seconds);
    return this.app.until(this.seconds, () => this.is("visible"));
  }

  shouldBe = (state: State) => this.checkState(state, true);
  shouldNotBe = (state: State) => this.checkState(state, false);

  private reading(what: string, look: Source["look"], lookWide?: Source["look"]): Reading {
    return new Reading(this.app, this.seconds, { name: `${what} of ${this.locator}`, look, lookWide });
  }

  private async forms(): Promise<string[]> {
    return visibleText(this.app, await this.app.element(this.locator));
  }

  private async present(name: string, ...args: string[]): Promise<string[]> {
    return this.app.on(await this.app.element(this.locator, { hidden: true }), name, ...args);
  }

  private async is(state: State): Promise<boolean> {
    if (state === "visible") return (await this.app.matches(this.locator)).visible > 0;
    return Boolean(await this.app.on(await this.app.element(this.locator), "state", state));
  }

  private checkState(state: State, wanted: boolean): Promise<void> {
    const claim = `${this.locator} ${wanted ? "" : "not "}to be ${state}`;
    return eventually(this.app, this.seconds, claim, wanted === (state === "empty"), async () => {
      if ((await this.is(state)) !== wanted) throw new NotYet(wanted ? "it is not" : "it is");
    });
  }
}
