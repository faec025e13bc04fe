// Looking classes up in the page's style sheets. If a class matches no element but still has a rule, it is a state that
// is off, and has not been renamed.

import type { Context } from './selectors';

function selectorsIn(rules: CSSRuleList): string[] {
  return [...rules].flatMap(rule => [
    rule instanceof CSSStyleRule ? rule.selectorText : '',
    ...(rule instanceof CSSImportRule ? selectorsOf(rule.styleSheet) : 'cssRules' in rule ? selectorsIn(rule.cssRules as CSSRuleList) : []),
  ]);
}

function selectorsOf(sheet: CSSStyleSheet | null): string[] {
  try {
    return sheet ? selectorsIn(sheet.cssRules) : [];
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/** Those of some classes that the page still has a style for. */
export function styled(_: Context, classes: string[]): string[] {
  const known = new Set([...document.styleSheets].flatMap(selectorsOf).flatMap(selector => selector.match(/\.[\w-]+/g) ?? []));
  return classes.filter(name => known.has('.' + name));
}

/** Whether a class has a rule of its own. */
export function styledAlone(_: Context, name: string): boolean {
  return [...document.styleSheets].flatMap(selectorsOf).some(selector => selector.split(/,\s*/).includes('.' + name));
}
