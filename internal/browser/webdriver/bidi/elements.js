/**
 * Lists the elements under some roots, or the document, that could hold a closed shadow root.
 * @param {...ShadowRoot} roots
 * @returns {Element[]}
 */
(...roots) => {
  const hosts = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
  const found = [];
  for (const root of roots) globalThis.darn.reveal(root);
  if (!roots.length) roots.push(document);
  for (const root of roots) {
    for (const el of root.querySelectorAll('*')) {
      if (el.shadowRoot) roots.push(el.shadowRoot);
      else if (hosts.test(el.localName)) found.push(el);
    }
  }
  return found;
}
