/**
 * Tells the page script of each closed shadow root as it is attached. It works only
 * in the page's own world, before the page's scripts have run.
 */
() => {
  const { reveal } = globalThis.darn;
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, options) {
      const root = Reflect.apply(attach, host, options);
      if (root.mode === 'closed') reveal(root);
      return root;
    },
  });
}
