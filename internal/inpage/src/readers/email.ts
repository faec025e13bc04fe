// Deciding the checks of an email. The adapter only fetches emails and turns their HTML into text.
//
// A check of "email" finds one by its recipient. Each check after it adds a demand, and one email
// must meet them all. So of two emails that an action sends, "with the subject X" takes the right one.

import { oneLine, textMatches } from '../compare/text';
import { fail, type Outcome, PASS, type Situation, wait } from '../engine/situation';
import type { Check, Demand, Email, Mailbox } from '../protocol';
import { codesIn, hasStems, leadsToApp, linksNamed, linksOf, linkWords, tokensOf, withoutSecrets } from './email-parts';
import type { Reader } from './reader';

const NO_MAIL: Mailbox = { emails: [], elsewhere: 0, app: '' };

const isTo = (email: Email, address: string): boolean => email.to.some(to => to.toLowerCase() === address.trim().toLowerCase());

function noArrival(theirs: Email[], { elsewhere }: Mailbox): Partial<Outcome> {
  if (theirs.some(email => email.fresh)) return { observed: 'only an email that an earlier check has found', hint: 'To check that one again, say "that email".' };
  if (theirs.length) return { observed: 'only an email from before the last action', hint: 'Check an email straight after the step that sends it.' };
  return elsewhere ? { observed: `${elsewhere} to other addresses` } : { observed: 'no email', hint: 'Does the app send its emails to this inbox?' };
}

function arrival(s: Situation, check: Check): Outcome {
  const { expected: to = '', world: { mail = NO_MAIL } } = s.question;
  if (check.not) return fail('input', 'darn cannot tell that no email will arrive');
  const earlier = s.memory.email;
  const used = earlier ? [...earlier.used, earlier.id] : [];
  const theirs = mail.emails.filter(email => isTo(email, to));
  const found = theirs.find(email => email.fresh && !used.includes(email.id));
  if (!found) return wait('app', `no email to ${to} has arrived since the last action`, noArrival(theirs, mail));
  s.memory.email = { id: found.id, to, used, demands: [] };
  return PASS;
}

const MEETS: Record<string, (email: Email, demand: Demand) => boolean> = {
  email_subject: (email, { check, expected }) => textMatches(check, expected, email.subject),
  email_sender: (email, { check, expected }) => email.sender.some(form => textMatches({ ...check, options: ['ignoring_case'] }, expected, form)),
  email_text: (email, { check, expected }) => textMatches(check, expected, email.text),
  email_topic: (email, { expected }) => hasStems(`${email.subject} ${email.text.replace(/https?:\S+/g, '')}`, expected),
  email_link: (email, { expected }) => linksNamed(email, expected).length > 0,
  email_code: email => codesIn(email).length > 0,
};

function shown(email: Email, { of }: Check): string {
  if (of === 'email_link') return linksOf(email).map(linkWords).join(', ') || 'no link';
  return of === 'email_sender' ? email.sender.join(' ') : of === 'email_subject' ? email.subject : `${email.subject}: ${email.text}`;
}

/** What may be quoted of emails. Nothing has told the redactor of their codes and links, so those are left out here. */
const quoted = (emails: Email[], check: Check): string => emails.map(email => oneLine(withoutSecrets(shown(email, check), email))).join(' | ');

/** The emails that "that email" may still be. Once the test has acted again or taken something from it, there is only one. */
function candidates(s: Situation): Email[] {
  const { email: that } = s.memory;
  const all = s.question.world.mail?.emails ?? [];
  const chosen = all.filter(email => email.id === that?.id);
  if (!that || that.settled || !chosen[0]?.fresh) return chosen;
  const meets = (email: Email): boolean => that.demands.every(demand => MEETS[demand.check.of](email, demand) !== !!demand.check.not);
  return all.filter(email => email.fresh && isTo(email, that.to) && !that.used.includes(email.id) && meets(email));
}

function readLink(s: Situation, emails: Email[], { expected }: Demand, opens: boolean): Outcome {
  const app = s.question.world.mail?.app || location.href;
  const all = [...new Set(emails.flatMap(email => linksNamed(email, expected)).map(link => link.url))];
  const own = all.filter(url => leadsToApp(url, app));
  // "The link" is not the one on a logo or in a footer, which leads to the front page or to another site.
  const deep = own.filter(url => new URL(url).href !== `${new URL(url).origin}/`);
  const urls = deep.length && !expected ? deep : all;
  if (urls.length > 1) {
    return fail('ambiguous', `${urls.length} links in that email fit equally`, { observed: quoted(emails, { of: 'email_link' }), hint: 'Quote the text of the link.' });
  }
  if (opens && !own.length) {
    const hint = 'If that is right, remember the link in that email as link, and then open {link}.';
    return fail('app', `the link in that email leads to ${new URL(urls[0]).host}, which is not the app`, { hint });
  }
  return { ...PASS, value: urls[0], secret: true, secrets: tokensOf(urls[0]) };
}

function read(s: Situation, emails: Email[], demand: Demand): Outcome {
  const { check } = demand;
  if (check.of === 'email_link') return readLink(s, emails, demand, !!check.options?.includes('to_open'));
  const values = [...new Set(emails.flatMap(email => (check.of === 'email_code' ? codesIn(email) : oneLine(shown(email, check)))))];
  if (values.length === 1) return { ...PASS, value: values[0], secret: check.of === 'email_code', secrets: emails.flatMap(codesIn) };
  return fail('ambiguous', `${values.length} values fit the ${check.of.replace('email_', '')} in that email equally`, { observed: quoted(emails, check) });
}

function complaint({ check, expected }: Demand): string {
  if (check.of === 'email_code') return 'that email has no code';
  if (check.of === 'email_link') return `that email has no link${expected && ` "${expected}"`}`;
  return check.of === 'email_topic' ? `that email does not speak of "${expected}"` : `the ${check.of.replace('email_', '')} of that email is not as expected`;
}

function thatEmail(s: Situation, check: Check): Outcome {
  const { email: that } = s.memory;
  if (!that) return fail('input', 'no step has found an email yet');
  const reads = s.question.ask === 'read';
  // A link that is remembered is the one that the check before it named.
  const named = reads && !check.options?.includes('to_open') ? that.demands.filter(demand => demand.check.of === check.of).at(-1)?.expected : '';
  const demand = { check, expected: s.question.expected || named || '' };
  const pool = candidates(s);
  const fitting = pool.filter(email => (reads && check.of === 'email_subject') || MEETS[check.of](email, demand) !== !!check.not);
  // A negative check must hold of every email that could be meant. Otherwise it would pass by picking one that suits
  // it.
  if (!fitting.length || (check.not && fitting.length < pool.length)) {
    return wait('app', complaint(demand), { observed: quoted(pool, check), expected: /link|code|topic/.test(check.of) ? undefined : demand.expected });
  }
  const outcome = reads ? read(s, fitting, demand) : PASS;
  if (outcome.outcome === 'pass') s.memory.email = { ...that, id: fitting[0].id, demands: [...that.demands, demand], settled: that.settled || reads };
  return outcome;
}

export const emailReaders = (): Record<string, Reader> => ({
  email: { apart: arrival },
  ...Object.fromEntries(Object.keys(MEETS).map(of => [of, { apart: thatEmail }])),
});
