// In an export the engine shares the page's world, where the probe notes who listens to clicks and keys.
// The engine's own listeners must not pass for the app's, so this loads before the probe does.

const add = EventTarget.prototype.addEventListener;

/** Listens at the window, ahead of the page and unseen by the probe. */
export function overhear(type: string, listener: (event: Event) => void): void {
  add.call(window, type, listener, true);
}
