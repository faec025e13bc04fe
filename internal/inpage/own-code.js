(async source => {
  // A file may be an expression, a function, or statements that use "return" or "await".
  const Body = (async () => {}).constructor;
  const parses = (Sort, text) => { try { return !!Sort(text); } catch { return false; } };
  try {
    // A static block may not contain a top-level "return". So parsing the source inside one tells a function's body
    // from a plain script, without running it.
    const plain = parses(Function, source) && (!/\breturn\b/.test(source) || parses(Function, `(class { static { ${source}\n} })`));
    const result = await (plain ? (0, eval)(`{${source}\n}`) : Body(source)());
    const value = typeof result === 'function' ? await result() : result;
    try {
      return JSON.stringify({ value });
    } catch {
      return JSON.stringify({ value: typeof value === 'bigint' ? String(value) : null });
    }
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
})
