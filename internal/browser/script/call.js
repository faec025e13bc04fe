/**
 * Calls the page script. The reply is a word for how it went, then JSON or a message.
 * @param {string} name
 * @param {string} argument
 * @returns {Promise<string>}
 */
async (name, argument) => {
  const state = globalThis[Symbol.for('darn')];
  if (state?.document !== document) return 'missing';
  try {
    const value = JSON.stringify((await globalThis.darn[name](JSON.parse(argument))) ?? null);
    const word = state.leaving ? 'leaving' : 'staying';
    state.leaving = false;
    return `${word} ${value}`;
  } catch (error) {
    return `threw ${error}`;
  }
}
