// The world around the page: the network, the clock, cookies and storage, the device, and whose turn it is.

import fs from "node:fs";
import path from "node:path";

import type { BrowserContext, CDPSession, Page } from "@playwright/test";

import { type App, Failure } from "./app";
import { call, ENGINE, isGone, type Question } from "./engine";
import { type Fate, Network } from "./network";
import { ROOT, stepTimeout } from "./settings";

const BLANK = { contentType: "text/html", body: '<!doctype html><link rel="icon" href="data:,">' };
/** Where storage is written before the first page. The app does not run there. */
const NOWHERE = "/robots.txt";
const TYPES: Record<string, string> = {
  ".json": "application/json",
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".csv": "text/csv",
  ".xml": "text/xml",
};

const script = (name: string) => fs.readFileSync(path.join(__dirname, "scripts", name), "utf8");

function typeOf(body: string): string {
  try {
    JSON.parse(body);
    return TYPES[".json"];
  } catch {
    return `${body.trimStart().startsWith("<") ? "text/html" : "text/plain"}; charset=utf-8`;
  }
}

/** Someone with a browser context of their own. */
class Person {
  offline = false;
  readonly permissions = new Set(["clipboard-write"]);
  /** The emulations to apply to each of their tabs, by topic, such as "size". */
  private readonly emulations = new Map<string, (page: Page) => Promise<unknown>>();
  /** Gives the turn back to them as they left it. */
  resume?: () => void;

  constructor(readonly context: BrowserContext) {
    context.on("page", async (page) => {
      for (const apply of this.emulations.values()) await apply(page).catch(() => undefined); // It may have closed.
    });
  }

  async emulate(topic: string, apply: (page: Page) => Promise<unknown>): Promise<void> {
    this.emulations.set(topic, apply);
    for (const page of this.context.pages()) await apply(page);
  }

  /** Runs a script in each document now, and in later ones before their own. */
  async inject(source: string): Promise<void> {
    await this.context.addInitScript(source);
    await this.inEachFrame((frame) => frame.evaluate(`${source};undefined`));
  }

  async inEachFrame(work: (frame: ReturnType<Page["mainFrame"]>) => Promise<unknown>): Promise<void> {
    for (const frame of this.context.pages().flatMap((page) => page.frames())) {
      if (frame.url()) await work(frame).catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error)));
    }
  }
}

const worlds = new WeakMap<App, World>();

export class World {
  private readonly network = new Network();
  private readonly people = new Map<string, Person>();
  /** What was done to every context, for those that come later. */
  private readonly furnishings: ((person: Person) => Promise<unknown>)[] = [];
  private readonly devTools = new WeakMap<Page, CDPSession>();
  private person: Person;
  private routed = false;
  private clock = { ms: 0, frozen: false };
  private device = { deviceScaleFactor: 1, mobile: false };
  private clipboardPage?: Page;

  static of(app: App): World {
    return worlds.get(app) ?? worlds.set(app, new World(app)).get(app)!;
  }

  private constructor(private readonly app: App) {
    this.people.set("me", (this.person = new Person(app.page.context())));
    app.surroundings = {
      describe: (question) => this.describe(question),
      isMocked: (url) => this.network.mocked.filter((request) => request.url === url).at(-1)?.staged ?? false,
      demandUse: () => this.demandUse(),
      strike: () => this.strike(),
      close: () => this.close(),
    };
  }

  private get onPage(): boolean {
    return !/^about:blank$/.test(this.app.page.url()) && !this.app.page.url().endsWith(NOWHERE);
  }

  /**
   * Waits for the page to finish with the last action. With `stirs`, the coming change counts as an action, so later
   * checks wait for its effect.
   */
  private async pause(stirs = false): Promise<void> {
    if (!this.onPage) return;
    await this.app.ask({ ask: "lull" }, stepTimeout());
    if (!stirs) return;
    await this.app.ask({ ask: "ready" }, stepTimeout());
    this.app.stir(true);
  }

  private async forEveryone(furnish: (person: Person) => Promise<unknown>): Promise<void> {
    this.furnishings.push(furnish);
    for (const person of this.people.values()) await furnish(person);
  }

  // The network

  /** Answers requests such as "GET /api/orders". Each of the values takes the place of a %s in a body of JSON. */
  mock(requests: string, status: number, body = "", ...values: string[]): Promise<void> {
    const filled = values.length
      ? body.replace(/%[%s]/g, (mark) => (mark === "%%" ? "%" : JSON.stringify(String(values.shift())).slice(1, -1)))
      : body;
    return this.rule(requests, { reply: { status, body: filled, contentType: typeOf(filled) } });
  }

  mockWithFile(requests: string, status: number, file: string): Promise<void> {
    const body = fs.readFileSync(path.resolve(ROOT, file));
    return this.rule(requests, {
      reply: { status, body, contentType: TYPES[path.extname(file)] ?? typeOf(body.toString()) },
    });
  }

  delay(requests: string, seconds: number): Promise<void> {
    return this.rule(requests, { seconds });
  }

  block(requests: string): Promise<void> {
    return this.rule(requests, { fails: true });
  }

  async stopMocking(requests = ""): Promise<void> {
    await this.pause();
    if (!this.network.end(requests) && requests && !this.app.cleaning)
      throw new Failure(`Nothing mocks, delays or blocks ${requests}`);
  }

  goOffline = () => this.connect(false);
  goOnline = () => this.connect(true);

  private async connect(online: boolean): Promise<void> {
    await this.pause(true);
    await this.route();
    await this.person.context.setOffline((this.person.offline = !online));
  }

  private async rule(requests: string, fate: Fate): Promise<void> {
    await this.pause();
    this.network.add(requests, fate);
    await this.route();
  }

  private async route(): Promise<void> {
    if (this.routed) return;
    this.routed = true;
    // A request may be cancelled while it is held back.
    await this.forEveryone((person) =>
      person.context.route(
        () => true,
        (route) => this.network.decide(route, person.offline).catch(() => undefined),
      ),
    );
  }

  // The clock

  /** Must come before the page sets its timers. */
  installClock(): Promise<void> {
    return this.forEveryone((person) => person.inject(script("clock.js")));
  }

  setClock = (moment: string) => this.putClock(moment, false);
  freezeClock = (moment: string) => this.putClock(moment, true);

  private async putClock(moment: string, frozen: boolean): Promise<void> {
    await this.pause(true);
    this.clock = await call(this.app.page.mainFrame(), "clockSetting", { moment, frozen });
    await this.carryClock();
  }

  async advanceClock(seconds: number): Promise<void> {
    await this.pause(true);
    const order = { ms: seconds * 1000, setting: (this.clock = { ...this.clock, ms: this.clock.ms + seconds * 1000 }) };
    for (const person of this.people.values()) await person.inEachFrame((frame) => call(frame, "passTime", order));
    await this.carryClock();
  }

  private carryClock(): Promise<void> {
    const source = `globalThis[Symbol.for("darn.clock")](${JSON.stringify(this.clock)})`;
    return this.forEveryone((person) => person.inject(source));
  }

  // Cookies, storage and the clipboard

  async setCookie(name: string, value: string): Promise<void> {
    await this.pause();
    const { origin, hostname } = new URL(this.onPage ? this.app.page.url() : this.app.baseUrl);
    const known = (await this.person.context.cookies()).filter(
      (cookie) => cookie.name === name && `.${hostname}`.endsWith(cookie.domain.replace(/^\.?/, ".")),
    );
    await this.person.context.addCookies(
      known.length ? known.map((cookie) => ({ ...cookie, value })) : [{ name, value, url: `${origin}/` }],
    );
  }

  async clearCookies(name?: string): Promise<void> {
    await this.pause();
    await this.person.context.clearCookies({ name });
  }

  setLocalStorage = (key: string, value: string) => this.store("local", key, value);
  clearLocalStorage = (key?: string) => this.store("local", key);
  setSessionStorage = (key: string, value: string) => this.store("session", key, value);
  clearSessionStorage = (key?: string) => this.store("session", key);

  private async store(sort: string, key?: string, value?: string): Promise<void> {
    await this.pause();
    if (!this.onPage) await visitBlank(this.app.page, this.app.urlFor(NOWHERE));
    await call(this.app.page.mainFrame(), "store", { sort, key, value });
  }

  /** Must come before the page copies anything. The clipboard is read from a context of its own, so the app is granted nothing. */
  async emptyClipboard(): Promise<void> {
    this.clipboardPage ??= await this.person.context
      .browser()!
      .newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    await visitBlank(this.clipboardPage, "https://clipboard.invalid/");
    await this.clipboardPage.evaluate(() => navigator.clipboard.writeText(""));
  }

  private async describe({ check }: Question): Promise<object> {
    const cookies = check?.of === "cookie" ? await this.person.context.cookies() : [];
    const clipboard =
      check?.of === "clipboard" ? await this.clipboardPage!.evaluate(() => navigator.clipboard.readText()) : undefined;
    return {
      mocked: this.network.mocked,
      cookies: cookies.map(({ name, value, httpOnly }) => ({ name, value, hidden: httpOnly })),
      clipboard,
    };
  }

  // The device

  async setViewport(width: number, height: number): Promise<void> {
    await this.pause(true);
    const { device } = this;
    await this.person.emulate("size", async (page) => {
      await page.setViewportSize({ width, height });
      if (device.mobile || device.deviceScaleFactor !== 1 || this.devTools.has(page)) {
        await (
          await this.session(page)
        ).send("Emulation.setDeviceMetricsOverride", {
          width,
          height,
          screenWidth: width,
          screenHeight: height,
          ...device,
        });
      }
    });
  }

  /** A device with a user agent is a phone or a tablet. Playwright takes a device only for a new context, so this needs Chromium. */
  async emulateDevice(width: number, height: number, scale: number, userAgent: string): Promise<void> {
    this.device = { deviceScaleFactor: scale, mobile: userAgent !== "" };
    await this.setViewport(width, height);
    await this.person.emulate("device", async (page) => {
      const session = await this.session(page);
      await session.send("Emulation.setUserAgentOverride", { userAgent });
      await session.send("Emulation.setTouchEmulationEnabled", { enabled: userAgent !== "", maxTouchPoints: 5 });
    });
  }

  private async session(page: Page): Promise<CDPSession> {
    return this.devTools.get(page) ?? this.devTools.set(page, await page.context().newCDPSession(page)).get(page)!;
  }

  async emulateMedia(preference: "dark mode" | "light mode" | "reduced motion"): Promise<void> {
    await this.pause(true);
    if (preference === "reduced motion")
      await this.person.emulate("motion", (page) => page.emulateMedia({ reducedMotion: "reduce" }));
    else
      await this.person.emulate("scheme", (page) =>
        page.emulateMedia({ colorScheme: preference === "dark mode" ? "dark" : "light" }),
      );
  }

  async emulateLocation(latitude: number, longitude: number): Promise<void> {
    await this.allow("geolocation");
    await this.person.context.setGeolocation({ latitude, longitude, accuracy: 10 });
  }

  allow = (permission: string) => this.permit(permission, true);
  deny = (permission: string) => this.permit(permission, false);

  private async permit(permission: string, granted: boolean): Promise<void> {
    await this.pause(true);
    const { context, permissions } = this.person;
    permissions[granted ? "add" : "delete"](permission);
    if (!granted) await context.clearPermissions();
    await context.grantPermissions([...permissions]);
    if (permission !== "notifications") return;
    // A headless browser says "denied" whatever was granted.
    await this.person.inject(
      `globalThis.Notification && Object.defineProperty(Notification, "permission", { get: () => "${granted ? "granted" : "denied"}", configurable: true })`,
    );
  }

  // People and scripts

  /** Goes on in someone's own browser context. "me" is the one that the test began in. */
  async actAs(name: string): Promise<void> {
    if (this.onPage) await this.app.ask({ ask: "finish" }, stepTimeout());
    await this.turn(name);
  }

  private async turn(name: string): Promise<void> {
    if (this.people.get(name) === this.person) return;
    this.person.resume = this.app.suspend();
    const known = this.people.get(name);
    this.person = known ?? new Person(await this.person.context.browser()!.newContext());
    if (known) return known.resume?.();
    this.people.set(name, this.person);
    await this.person.context.addInitScript(ENGINE);
    this.app.enter(await this.person.context.newPage());
    for (const furnish of this.furnishings) await furnish(this.person);
  }

  /** Runs a file in the page, and returns its result as text. */
  async runScript(file: string): Promise<string> {
    await this.pause(true);
    const source = fs.readFileSync(path.resolve(ROOT, file), "utf8").replace(/^\uFEFF/, "");
    const reply = await this.app.attempt(stepTimeout(), (page) =>
      page.evaluate<string>(`${script("own-code.js")}(${JSON.stringify(source)})`),
    );
    const { value, error } = JSON.parse(reply ?? "{}") as { value?: unknown; error?: string };
    if (error) throw new Failure(`The script failed: ${error}`);
    return typeof value === "string" ? value : JSON.stringify(value ?? "").replace(/^""$/, "");
  }

  /** The same, for a result that a test needs. */
  async resultOf(file: string): Promise<string> {
    const result = await this.runScript(file);
    if (!result) throw new Failure("The script gave nothing, so there is nothing to remember");
    return result;
  }

  // The end of a test

  private async demandUse(): Promise<void> {
    const reason = `the mock was never used: the page did not request ${this.network.unused} while it was in force`;
    await this.app.until(Math.min(2, stepTimeout() / 2), reason, async () => !this.network.unused);
  }

  /** Clean-up must reach the real app, wherever the steps stopped. */
  private async strike(): Promise<void> {
    this.network.end();
    for (const person of this.people.values())
      if (person.offline) await person.context.setOffline((person.offline = false));
    await this.turn("me");
  }

  private async close(): Promise<void> {
    await this.clipboardPage?.close();
    for (const [name, { context }] of this.people) if (name !== "me") await context.close();
  }
}

/** Puts a tab on an address without asking its server. */
async function visitBlank(page: Page, url: string): Promise<void> {
  await page.route(
    () => true,
    (route) => route.fulfill(BLANK),
    { times: 1 },
  );
  await page.goto(url);
}
