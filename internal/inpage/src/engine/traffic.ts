// Telling the requests that a page's content depends on from its streams, polls and trackers.

import type { Memory, Request, Traffic, World } from '../protocol';
import { realNow } from '../world';

/** A response that has begun and not ended after this long is a stream. */
const STREAM_MS = 1500;
/** A request that comes this often with no action between is polling. */
const POLL_REPEATS = 3;
/** Two sightings of a request whose starts differ by less are the same one. */
const SAME_START_MS = 150;

export const NO_TRAFFIC: Traffic = { status: 0, pending: [], failed: [], idle_ms: Infinity, console: [] };

/** In an export, the watcher in the page stands in for the browser's own account. */
let watcher: (() => Traffic) | undefined;

export function watchTrafficWith(report: () => Traffic): void {
  watcher = report;
}

/** Two clocks of one machine may differ by this much. */
const SKEW_MS = 20;

/**
 * Whether an export's own mock made a request fail. The same address may also have gone to the real server, so this
 * goes by the first entry in World.mocked from the time that the request began.
 */
function isMocked({ method, url, age_ms }: Request, { mocked = [] }: World): boolean {
  const began = realNow() - age_ms - SKEW_MS;
  return !!mocked.find(other => other.method === method && other.url === url.split('#')[0] && other.at >= began)?.staged;
}

export function ownTraffic(world: World): Traffic | undefined {
  const traffic = watcher?.();
  return traffic && { ...traffic, failed: traffic.failed.filter(request => !isMocked(request, world)) };
}

/** The traffic of a tab, from that of its frames. The top frame comes first. */
export function merged(all: Traffic[]): Traffic {
  return {
    ...(all[0] ?? NO_TRAFFIC),
    pending: all.flatMap(traffic => traffic.pending), failed: all.flatMap(traffic => traffic.failed),
    console: all.flatMap(traffic => traffic.console), idle_ms: Math.min(...all.map(traffic => traffic.idle_ms)),
  };
}

/**
 * Whether a request began with the last action or after it. An export's since_action_ms is too small by the time that
 * its call into the page takes, so there the time in memory.before counts too.
 */
export function followsAction({ age_ms }: Request, { since_action_ms, traffic, memory }: World): boolean {
  return age_ms <= since_action_ms || (!traffic && age_ms <= realNow() - (memory?.before?.at ?? Infinity));
}

export const changesData = (request: Request): boolean => request.kind === 'data' && !/^(GET|HEAD|OPTIONS)$/.test(request.method);
export const pathOf = (request: Request): string => (URL.canParse(request.url) ? new URL(request.url).pathname : request.url);

/** Whether a request goes to the app's own site, such as api.shop.test from www.shop.test. */
export function isToApp({ url }: Request): boolean {
  const site = (host: string): string => (/^[\d.]+$/.test(host) ? host : host.split('.').slice(-2).join('.'));
  return URL.canParse(url) && site(new URL(url).hostname) === site(location.hostname);
}

const addressOf = (request: Request): string => `${request.method} ${request.url.split('?')[0]}`;

/** Notes that the page keeps a request open by itself, so that later ones like it are not waited for. */
export function markBackground(request: Request, memory: Memory): void {
  memory.background = [...new Set([...(memory.background ?? []), addressOf(request)])];
}

function isPolling(request: Request, memory: Memory): boolean {
  const key = request.method + request.url.replace(/\d{6,}|0\.\d+/g, '');
  const starts = ((memory.repeats ??= {})[key] ??= []);
  const start = realNow() - request.age_ms;
  if (starts.length < POLL_REPEATS && starts.every(other => Math.abs(start - other) > SAME_START_MS)) starts.push(start);
  return starts.length >= POLL_REPEATS;
}

/** The pending requests that the page's content depends on. A GET that outlasts longest_ms is a long poll. */
export function awaited({ pending }: Traffic, memory: Memory, longest_ms: number): Request[] {
  return pending.filter(request => {
    if (request.kind !== 'data') return request.kind !== 'other';
    const heldOpen = request.method === 'GET' ? request.age_ms > longest_ms : /poll/i.test(pathOf(request)) && request.age_ms > STREAM_MS;
    if (heldOpen) markBackground(request, memory);
    const streams = request.status !== 0 && request.age_ms > STREAM_MS;
    return !isPolling(request, memory) && !streams && !memory.background?.includes(addressOf(request));
  });
}
