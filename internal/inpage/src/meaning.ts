// Whether a part of a name means what the whole does. "Save" is "Save changes", but "Approve" is not "Do not approve".

import { closest } from './dom';
import { isCheckable, isControl, isPressable, KINDS, roleOf, takesValue } from './roles';
import { words } from './words';

/**
 * The sort of element that a name belongs to, which decides how much of it a step may leave out. For a command (a
 * button) or a choice (an option), only neutral words may come before the step's words. Any other thing may be called
 * by any of its words.
 */
export type Named = 'command' | 'choice' | 'thing';

/** Words that can come before a name without changing it: "View cart", "My account". */
const NEUTRAL = /^(the|a|an|my|your|our|this|please|click|here|tap|yes|ok|go|proceed|continue|to|view|open|show|see|toggle|select|choose|i|icon|arrow|\d+|\p{L})$/u;
/** Words that reverse or widen a name: "Do not approve", "Super Admin", "Delete all". */
const TURNS_BEFORE = /^(not|no|non|never|don|dont|without|except|un|undo|stop|cancel|ex|sub|super|vice|anti)$/;
const TURNS_AFTER = /^(all|every|everything|everyone|none|nothing|not|never|without|except)$/;
/** After a command, these make it another one or more than one: "Save and delete", "Log in with Google". */
const JOINS = /^(and|with|as|via|later|instead|forever|permanently)$/;
/** Just before a thing, these make the name one of an action on it: "Remove from cart". */
const LEADS_TO = /^(to|from|into)$/;
const NEAR_WORDS = 3;

export function namedBy(el: Element): Named {
  const control = closest(el, isControl);
  if (!control) return 'thing';
  if (/^(option|radio|menuitemradio)$/.test(roleOf(control))) return 'choice';
  const commands = isPressable(control) && !takesValue(control) && !isCheckable(control) && (KINDS.button(control) || roleOf(control) === 'menuitem');
  // A button that is a whole card, or shows a dropdown's value, is named like a thing.
  return commands && !control.matches('[aria-haspopup], :has(h2, h3, h4, p, img)') ? 'command' : 'thing';
}

/** The words of a name before and after a part of it, or nothing if the part is not in it word for word. */
function around(name: string, part: string): [string[], string[]] | undefined {
  const [all, own] = [words(name), words(part)];
  const at = all.findIndex((_, i) => own.every((word, j) => all[i + j] === word));
  return at < 0 || !own.length ? undefined : [all.slice(0, at), all.slice(at + own.length)];
}

export function keepsMeaning(name: string, part: string, named: Named): boolean {
  const [before, after] = around(name, part) ?? [[], []];
  const neutral = before.every(word => NEUTRAL.test(word));
  if (before.slice(-NEAR_WORDS).some(word => TURNS_BEFORE.test(word) && (named !== 'thing' || word !== 'no' || word === before.at(-1))) || TURNS_AFTER.test(after[0] ?? '')) return false;
  if (named === 'thing') return neutral || before.length > 2 || !LEADS_TO.test(before.at(-1) ?? '');
  if (named === 'command') return neutral && !JOINS.test(after[0] ?? '') && !after.slice(0, NEAR_WORDS).some(word => TURNS_AFTER.test(word));
  // "Guinea-Bissau" is one name. "Sort by: price" and "UK - London" are two.
  const [lead, rest = ''] = name.toLowerCase().split(part.toLowerCase());
  return (neutral || /(: |\s[-–—|/] |\()$/.test(lead)) && !/^-\p{L}/u.test(rest);
}
