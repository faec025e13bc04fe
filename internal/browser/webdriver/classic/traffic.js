/**
 * Reports the document's requests, which it starts to watch on its first call.
 * Times are ages in milliseconds, since the browser's clock may not be ours.
 * @returns {{pending: Sent[], failed: Sent[], quiet: number, status: number, errorPage: boolean}}
 * @typedef {{method: string, url: string, age: number, status: number, error: string}} Sent
 */
() => {
  /** Requests sent before the watch began cannot be seen, so a young document is not quiet. */
  const UNSEEN_MS = 2000;
  const key = Symbol.for('darn.traffic');
  if (!window[key]) {
    const log = (window[key] = { pending: new Set(), failed: [], last: UNSEEN_MS });
    const touch = () => { log.last = Math.max(log.last, performance.now()); };
    const begin = (method, url) => {
      const sent = { method: String(method).toUpperCase(), url: new URL(url, document.baseURI).href, at: performance.now(), status: 0, error: '' };
      log.pending.add(sent);
      touch();
      return (status, error) => {
        log.pending.delete(sent);
        touch();
        if (status >= 400 || error) log.failed = [...log.failed.slice(-19), { ...sent, status, error }];
      };
    };
    window.fetch = new Proxy(window.fetch, {
      apply(real, self, args) {
        const reply = Reflect.apply(real, self, args);
        const end = begin(args[1]?.method ?? args[0]?.method ?? 'GET', args[0]?.url ?? args[0]);
        reply.then(response => end(response.status, ''), error => end(0, error.name === 'AbortError' ? '' : String(error)));
        return reply;
      },
    });
    const opened = new WeakMap();
    const xhr = XMLHttpRequest.prototype;
    xhr.open = new Proxy(xhr.open, {
      apply(real, self, args) {
        opened.set(self, args);
        return Reflect.apply(real, self, args);
      },
    });
    xhr.send = new Proxy(xhr.send, {
      apply(real, self, args) {
        if (opened.has(self)) {
          const end = begin(...opened.get(self));
          self.addEventListener('loadend', () => end(self.status, ''), { once: true });
        }
        return Reflect.apply(real, self, args);
      },
    });
  }
  const { pending, failed, last } = window[key];
  const now = performance.now();
  const aged = sent => ({ ...sent, age: now - sent.at });
  return {
    pending: [...pending].map(aged),
    failed: failed.map(aged),
    quiet: now - last,
    status: performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0,
    errorPage: /^(chrome-error:|about:(net|cert)error|safari-resource:)/.test(document.documentURI) || location.protocol === 'chrome-error:',
  };
}
