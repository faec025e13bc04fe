// Regular expressions. Steps write them as Go does, which differs from JavaScript in a few places.

const CLASSES: Record<string, string> = {
  alpha: 'A-Za-z', digit: '0-9', alnum: 'A-Za-z0-9', upper: 'A-Z', lower: 'a-z', space: '\\s', blank: ' \\t',
  word: '\\w', xdigit: '0-9A-Fa-f', punct: '!-\\/:-@\\[-`\\{-~',
};

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

function translate(token: string, unicode: boolean): string {
  if (token.startsWith('\\Q')) return literal(token.slice(2).replace(/\\E$/, ''));
  if (token.startsWith('[:')) return CLASSES[token.slice(2, -2)] ?? token;
  if (/^\\[pP]/.test(token)) {
    const name = token.slice(2).replace(/[{}]/g, '');
    return `${token.slice(0, 2)}{${name.length > 2 ? 'sc=' : ''}${name}}`;
  }
  // With the "u" flag, a backslash may stand only before what needs one.
  const needless = unicode && /^\\[^\w\\^$.*+?()[\]{}|/]$/.test(token);
  return needless ? `\\u{${token.codePointAt(1)?.toString(16)}}` : ({ '\\A': '^', '\\z': '$', '(?P<': '(?<' }[token] ?? token);
}

export function matchesPattern(pattern: string, text: string, anyCase: boolean): boolean {
  const [start, given] = /^\(\?([ims]+)\)/.exec(pattern) ?? ['', ''];
  const unicode = /\\[pP]/.test(pattern);
  const source = pattern.slice(start.length).replace(/\\Q.*?(\\E|$)|\\[pP](\{\w+\}|\w)|\\.|\[:\w+:\]|\(\?P</gs, token => translate(token, unicode));
  try {
    return new RegExp(source, [...new Set(given + (unicode ? 'u' : '') + (anyCase ? 'i' : ''))].join('')).test(text);
  } catch {
    throw new Error(`darn: invalid regular expression ${pattern}`);
  }
}
