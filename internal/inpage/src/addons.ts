// Libraries that few checks need. Each is a script of its own, which the adapter runs in a frame when a look says that it "needs" it.

export type AddOnName = 'axe' | 'pictures' | 'snapshot';

const loaded = new Map<AddOnName, unknown>();

/** The last thing that an add-on's script does. */
export function addOn(name: AddOnName, library: unknown): void {
  loaded.set(name, library);
}

export const hasAddOn = (name: AddOnName): boolean => loaded.has(name);

export function addOnOf<T>(name: AddOnName): T {
  // The document has been replaced since the add-on was loaded. This error makes the caller look again.
  if (!loaded.has(name)) throw new Error('darn: detached');
  return loaded.get(name) as T;
}

/** Runs an add-on's script, for an adapter that can only make calls. */
export function load(source: string): void {
  new Function('darn', source)({ addOn });
}
