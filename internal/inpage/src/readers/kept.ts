// Reading what the browser keeps: cookies, storage and the clipboard.

import { decoded } from '../compare/address';
import { textMatches } from '../compare/text';
import { storageOf } from '../world';
import type { Asked, Reader, Seen } from './reader';

const CREDENTIAL = /sess|sid$|token|auth|secret|pass|jwt|csrf|xsrf|key/i;

/** An absence ignores letter case, so that it is harder to pass. */
const isNamed = ({ check, question }: Asked, name: string): boolean =>
  name === question.key || (!!check.not && check.op === 'exists' && name.toLowerCase() === question.key?.toLowerCase());

function among(all: { name: string; value: string; hidden?: boolean }[], what: string, asked: Asked): Seen {
  const { check, expected, question } = asked;
  const named = all.filter(({ name }) => isNamed(asked, name));
  const said = `${what} "${question.key}"`;
  if (!named.length) {
    // A value that is not there is not "different": the name may be wrong.
    const observed = all.length ? `only ${all.slice(0, 12).map(({ name }) => name).join(', ')}` : 'none at all';
    return { matches: check.op !== 'exists' && !!check.not, observed, fault: `${said} is not set`, searched: true };
  }
  if (check.op === 'exists') return { matches: true, observed: 'it is set', fault: `${said} is still there`, searched: true };
  // Apps often percent-encode a cookie's value.
  const found = named.find(({ value }) => question.ask === 'check' && textMatches(check, expected, value, decoded(value)));
  const { value, hidden } = found ?? named[0];
  return { matches: !!found, observed: value, value, secret: hidden || CREDENTIAL.test(question.key ?? ''), fault: `${said} is not as expected`, searched: true };
}

export const cookie: Reader = { page: asked => among(asked.question.world.cookies ?? [], 'the cookie', asked), pageless: true };

export const storage: Reader = {
  page(asked) {
    const store = storageOf(asked.check.of);
    const names = Array.from({ length: store.length }, (_, i) => store.key(i) ?? '');
    return among(names.map(name => ({ name, value: store.getItem(name) ?? '' })), asked.check.of.replace('_', ' '), asked);
  },
};

export const clipboard: Reader = {
  page({ check, expected, question }) {
    const text = question.world.clipboard ?? '';
    return { matches: question.ask === 'check' && textMatches(check, expected, text), observed: text || 'nothing has been copied', value: text, searched: true };
  },
  pageless: true,
};
