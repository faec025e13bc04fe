// The parts of a form that "Log in with username … and password …" would use.

import { formOf } from '../context';
import { attr } from '../dom';
import { nameOf } from '../names';
import { isLoginForm, sameErrand } from '../purpose';
import { headingLevel } from '../roles';
import { search } from '../search';
import { shortText } from '../text';
import { drawn } from '../visible';

function only(kind: string): Element | null {
  const hits = search({ target: { kind }, use: kind === 'submit' ? 'click' : 'type' });
  return hits.length === 1 ? hits[0].el : null;
}

export const loginField = (el: Element): 'username' | 'password' | undefined => (['username', 'password'] as const).find(kind => only(kind) === el);

/** Whether a click on an element, or Enter in it, logs in. A short form for signing up has the same fields. */
export function logsIn(el: Element): boolean {
  const password = only('password');
  const button = password && only('submit');
  if (!password || !button || ![button, password, only('username')].includes(el) || !isLoginForm(formOf(password) ?? document.body)) return false;
  const titles = [nameOf(button), ...drawn().filter(headingLevel).slice(0, 5).map(shortText)];
  return attr(password, 'autocomplete') === 'current-password' || titles.some(title => sameErrand(title, 'log in'));
}
