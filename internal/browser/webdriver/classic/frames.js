/**
 * Lists the frame elements of the document and of its open shadow roots.
 * @returns {Element[]}
 */
() => {
  const roots = [document];
  const frames = [];
  for (const root of roots) {
    for (const el of root.querySelectorAll('*')) {
      if (el.shadowRoot) roots.push(el.shadowRoot);
      if (el.localName === 'iframe' || el.localName === 'frame') frames.push(el);
    }
  }
  return frames;
}
