// Elements that a step names by what they are for.

import { formOf, landmarkOf } from './context';
import { attr, commonAncestor, contains, focused, lineage, rootOf } from './dom';
import { nameOf, namesOf } from './names';
import { codeNames, isField, isPressable, KINDS, roleOf } from './roles';
import { Fit, type Hit } from './types';
import { drawn, drawnIn, isSeen, orderOf } from './visible';
import { words } from './words';

const ACCOUNT = /user|e ?-?mail|log ?in|account|phone|identi|\bid\b/;
const SEARCH = /search|\bq\b|query|find|filter/;
const AGAIN = /confirm|repeat|again|retype|verify|\bnew\b/;
const SENDS = /^(log ?(in|on)|sign ?(in|on)|submit|continue|next|enter|go|send|save|ok)\b/;
const ELSEWHERE = /\bwith\b|forgot|reset|cancel|back|register|sign ?up|create|show|hide/;

/** Everything that an element is called, by people and by code. */
function called(el: Element): string {
  return [...namesOf(el).filter(name => name.weight > 3).map(name => name.text), ...codeNames(el).flat(), attr(el, 'autocomplete')].join(' ').toLowerCase();
}

export function isPassword(el: Element): boolean {
  return el instanceof HTMLInputElement && (el.type === 'password' || /-password$/.test(el.autocomplete));
}

/** An errand is a task that most apps have, such as logging in. Each pattern matches the usual names for one. */
const ERRANDS = [
  /^(log|sign) ?(in|on)$/, /^(log|sign) ?(out|off)$/, /^(sign ?up|register|registration|create (an |your )?account|join)$/,
  /^((my|your|shopping) )*(cart|basket|bag)$/, /^(forgot(ten)?|reset|recover) (your )?password$|^password (reset|recovery)$/, /^(settings|preferences)$/, /^(details?|show)$/,
];

/** Whether two names are for the same errand, as "login" and "Sign in" are. */
export function sameErrand(a: string, b: string): boolean {
  return ERRANDS.some(errand => [a, b].every(name => errand.test(words(name).join(' '))));
}

/** A form with one password field and at most two others to type in. More make it one for signing up or for settings. */
export function isLoginForm(el: Element): boolean {
  const own = drawnIn(el).filter(inner => isField(inner) && isSeen(inner) && roleOf(inner) !== 'searchbox');
  const secrets = own.filter(isPassword);
  return secrets.length === 1 && own.length <= 3 && attr(secrets[0], 'autocomplete') !== 'new-password';
}

const fields = (): Element[] => drawn().filter(el => isField(el) && isSeen(el));

function scored(all: Element[], score: (el: Element) => number): Hit[] {
  return all.map(el => ({ el, fit: Fit.Exact, score: score(el) })).filter(hit => hit.score > 0);
}

function passwords(): Hit[] {
  const active = focused();
  const all = fields().filter(el => isPassword(el) || /^pass(word|code|phrase)\b/.test(called(el)));
  return scored(all, el => 1 + (AGAIN.test(called(el)) ? 0 : 2) + (active && formOf(active) && formOf(active) === formOf(el) ? 4 : 0)
    + (all.filter(other => formOf(other) === formOf(el)).length === 1 ? 1 : 0));
}

function usernames(): Hit[] {
  const all = fields();
  const secrets = all.filter(isPassword);
  return scored(all.filter(el => !isPassword(el) && el.localName === 'input'), el => {
    if (roleOf(el) === 'searchbox' || /search/.test(called(el))) return 0;
    const next = all[all.indexOf(el) + 1];
    const leads = next !== undefined && isPassword(next) && formOf(next) === formOf(el);
    const signsIn = leads && secrets.filter(other => formOf(other) === formOf(el)).length === 1;
    return (/user ?name/.test(called(el)) ? 6 : ACCOUNT.test(called(el)) ? 2 : 0) + (leads ? 2 : 0) + (signsIn ? 1 : 0);
  });
}

function searches(): Hit[] {
  return scored(fields(), el => {
    const form = formOf(el);
    // The input of a dropdown only searches its own options, unless it says otherwise.
    if (attr(el, 'role') === 'combobox' && nameOf(el) !== '' && !SEARCH.test(nameOf(el).toLowerCase()) && el.matches('[readonly], [aria-haspopup=listbox][type=search]')) return 0;
    const marked = roleOf(el) === 'searchbox' || /search/.test(called(el)) || (form !== null && attr(form, 'role') === 'search');
    const score = marked ? 4 : SEARCH.test(called(el)) || (form !== null && /search/.test(called(form).slice(0, 200))) ? 2 : 0;
    return score && score + (/header|nav|sidebar/.test(landmarkOf(el)) ? 0 : 1);
  });
}

function isSubmitButton(el: Element): boolean {
  return (el instanceof HTMLButtonElement || el instanceof HTMLInputElement) && /submit|image/.test(el.type) && el.form !== null;
}

/** The buttons that would send the form that a field is in. */
export function submitButtons(field: Element | null): Hit[] {
  const forms = new Set(fields().map(formOf));
  const form = field ? formOf(field) : forms.size === 1 ? [...forms][0] : null;
  const buttons = drawn().filter(el => isPressable(el) && isSeen(el) && (!form || formOf(el) === form || contains(form, el)));
  const first = buttons.find(isSubmitButton);
  return scored(buttons, el => {
    const name = (namesOf(el)[0]?.text ?? '').toLowerCase();
    const sends = SENDS.test(name) && !ELSEWHERE.test(name);
    if (form) return (sends ? 4 : 0) + (isSubmitButton(el) ? 2 : 0) + (el === first ? 1 : 0) - (sends || !ELSEWHERE.test(name) ? 0 : 1);
    if (!sends && !(KINDS.button(el) && field && !ELSEWHERE.test(name) && orderOf(el) > orderOf(field) && rootOf(el) === rootOf(field))) return 0;
    return (sends ? 100 : 1) + (field ? lineage(commonAncestor(el, field)).length : 0) + (KINDS.button(el) ? 0.5 : 0);
  });
}

export const PURPOSES: Record<string, () => Hit[]> = {
  username: usernames,
  password: passwords,
  search: searches,
  submit: () => submitButtons(focused() ?? fields().find(isPassword) ?? null),
};
