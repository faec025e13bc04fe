// Sending one request, and following its redirects.

import { type APIRequestContext, type BrowserContext, request } from "@playwright/test";

import { redact } from "../settings";

export const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];
const MAX_BODY = 32 << 20;
const MAX_REDIRECTS = 10;

/** A request got no whole response. */
export class NoAnswer extends Error {}

/** How servers are reached. */
export interface Route {
  proxy?: { server: string };
  ignoreHTTPSErrors: boolean;
}

/** A request with its values filled in. Header names are in lower case. */
export interface Call {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: Buffer | FormData;
  cookies: boolean;
  followRedirects: boolean;
  repeatable: boolean;
}

/** What a server answered, whole. */
export interface Response {
  call: Call;
  status: number;
  headers: { name: string; value: string }[];
  text: string;
  milliseconds: number;
}

export const nameOf = (call: Call): string => `${call.method} ${call.url.pathname}`;

/** A header's values, joined by commas. */
export function headerOf({ headers }: Response, name: string): string | undefined {
  const values = headers
    .filter((header) => header.name.toLowerCase() === name.toLowerCase())
    .map((header) => header.value);
  return values.length ? Buffer.from(values.join(", "), "latin1").toString() : undefined;
}

/** Sends calls through a request context, which keeps the cookies: the test's own, or the browser's. */
export class Connection {
  private own?: APIRequestContext;
  private browser?: BrowserContext;

  constructor(private readonly route: Route) {}

  /** Copies the cookies into a browser, and uses the browser's cookies from now on. */
  async shareWith(browser: BrowserContext): Promise<void> {
    this.browser = browser;
    await browser.addCookies((await this.own?.storageState())?.cookies ?? []);
  }

  async forgetCookies(): Promise<void> {
    await this.browser?.clearCookies();
    await this.close();
  }

  async close(): Promise<void> {
    await this.own?.dispose();
    this.own = undefined;
  }

  /** Sends a call once. Nothing here tries again, since it may change data. */
  async perform(call: Call, seconds: number): Promise<Response> {
    let [hop, spent] = [call, 0];
    for (let n = 0; n < MAX_REDIRECTS; n++) {
      const context = hop.cookies
        ? (this.browser?.request ?? (this.own ??= await request.newContext(this.route)))
        : await request.newContext(this.route);
      const response = await exchange(context, hop, Math.max(seconds * 1000 - spent, 1)).finally(
        () => hop.cookies || context.dispose(),
      );
      const next = redirected(hop, response);
      spent += response.milliseconds;
      if (!next) return { ...response, call, milliseconds: spent };
      hop = next;
    }
    throw new NoAnswer(redact(`${nameOf(call)} was redirected more than ${MAX_REDIRECTS} times`));
  }
}

async function exchange(context: APIRequestContext, call: Call, timeout: number): Promise<Response> {
  const headers = Object.fromEntries(
    Object.entries(call.headers).map(([name, value]) => [name, Buffer.from(value).toString("latin1")]),
  );
  if (headers.cookie) {
    // Send the test's own Cookie header in addition to the context's cookies.
    const kept = await context.cookies(call.url.href);
    headers.cookie += kept.map(({ name, value }) => `; ${name}=${value}`).join("");
  }
  const [content, started] = [
    call.body instanceof FormData ? { multipart: call.body } : { data: call.body },
    performance.now(),
  ];
  // Playwright would follow a redirect to another origin with the test's headers.
  const reply = await context
    .fetch(call.url.href, { method: call.method, headers, ...content, timeout, maxRedirects: 0 })
    .catch((error: Error) => {
      // The rest of the message lists the headers.
      throw new NoAnswer(redact(`${nameOf(call)} got no answer: ${error.message.split("\n")[0]}`));
    });
  const [milliseconds, body] = [performance.now() - started, await reply.body()];
  if (body.length > MAX_BODY) throw new NoAnswer(redact(`The response to ${nameOf(call)} is over 32 MB`));
  return { call, status: reply.status(), headers: reply.headersArray(), text: body.toString(), milliseconds };
}

/** The call that a response asks for, if it is to be followed. */
function redirected(call: Call, response: Response): Call | undefined {
  const [{ status }, location] = [response, headerOf(response, "location")];
  if (!call.followRedirects || ![301, 302, 303, 307, 308].includes(status) || !location) return undefined;
  const next = { ...call, url: new URL(location, call.url), headers: { ...call.headers } };
  // A 301 or 302 could turn a PUT or DELETE into a GET, which would look like success.
  if (!/^https?:$/.test(next.url.protocol) || (status < 303 && !["POST", ...SAFE_METHODS].includes(call.method)))
    return undefined;
  if (status < 307 && call.method !== "HEAD") {
    [next.method, next.body] = ["GET", undefined];
    delete next.headers["content-type"];
  }
  if (next.url.origin === call.url.origin) return next;
  // A redirect to another origin gets none of the test's body, cookies or headers.
  const headers = { accept: call.headers.accept, "user-agent": call.headers["user-agent"] };
  return next.body ? undefined : { ...next, headers, cookies: false };
}
