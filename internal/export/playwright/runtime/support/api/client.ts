// A test's HTTP client: its requests, and the checks on the last response.

import { setTimeout as after } from "node:timers/promises";

import { type App, Timeout } from "../app";
import { redact, stepTimeout } from "../settings";
import { namesCredential, type Subject } from "./checks";
import { type Call, Connection, nameOf, NoAnswer, type Response, type Route, SAFE_METHODS } from "./http";
import { Mismatch } from "./json";
import { Auth, type Draft, encodeFields, type Field, Request } from "./request";
import { Body, Duration, Header, ItemCount, JsonValue, Length, Member, ReportedError, Status, Type } from "./subjects";
import { known, Template, type Text } from "./values";

export interface Profile {
  baseUrl: string;
  /** These go to the app's origin and to no other. */
  headers: Field[];
  userAgent?: string;
  route: Route;
}

const withoutCredentials = (headers: Field[]) => headers.filter(([name]) => !namesCredential(name));

async function repeat(seconds: number, attempt: () => Promise<void>): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  for (let gap = 50; ; gap = Math.min(2 * gap, 1000)) {
    try {
      return await attempt();
    } catch (error) {
      const left = deadline - performance.now();
      const mayPass = error instanceof Mismatch || error instanceof NoAnswer || "matcherResult" in Object(error);
      if (left <= 0 || !mayPass) throw error;
      await after(Math.min(gap, left));
    }
  }
}

export class Api {
  readonly cleanUps: (() => Promise<void>)[] = [];
  readonly connection: Connection;
  private headers: Field[] = [];
  private auth?: Auth;
  private app?: App;
  private last?: Response;

  constructor(private readonly profile: Profile) {
    this.connection = new Connection(profile.route);
  }

  /** Uses the browser's cookies from now on. Clean-up then runs before the browser closes. */
  async shareCookiesWith(app: App): Promise<void> {
    this.app = app;
    app.cleanUps.push(...this.cleanUps.splice(0));
    await this.connection.shareWith(app.page.context());
  }

  /** Registers steps that run when the test ends, however it ends. */
  afterwards(cleanUp: () => Promise<void>): void {
    (this.app ?? this).cleanUps.unshift(cleanUp);
  }

  /** Waits for a fixed time. Actions and checks wait by themselves, so this is rarely needed. */
  pause = (seconds: number): Promise<void> => after(seconds * 1000);

  // Requests

  /** Begins a request to a URL, or to a path under the base URL. */
  request = (method: string, url: Text) => new Request(method, url, (draft) => this.send(draft));
  get = (url: Text) => this.request("GET", url);
  post = (url: Text) => this.request("POST", url);
  put = (url: Text) => this.request("PUT", url);
  patch = (url: Text) => this.request("PATCH", url);
  delete = (url: Text) => this.request("DELETE", url);

  private async send(draft: Draft): Promise<void> {
    this.last = undefined;
    const [call, seconds] = [this.prepare(draft), draft.seconds ?? stepTimeout()];
    await this.awaitPage();
    if (this.app && !["GET", "HEAD"].includes(draft.method)) this.app.requestedAt = Date.now();
    await repeat(call.repeatable ? seconds : 0, async () => {
      this.last = await this.connection.perform(call, seconds);
    });
  }

  /** Lets the page finish what it was asked to do, which may set a cookie. */
  private async awaitPage(): Promise<void> {
    if (this.app?.question) return;
    await this.app?.settle(stepTimeout()).catch((error: unknown) => {
      if (!(error instanceof Timeout)) throw error;
    });
  }

  private prepare({ method, address, body, anonymous, ...draft }: Draft): Call {
    const [text, base] = [address.asUrl(), this.profile.baseUrl || undefined];
    const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) throw new Error(redact(`"${text}" is not an http or https URL`));
    const own = url.origin === new URL((this.profile.baseUrl ||= url.origin)).origin;
    // Treat a host that came from a response like a redirect: send it no credentials.
    const trusted = own || !address.hostIsRemembered;

    const kept = [...(own ? this.profile.headers : []), ...(trusted ? this.headers : [])];
    const headers: Field[] = [
      ["accept", "application/json, */*"],
      ["user-agent", this.profile.userAgent ?? "api-tests"],
    ];
    if (draft.type) headers.push(["content-type", draft.type]);
    headers.push(...(anonymous ? withoutCredentials(kept) : kept));

    const inUrl = url.password
      ? Auth.basic(decodeURIComponent(url.username), decodeURIComponent(url.password))
      : undefined;
    const query = [...draft.query];
    for (const auth of draft.auth ? [draft.auth] : [trusted && !anonymous ? this.auth : undefined, inUrl]) {
      if (auth) (auth.inQuery ? query : headers).push([auth.name, auth.value]);
    }
    url.username = url.password = url.hash = "";
    url.search = [url.search.slice(1), encodeFields(query)].filter(Boolean).join("&");
    return {
      method,
      url,
      headers: Object.fromEntries([...headers, ...draft.headers]),
      body,
      cookies: trusted && !anonymous,
      followRedirects: !draft.noRedirects,
      repeatable: Boolean(draft.repeatable),
    };
  }

  /** Sends the last request again until the checks hold on one response. */
  async eventually(checks: () => void, seconds = stepTimeout()): Promise<void> {
    const { call } = this.response;
    if (!SAFE_METHODS.includes(call.method) && !call.repeatable) {
      throw new Error(redact(`Waiting would send ${nameOf(call)} again, which may change data`));
    }
    let stale = false;
    await repeat(seconds, async () => {
      if (stale) this.last = await this.connection.perform(call, seconds);
      stale = true;
      checks();
    });
  }

  // Headers and credentials for later requests

  /** Adds a header, or removes it if the value is empty. */
  setHeader(header: string, value: string): void {
    const name = header.toLowerCase();
    this.headers = this.headers.filter(([other]) => other !== name);
    if (known(value)) this.headers.push([name, value]);
    if (name === "authorization" && this.auth?.name === name) this.auth = undefined;
  }

  removeHeader = (name: string) => this.setHeader(name, "");

  authorize(auth: Auth): void {
    this.auth = auth;
  }

  /** Drops the credential, the headers that hold one, and all cookies. */
  async forgetCredentials(): Promise<void> {
    this.auth = undefined;
    this.headers = withoutCredentials(this.headers);
    this.profile.headers = withoutCredentials(this.profile.headers);
    await this.awaitPage();
    await this.connection.forgetCookies();
  }

  // The last response

  get response(): Response {
    if (!this.last) throw new Error("No request has been answered");
    return this.last;
  }

  get status(): Subject {
    return new Status(this.response, "status");
  }

  get body(): Subject {
    return new Body(this.response, "body");
  }

  get milliseconds(): Subject {
    return new Duration(this.response, "time in milliseconds");
  }

  get error(): Subject {
    return new ReportedError(this.response, "report of an error");
  }

  member = (words: string): Subject => new Member(this.response, words);
  header = (name: string): Subject => new Header(this.response, name);
  json = (path: Text): Subject => new JsonValue(this.response, Template.of(path).asPath());
  lengthOf = (path: Text): Subject => new Length(this.response, Template.of(path).asPath(), "length");
  itemCount = (path: Text): Subject => new ItemCount(this.response, Template.of(path).asPath(), "number of items");
  typeOf = (path: Text): Subject => new Type(this.response, Template.of(path).asPath(), "type");
}
