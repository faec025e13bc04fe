// The composed tree: the page as it is drawn, through slots and shadow roots.

const closedRoots = new WeakMap<Element, ShadowRoot>();
const caches: Map<unknown, unknown>[] = [];

/** Caches a function's results until forget() is called, as it is for each call from Go. */
export function memo<K, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  caches.push(cache);
  return key => {
    let value = cache.get(key);
    if (value === undefined) cache.set(key, (value = compute(key)));
    return value;
  };
}

export function once<V>(compute: () => V): () => V {
  const cached = memo<0, V>(compute);
  return () => cached(0);
}

export function forget(): void {
  for (const cache of caches) if (cache.size) cache.clear();
}

/** Registers a closed shadow root, which only the browser's driver can get hold of, so that searches enter it. */
export function reveal(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(el: Element): ShadowRoot | null {
  return el.shadowRoot ?? closedRoots.get(el) ?? null;
}

/**
 * Whether the page has no shadow roots. If so, querySelectorAll gives every element in page order, which is faster than
 * walking the tree.
 */
export const isFlat = once((): boolean => !Array.prototype.some.call(document.getElementsByTagName('*'), shadowOf));

export function rootOf(node: Node): Document | ShadowRoot {
  return node.getRootNode() as Document | ShadowRoot;
}

export function parentOf(node: Element): Element | null {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

let abridged: Map<Element, Node[]> | undefined;

export const isAbridged = (): boolean => abridged !== undefined;

/** Does some work as if these elements had only these children. Nothing that is read meanwhile is remembered afterwards. */
export function withChildren<T>(children: Map<Element, Node[]>, work: () => T): T {
  forget();
  abridged = children;
  try {
    return work();
  } finally {
    abridged = undefined;
    forget();
  }
}

export function childNodesOf(el: Element): Node[] {
  const kept = abridged?.get(el);
  if (kept) return kept;
  if (el instanceof HTMLSlotElement) {
    const assigned = el.assignedNodes();
    if (assigned.length) return assigned;
  }
  const nodes: Node[] = [];
  for (let node: Node | null = (shadowOf(el) ?? el).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** The element and then its ancestors. */
export function lineage(el: Element): Element[] {
  const chain: Element[] = [];
  for (let at: Element | null = el; at; at = parentOf(at)) chain.push(at);
  return chain;
}

export function closest(el: Element | null, test: string | ((el: Element) => boolean)): Element | null {
  for (let at = el; at; at = parentOf(at)) {
    if (typeof test === 'string' ? at.matches(test) : test(at)) return at;
  }
  return null;
}

export function contains(outer: Element, inner: Element): boolean {
  return closest(inner, at => at === outer) !== null;
}

export function commonAncestor(a: Element, b: Element): Element {
  const above = new Set(lineage(a));
  return closest(b, at => above.has(at)) ?? document.documentElement;
}

export function attr(el: Element, name: string): string {
  return el.getAttribute(name) ?? '';
}

export const styleOf = memo((el: Element) => getComputedStyle(el));
export const boxOf = memo((el: Element) => el.getBoundingClientRect());

export function focused(): Element | null {
  let el = document.activeElement;
  for (let inner; el && (inner = shadowOf(el)?.activeElement); ) el = inner;
  return el === document.body ? null : el;
}

export function elementAt(x: number, y: number): Element | null {
  let el = document.elementFromPoint(x, y);
  for (let inner; el && (inner = shadowOf(el)?.elementFromPoint(x, y)) && inner !== el && contains(el, inner); ) el = inner;
  return el;
}

const refs = new WeakMap<Element, number>();
const elements: WeakRef<Element>[] = [];
// Numbers differ between documents, so that a stale reference never names another element.
const firstRef = Math.floor(Math.random() * 1e6) * 1e6 + 1;

/** Gives an element its reference: the number by which Go and exported code refer to it. */
export function adopt(el: Element): number {
  let ref = refs.get(el);
  if (!ref) refs.set(el, (ref = firstRef + elements.push(new WeakRef(el)) - 1));
  return ref;
}

/** The element of a reference, if it is in this document. */
export function held(ref: number): Element | undefined {
  const el = elements[ref - firstRef]?.deref();
  return el?.isConnected ? el : undefined;
}

/** The element of a reference. Go looks again when this throws. */
export function element(ref: number): Element {
  const el = held(ref);
  if (!el) throw new Error('darn: detached');
  return el;
}
