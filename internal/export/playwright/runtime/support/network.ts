// What becomes of the page's requests: mocks, delays and blocks.

import { unescape as unescapePath } from "node:querystring";
import { setTimeout as after } from "node:timers/promises";

import type { Route } from "@playwright/test";

export interface Fate {
  reply?: { status: number; body: string | Buffer; contentType: string };
  seconds?: number;
  fails?: boolean;
}

interface Rule extends Fate {
  method: string;
  address: string;
  used?: boolean;
  ended?: boolean;
}

const MOST_REMEMBERED = 500;

/** Splits "GET /api/orders" into method and address. With no method, a rule applies to every method. */
function split(requests: string): { method: string; address: string } {
  const [, method = "", address] = /^(?:([A-Z]+) )?(.*)$/s.exec(requests)!;
  return { method, address };
}

/** A path fits on any host. An address with no scheme and no leading slash is the end of a path, or a host. */
function fits(pattern: string, address: string): boolean {
  const [place, query = ""] = pattern.split(/\?(.*)/s);
  let glob = place
    .replace(/\/$/, "")
    .replace(/[^\w*]/g, "\\$&")
    .replaceAll("*", ".*");
  if (place.startsWith("/")) glob = `\\w+://[^/]*${glob}`;
  else if (!place.includes("://"))
    glob = `.*[./]${glob}|\\w+://([^/]*\\.)?${glob.replaceAll(".*", "[^/]*")}(:\\d+)?(/.*)?`;
  else if (!place.split("://")[1].includes("/")) glob += "(/.*)?";
  const sent = new URL(address).searchParams;
  const hasQuery = [...new URLSearchParams(query)].every(([name, value]) =>
    value === "*" ? sent.has(name) : sent.getAll(name).includes(value),
  );
  const [written] = address.split("?");
  return hasQuery && [written, unescapePath(written)].some((form) => new RegExp(`^(${glob})/?$`).test(form));
}

export class Network {
  private readonly rules: Rule[] = [];
  private readonly decided: { method: string; url: string; at: number; staged: boolean }[] = [];

  add(requests: string, fate: Fate): void {
    this.rules.unshift({ ...split(requests), ...fate });
  }

  /** Ends the rules for some requests, or all of them, and says whether there were any. */
  end(requests = ""): boolean {
    const { method, address } = split(requests);
    const open = this.rules.filter(
      (rule) =>
        !rule.ended && (!address || rule.address === address) && (!method || !rule.method || rule.method === method),
    );
    for (const rule of open) rule.ended = true;
    return open.length > 0;
  }

  async decide(route: Route, offline: boolean): Promise<void> {
    const [method, url] = [route.request().method(), route.request().url()];
    const fitting = offline
      ? []
      : this.rules.filter((rule) => !rule.ended && (!rule.method || rule.method === method) && fits(rule.address, url));
    const [delay, answer] = [fitting.find((rule) => rule.seconds), fitting.find((rule) => !rule.seconds)];
    for (const rule of [delay, answer]) if (rule) rule.used = true;
    if (this.decided.push({ method, url, at: Date.now(), staged: offline || !!answer }) > MOST_REMEMBERED)
      this.decided.shift();
    if (delay?.seconds) await after(delay.seconds * 1000);
    if (offline || answer?.fails) return route.abort(offline ? "internetdisconnected" : "failed");
    return answer?.reply ? route.fulfill(answer.reply) : route.fallback();
  }

  /** The requests to the addresses that were ever mocked, so that the engine can tell the test's failures from the app's. */
  get mocked(): { method: string; url: string; at: number; staged: boolean }[] {
    const urls = new Set(this.decided.filter(({ staged }) => staged).map(({ url }) => url));
    return this.decided.filter(({ url }) => urls.has(url));
  }

  /** A mock or delay that no request has met. */
  get unused(): string | undefined {
    const rule = this.rules.find(({ used, fails }) => !used && !fails);
    return rule && `${rule.method} ${rule.address}`.trim();
  }
}
