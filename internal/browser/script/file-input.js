/**
 * Returns the input of a reference, or null if it does not take that many files.
 * @param {number} ref
 * @param {number} count
 * @returns {HTMLInputElement | null}
 */
(ref, count) => {
  const input = globalThis.darn.element(ref);
  return count > 1 && !input.multiple ? null : input;
}
