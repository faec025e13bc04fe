// The small script that the WebDriver proxy sends with every find. It finds the element and
// says enough about it, in the same round trip, for the proxy to know whether it has met it before.

import { type Context, type Selector, select } from './selectors';

/** The proxy declares this, and calls it after the bundle has run. */
declare let darnGlance: typeof glance;

const CONTROL = 'a, button, input, select, textarea, summary, [role=button], [role=link], [role=tab], [role=menuitem], [role=checkbox]';

/** A signature of an element that is the same from run to run. Digits are left out, since they often change. */
function signOf(el: Element): string {
  const parts = ['id', 'name', 'type', 'role', 'aria-label', 'placeholder'].map(name => el.getAttribute(name));
  for (let at: Element | null = el; at; at = at.parentElement) parts.push(at.localName);
  if (el.matches('input, select, textarea')) {
    const field = el as HTMLInputElement;
    parts.push(field.labels?.[0]?.textContent ?? '', /^(submit|button|reset|radio)$/.test(field.type) ? field.value : '');
  } else parts.push(el.matches(CONTROL) ? el.textContent : (el.classList[0] ?? ''));
  return parts.join('|').replace(/[\d\s]+/g, '').slice(0, 600);
}

function isShown(el: Element): boolean {
  if (el.matches('input[type=file], input[type=checkbox], input[type=radio]')) return true;
  return el.getClientRects().length > 0 && getComputedStyle(el).visibility === 'visible';
}

/** Looks at the given element, or else at the first that the selector finds, if there is one. */
function glance(context: Context | null, selectors: Selector[], given: Element | null): unknown {
  const el = given ?? (selectors.length > 0 ? (select(context ?? document, selectors[0], true)[0] ?? null) : null);
  return {
    url: location.href.slice(0, 2000), title: document.title, framed: window !== window.top,
    document: String(performance.timeOrigin),
    element: el, sign: el ? signOf(el) : '', shown: !!el && isShown(el), password: !!el?.matches('input[type=password]'),
  };
}

darnGlance = glance;
