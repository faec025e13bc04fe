// Comparing addresses.

import { matchesPattern } from './pattern';

/** Undoes percent-encoding. A text that is not validly encoded stays as it is. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const unslashed = (address: string): string => address.replace(/\/$/, '');

/**
 * Blanks a parameter that holds another address, so that /login?next=/dashboard does not count as containing
 * "/dashboard". It is kept if the expected text has a parameter of its own.
 */
function withoutDetours(address: string, wanted: string): string {
  if (wanted.includes('=')) return address;
  return address.replace(/([?&][^=&#]*=)(\/|%2F|https?(:|%3A))[^&#]*/gi, '$1');
}

/** Whether the text at an index ends in the middle of a number, as /order/1 does in /order/12. */
const splitsNumber = (text: string, at: number): boolean => /^\d\d$/.test(text.slice(Math.max(at - 1, 0), at + 1));

function holdsPart(address: string, wanted: string): boolean {
  for (let at = address.indexOf(wanted); at >= 0; at = address.indexOf(wanted, at + 1)) {
    if (wanted === '' || (!splitsNumber(address, at) && !splitsNumber(address, at + wanted.length))) return true;
  }
  return false;
}

/** A path is compared with as much of the address as it spells out. */
function samePlace(got: URL, wanted: URL, op: string): boolean {
  if (got.origin !== wanted.origin) return false;
  if (op === 'starts_with') {
    const [whole, start] = [got, wanted].map(url => decoded(url.pathname + url.search + url.hash));
    return whole.startsWith(start) && !splitsNumber(whole, start.length);
  }
  const query = (url: URL): string => [...url.searchParams].map(pair => JSON.stringify(pair)).sort().join();
  return unslashed(decoded(got.pathname)) === unslashed(decoded(wanted.pathname))
    && (!wanted.search || query(wanted) === query(got)) && (!wanted.hash || decoded(wanted.hash) === decoded(got.hash));
}

export function addressMatches(op: string, address: string, wanted: string, anyCase: boolean): boolean {
  if (op === 'matches') return matchesPattern(wanted, address, anyCase);
  if (anyCase) return addressMatches(op, address.toLowerCase(), wanted.toLowerCase(), false);
  const own = withoutDetours(address, wanted);
  const forms = [own, decoded(own), decoded(own).replaceAll('+', ' ')];
  if (op === 'includes') return address.includes(wanted);
  if (op === 'contains') return forms.some(form => holdsPart(form, wanted));
  if (op === 'ends_with') {
    const end = unslashed(wanted);
    return forms.some(form => unslashed(form).endsWith(end) && !splitsNumber(unslashed(form), unslashed(form).length - end.length)) && (wanted !== '/' || own.endsWith('/'));
  }
  const root = new URL(address).origin + '/';
  return address === wanted || (URL.canParse(wanted, root) && samePlace(new URL(address), new URL(wanted, root), op));
}
