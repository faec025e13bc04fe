// In an export the engine runs in the page's own world, with no browser to tell it of requests
// and errors. So it watches for them itself, and notes closed shadow roots as they are made.

import { reveal } from './dom';
import { watchTrafficWith } from './engine/traffic';
import type { Request, Traffic } from './protocol';

interface Watched extends Omit<Request, 'age_ms'> {
  started: number;
}

const MOST_KEPT = 50;

const now = performance.now.bind(performance);
const pending = new Set<Watched>();
const failed: Watched[] = [];
const logged: string[] = [];
let lastTraffic = -Infinity;

function keep<T>(list: T[], entry: T): void {
  if (list.push(entry) > MOST_KEPT) list.shift();
}

/**
 * Counts a request as pending, and returns the function that ends it. Pass that the status, 0 for no answer, or nothing
 * if it was cancelled.
 */
function begin(kind: Request['kind'], method: string, url: string): (status?: number) => void {
  const request: Watched = { kind, method: method.toUpperCase(), url: URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url, started: now(), status: 0 };
  pending.add(request);
  lastTraffic = now();
  return status => {
    pending.delete(request);
    lastTraffic = now();
    if (status === 0 || (status ?? 0) >= 400) keep(failed, { ...request, status: status ?? 0 });
  };
}

/** Routes the calls of a built-in function through around. */
function wrap<Owner extends object, Self = Owner>(owner: Owner, name: keyof Owner, around: (call: () => never, args: never[], self: Self) => unknown): void {
  Reflect.set(owner, name, new Proxy(owner[name] as () => unknown, {
    apply: (real, self: Self, args: never[]) => around(() => Reflect.apply(real, self, args) as never, args, self),
  }));
}

function watchRequests(): void {
  wrap(window, 'fetch', (call, args) => {
    const [resource, init] = args as unknown as Parameters<typeof fetch>;
    const given = resource instanceof globalThis.Request ? resource : { method: 'GET', url: String(resource) };
    const end = begin('data', init?.method ?? given.method, given.url);
    return (call() as Promise<Response>).then(answer => {
      end(answer.status || undefined);
      return answer;
    }, (error: Error) => {
      end(error?.name === 'AbortError' ? undefined : 0);
      throw error;
    });
  });
  const opened = new WeakMap<XMLHttpRequest, string[]>();
  wrap(XMLHttpRequest.prototype, 'open', (call, args, request) => {
    opened.set(request, args.map(String));
    return call();
  });
  wrap(XMLHttpRequest.prototype, 'send', (call, _, request) => {
    const [method = 'GET', url = ''] = opened.get(request) ?? [];
    const end = begin('data', method, url);
    for (const type of ['load', 'error', 'timeout', 'abort']) request.addEventListener(type, () => end(type === 'abort' ? undefined : request.status), { once: true });
    return call();
  });
}

/** Scripts that are added after the page has been parsed. The load event waits for the others. */
function watchScripts(): void {
  new MutationObserver(changes => {
    for (const node of document.readyState === 'loading' ? [] : changes.flatMap(change => [...change.addedNodes])) {
      if (!(node instanceof HTMLScriptElement) || !node.src || node.noModule) continue;
      const end = begin('script', 'GET', node.src);
      for (const type of ['load', 'error']) node.addEventListener(type, () => end());
    }
  }).observe(document, { subtree: true, childList: true });
}

function watchErrors(): void {
  addEventListener('error', event => keep(logged, event.message));
  addEventListener('unhandledrejection', event => keep(logged, String(event.reason)));
  wrap(console, 'error', (call, args) => {
    keep(logged, args.map(part => (typeof part === 'object' && !(Object(part) instanceof Error) ? 'Object' : String(part))).join(' '));
    return call();
  });
}

function report(): Traffic {
  const aged = ({ started, ...request }: Watched): Request => ({ ...request, age_ms: now() - started });
  const files = (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
    .filter(entry => entry.responseStatus >= 400 && !/^(fetch|xmlhttprequest|beacon)$/.test(entry.initiatorType))
    .map((entry): Watched => ({ kind: 'other', method: 'GET', url: entry.name, started: entry.startTime, status: entry.responseStatus }));
  return {
    status: (performance.getEntriesByType('navigation')[0] as PerformanceResourceTiming | undefined)?.responseStatus ?? 0,
    load_error: /^(chrome-error:|about:neterror)/.test(document.documentURI) || location.protocol === 'chrome-error:' ? 'the browser shows its own error page' : '',
    pending: [...pending].map(aged), failed: [...failed, ...files].map(aged), idle_ms: Math.min(now() - lastTraffic, 1e9), console: logged,
  };
}

export function watchPage(): void {
  watchRequests();
  watchScripts();
  watchErrors();
  wrap(Element.prototype, 'attachShadow', call => {
    const root: ShadowRoot = call();
    reveal(root);
    return root;
  });
  watchTrafficWith(report);
}
