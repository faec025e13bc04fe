// Tells when the page has finished reacting.

const QUIET_MS = 80;
// Clocks and carousels never stop, so changes alone hold a wait up only this long.
const RESTLESS_MS = 1500;
const SHORT_TIMER_MS = 1000;

const now = performance.now.bind(performance);
/** @type {Set<{started: number}>} */
const requests = new Set();
/** @type {Set<number>} */
const timers = new Set();
/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();
let lastChange = now();
let lastInput = 0;
let insideTimer = false;

page.touch = () => {
  lastChange = now();
};

/** Counts a request as pending, and returns the function that ends it. */
function track() {
  const request = { started: now() };
  requests.add(request);
  return () => requests.delete(request) && page.touch();
}

const observer = new MutationObserver((changes) => {
  page.touch();
  if (document.readyState === "loading") return;
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof HTMLScriptElement && node.src && !node.noModule) {
      const done = track();
      node.addEventListener("load", done);
      node.addEventListener("error", done);
    }
  }
});
const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
observer.observe(document, EVERYTHING);

for (const type of ["click", "keydown", "input", "submit", "scroll", "load", "beforeunload"]) {
  addEventListener(type, page.touch, { capture: true, passive: true });
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, (event) => (lastInput = event.timeStamp), { capture: true, passive: true });
}

/** Routes calls of a built-in function through `around(call, args, self)`. */
function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => around(() => Reflect.apply(original, self, args), args, self),
  });
}

wrap(window, "fetch", (call) => call().finally(track()));

wrap(XMLHttpRequest.prototype, "send", (call, _, request) => {
  request.addEventListener("loadend", track());
  return call();
});

// A timer that another timer set is a loop, which nobody should wait for.
wrap(window, "setTimeout", (call, args) => {
  const [callback, delay = 0] = args;
  if (typeof callback !== "function") return call();
  args[0] = function (...values) {
    if (timers.delete(id)) page.touch();
    insideTimer = true;
    try {
      return callback.apply(this, values);
    } finally {
      insideTimer = false;
    }
  };
  const id = call();
  if (!insideTimer && delay <= SHORT_TIMER_MS) timers.add(id);
  return id;
});

wrap(window, "clearTimeout", (call, [id]) => {
  timers.delete(id);
  return call();
});

wrap(Element.prototype, "attachShadow", (call, _, host) => {
  const root = call();
  shadowRoots.set(host, root);
  observer.observe(root, EVERYTHING);
  return root;
});

/** Says what the page is still doing, or "" if nothing. */
page.busy = (waited, patience) => {
  if (document.readyState === "loading") return "the page is still loading";
  if (waited > patience) return "";
  if (document.readyState !== "complete") return "the page is still loading";
  if ([...requests].some(({ started }) => now() - started < patience)) return "a request is pending";
  const moving = (animation) =>
    animation.playState === "running" && animation.effect?.getComputedTiming().endTime <= SHORT_TIMER_MS;
  const restless = timers.size || now() - lastChange < QUIET_MS || document.getAnimations().some(moving);
  return restless && waited < RESTLESS_MS ? "the page is still changing" : "";
};

page.status = () => performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0;

/** Says why the document is no real answer from the app, or "" if it is one. */
page.failure = () => {
  if (location.protocol === "chrome-error:") return "the browser could not load the page";
  if (location.href === "about:blank" && !document.body?.hasChildNodes()) return "the tab is blank";
  const answers = performance
    .getEntriesByType("resource")
    .filter(({ name, startTime }) => startTime >= lastInput && name.startsWith(location.origin + "/"))
    .filter(({ initiatorType }) => initiatorType === "fetch" || initiatorType === "xmlhttprequest");
  const status = Math.max(page.status(), ...answers.map((answer) => answer.responseStatus ?? 0));
  return status >= 500 ? `the server answered with status ${status}` : "";
};
