// A test's cookies, which may be the browser's.

import type { BrowserContext } from "@playwright/test";

interface Cookie {
  name: string;
  value: string;
  /** With no leading dot, it is for that host alone. */
  domain: string;
  path: string;
  /** In seconds, or -1 for as long as the test lasts. */
  expires: number;
  secure: boolean;
  httpOnly: boolean;
  sameSite?: "Strict" | "Lax" | "None";
}

const LONG_AGO = 1;

function parse(line: string, { hostname: host, pathname }: URL): Cookie[] {
  const [[name, value], ...rest] = line.split(";").map((part) => part.split(/=(.*)/s).map((side) => side.trim()));
  const given = new Map(rest.map(([key, text = ""]) => [key.toLowerCase(), text]));
  const domain = given.get("domain")?.toLowerCase().replace(/^\./, "");
  const hostOnly = !domain || (domain === host && /^([^.]*|[\d.]+)$/.test(host));
  if (!name || value === undefined || !(hostOnly || (domain.includes(".") && `.${host}`.endsWith(`.${domain}`)))) return [];
  const [path = "", age = ""] = [given.get("path"), given.get("max-age")];
  const end = /^-?\d+$/.test(age) ? Date.now() + Math.min(Number(age), 2 ** 31) * 1000 : Date.parse(given.get("expires") ?? "");
  return [
    {
      name,
      value,
      domain: hostOnly ? host : `.${domain}`,
      path: path.startsWith("/") ? path : pathname.replace(/\/[^/]*$/, "") || "/",
      expires: Number.isNaN(end) ? -1 : end <= Date.now() ? LONG_AGO : end / 1000,
      secure: given.has("secure"),
      httpOnly: given.has("httponly"),
      sameSite: (["Strict", "Lax", "None"] as const).find((site) => site.toLowerCase() === given.get("samesite")?.toLowerCase()),
    },
  ];
}

function applies({ domain, path, secure, expires }: Cookie, { hostname: host, pathname, protocol }: URL): boolean {
  return (
    (domain.startsWith(".") ? `.${host}`.endsWith(domain) : host === domain) &&
    (pathname === path || pathname.startsWith(path.replace(/\/?$/, "/"))) &&
    (!secure || protocol === "https:" || /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(host)) &&
    (expires < 0 || Date.now() < expires * 1000)
  );
}

export class Jar {
  private readonly own = new Map<string, Cookie>();
  private browser?: BrowserContext;

  /** Moves the cookies into a browser, whose own they are from now on. */
  async shareWith(browser: BrowserContext): Promise<void> {
    this.browser = browser;
    await browser.addCookies([...this.own.values()]);
  }

  /** The name=value pairs that a request should have. */
  async pairsFor(url: URL): Promise<string[]> {
    const all = (await this.browser?.cookies()) ?? [...this.own.values()];
    const fitting = all.filter((cookie) => applies(cookie, url)).sort((a, b) => b.path.length - a.path.length);
    return fitting.map(({ name, value }) => `${name}=${value}`);
  }

  /** Keeps the cookies of a response. */
  async receive(url: URL, lines: string[]): Promise<void> {
    for (const cookie of lines.flatMap((line) => parse(line, url))) {
      if (this.browser) await this.browser.addCookies([cookie]);
      else this.own.set([cookie.name, cookie.domain, cookie.path].join(";"), cookie);
    }
  }

  async clear(): Promise<void> {
    this.own.clear();
    await this.browser?.clearCookies();
  }
}
