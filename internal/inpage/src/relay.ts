// Lets a script that was written for WebDriver run through Playwright's evaluateAll, which
// passes only plain data. Elements go out and come back as WebDriver's references.

/** The proxy declares this, and calls it after the bundle has run. */
declare let darnRelay: typeof relay;

const KEY = 'element-6066-11e4-a52e-4f735466cecf';
const HELD = Symbol.for('darn.held');

interface Held {
  ids: WeakMap<Element, string>;
  elements: Map<string, WeakRef<Element>>;
}

function held(): Held {
  if (!(HELD in document)) Object.defineProperty(document, HELD, { value: { ids: new WeakMap(), elements: new Map() } });
  return Reflect.get(document, HELD) as Held;
}

function referenceTo(el: Element): object {
  const { ids, elements } = held();
  const id = ids.get(el) ?? `${performance.timeOrigin}-${elements.size}`;
  ids.set(el, id);
  elements.set(id, new WeakRef(el));
  return { [KEY]: id };
}

/** An empty id means no element in particular. The root element stands in for it, since nothing ever matches that. */
function elementOf(id: string): Element {
  const el = id ? held().elements.get(id)?.deref() : document.documentElement;
  if (!el) throw new Error('darn: the element has gone');
  return el;
}

function around(elements: Element[]): Element | null {
  let holder: Element | null = elements[0] ?? null;
  while (holder && !elements.every(el => holder?.contains(el))) holder = holder.parentElement;
  return holder;
}

/** Calls a script with the arguments that some JSON lists. Its `this` tells of the elements that Playwright found. */
function relay(elements: Element[], json: string, script: (...args: unknown[]) => unknown): string {
  const args = JSON.parse(json, (_, value: Record<string, string> | null) => (typeof value?.[KEY] === 'string' ? elementOf(value[KEY]) : value)) as unknown[];
  const result = script.apply({ elements, around: around(elements) }, args);
  return JSON.stringify(result ?? null, (_, value: unknown) => (value instanceof Element ? referenceTo(value) : value));
}

darnRelay = relay;
