/**
 * Runs the page script with the browser's own timer and listener functions, so that
 * where it shares the page's world, the probe does not take its work for the page's.
 * @param {(timer: typeof setTimeout, listen: typeof addEventListener) => void} script
 */
script => {
  const key = Symbol.for('darn');
  if (globalThis[key]?.document === document) return;
  const state = (globalThis[key] = { document, leaving: false });
  const listen = window.addEventListener.bind(window);
  // A frame's first real document can inherit the window of its blank one.
  delete globalThis.darn;
  script(window.setTimeout.bind(window), listen);
  listen('beforeunload', () => { state.leaving = true; });
}
