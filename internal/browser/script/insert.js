/**
 * Inserts text at the caret, in a trusted input event.
 * @param {string} text
 * @returns {'done' | 'refused' | 'elsewhere'} The last if the focus is not in this document itself.
 */
text => {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  if (!document.hasFocus() || active?.matches('iframe, frame')) return 'elsewhere';
  return document.execCommand('insertText', false, text) ? 'done' : 'refused';
}
