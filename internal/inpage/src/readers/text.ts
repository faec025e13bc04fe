// Reading text, values and numbers.

import { momentIn } from '../compare/dates';
import { amountIn, amountMatches, numberMatches } from '../compare/numbers';
import { matchesPattern } from '../compare/pattern';
import { excerpt, oneLine, textMatches, withoutLabel } from '../compare/text';
import { pageBefore } from '../engine/before';
import { inDialect } from '../engine/resolve';
import { entryOf, read, valueOf } from '../fields';
import { inSiteFrame } from '../health';
import { currentText, isLegible, legibleAsDisplayed, legibleHolders, legibleText } from '../legible';
import { isFleeting } from '../messages';
import { labelOfValue } from '../names';
import { isPassword } from '../purpose';
import { isCheckable, KINDS, takesValue } from '../roles';
import { titleOf } from '../sets';
import { skim } from '../skim';
import { drawnIn, isSeen } from '../visible';
import { cellsUnder, isColumnHeader, namesCell } from '../widgets/grid';
import { isAside } from './asides';
import type { Asked, Reader, Seen } from './reader';

/** Whether the check compares with its value, and not with the past or with a neighbour. */
const compares = ({ check, question }: Asked): boolean => question.ask === 'check' && !/^(changes|rises|falls|ascending|descending)$/.test(check.op ?? '');
const matches = (asked: Asked, ...forms: string[]): boolean => compares(asked) && textMatches(asked.check, asked.expected, ...forms);

/**
 * Whether the check already matched before the last action, or undefined if that is unknown. It ignores letter case,
 * since "yes" is the safe answer: the check then waits for the page to settle.
 */
function matchedBefore(asked: Asked, el?: Element, label = ''): boolean | undefined {
  const before = pageBefore(asked.memory);
  if (!before || !compares(asked)) return undefined;
  const own = el && (takesValue(el) ? before.controls.get(el)?.value : before.texts.get(el));
  const loosely = { ...asked.check, not: true };
  if (own !== undefined) return textMatches(loosely, asked.expected, own, withoutLabel(own, label));
  const anywhere = textMatches({ ...loosely, op: loosely.op === 'matches' ? 'matches' : 'contains' }, asked.expected, before.text);
  return el && (anywhere || asked.check.not || takesValue(el) || loosely.op === 'matches') ? undefined : anywhere;
}

/** The label that shares an element with its value, as "Total" does in "Total: $30". */
function labelOf(el: Element, { question: { subject } }: Asked): string {
  return subject?.label ?? subject?.is?.name ?? (subject?.target?.name ? labelOfValue(el) : '');
}

/** The places in which a person could read the match. */
function places(root: Element, asked: Asked): Element[] {
  return legibleHolders(root, el => matches(asked, legibleText(el), legibleAsDisplayed(el)));
}

/** The forms of an element's text, as written first. A field's text is its value, and an icon's is its label. */
function formsOf(el: Element, asked: Asked): string[] {
  const { check, question } = asked;
  if (takesValue(el) && !isCheckable(el)) return [valueOf(el)];
  if (inDialect(question.subject)) return !isSeen(el) && (check.not || el.matches('title, option')) ? [el.textContent ?? ''] : [legibleText(el), legibleAsDisplayed(el)];
  const { label } = read(el, '');
  // An icon's label is not displayed, so the tester cannot know its letter case. Lower case matches too.
  return oneLine(legibleText(el)) === '' && entryOf(el) === 'none' ? [label, label.toLowerCase()] : [legibleText(el), legibleAsDisplayed(el)];
}

/** Checks a column by its cells. For "contains" one cell must match, and for other comparisons all of them. */
function inColumn(header: Element, asked: Asked): Seen {
  const cells = cellsUnder(header).filter(isSeen).map(cell => inElement(cell, asked));
  const holds = asked.check.op === 'contains' || asked.check.not ? cells.some(cell => cell.matches) : cells.length > 0 && cells.every(cell => cell.matches);
  const text = cells.map(cell => cell.text).join('\n');
  return { matches: holds, value: oneLine(text), text, observed: excerpt(text, asked.expected), searched: true };
}

/**
 * Whether one cell satisfies a check of its row or table. A row equals "Mug" if a cell does, and shows "city Rome" if
 * Rome is under City.
 */
function saidByCell(el: Element, asked: Asked): boolean {
  const { op = 'equals' } = asked.check;
  if (!compares(asked) || inDialect(asked.question.subject) || !(KINDS.row(el) ? /^(equals|contains)$/.test(op) : KINDS.table(el) && op === 'contains')) return false;
  const says = (cell: Element): boolean => namesCell(asked.expected, cell) || (op === 'equals' && asked.expected !== '' && matches(asked, legibleText(cell)));
  return drawnIn(el).some(cell => KINDS.cell(cell) && says(cell) && isLegible(cell));
}

function inSubject(el: Element, asked: Asked): Seen {
  const { kind, name } = asked.question.subject?.target ?? {};
  const own = inElement(el, asked);
  if (!own.matches && saidByCell(el, asked)) return { ...own, matches: true, was: undefined };
  // "The first column is Name" speaks of the header.
  return kind !== 'column' || !isColumnHeader(el) || (!name && own.matches) ? own : inColumn(el, asked);
}

/** "The first row is Mug" holds of a row that says more, if that is its title or the whole of one cell. */
function namesOfEntry(el: Element, { check, question }: Asked): string[] {
  if (check.op !== 'equals' || inDialect(question.subject) || !(KINDS.row(el) || KINDS.item(el))) return [];
  return [titleOf(el), ...[...el.children].filter(KINDS.cell)].map(part => legibleText(part));
}

function inElement(el: Element, asked: Asked): Seen {
  const ordered = /scending$/.test(asked.check.op ?? '') && (KINDS.item(el) || KINDS.row(el));
  const forms = formsOf(ordered ? titleOf(el) : el, asked);
  const label = labelOf(el, asked);
  const value = withoutLabel(forms[0], label);
  const searched = asked.check.op === 'contains' && forms[0] === legibleText(el) && !inDialect(asked.question.subject);
  const readable = (): boolean => (searched ? places(el, asked).some(place => !isAside(el, place, asked.expected)) : inDialect(asked.question.subject) || !!asked.check.not || isLegible(el));
  const said = matches(asked, ...forms, value, ...namesOfEntry(el, asked), ...(forms[0] === legibleText(el) && !asked.check.not ? [withoutLabel(currentText(el), label)] : []));
  return {
    matches: said && readable(), was: matchedBefore(asked, el, label), value, text: forms[0], secret: isPassword(el), searched: true, prompt: !takesValue(el),
    observed: excerpt(forms[0], asked.expected) + (said && !readable() ? ' (covered or out of sight)' : ''), framed: inSiteFrame(el), fleeting: said && isFleeting(el, asked.expected),
  };
}

/** A text can be found without reading the whole page. It cannot be called absent, nor taken from across the rows that were left out. */
function inPage(asked: Asked): Seen {
  const { check, expected } = asked;
  const isShown = (lists: Element[]): boolean => places(document.body, asked).some(place => !lists.some(list => place.contains(list)));
  const seeksText = compares(asked) && check.op === 'contains' && !check.not;
  return skim(seeksText ? [expected] : [], lists => (isShown(lists) ? inDrawnPage(asked) : undefined)) ?? inDrawnPage(asked);
}

function inDrawnPage(asked: Asked): Seen {
  const { check, expected, question } = asked;
  const root = document.body ?? document.documentElement;
  const text = legibleText(root);
  const alert = (question.within ? [] : (question.world.alerts ?? [])).find(message => matches(asked, message));
  const said = matches(asked, text, legibleAsDisplayed(root));
  const found = said ? places(root, asked) : [];
  return {
    matches: found.length > 0 || alert !== undefined, was: alert === undefined ? matchedBefore(asked) : false, text, value: oneLine(text), searched: true, prompt: true,
    observed: alert === undefined ? excerpt(text, expected) + (said && !found.length ? ' (covered or out of sight)' : '') : `an alert: ${alert}`,
    fault: check.not ? 'the page shows text that it should not' : 'the page does not show the text', framed: found.every(inSiteFrame),
    fleeting: alert !== undefined || found.some(el => isFleeting(el, expected)),
  };
}

export const text: Reader = {
  element: inSubject, page: inPage, everyFrame: true,
  value(given, asked) {
    const overLines = asked.check.op === 'matches' && matchesPattern(asked.expected, given, false);
    return { matches: overLines || matches(asked, given), observed: excerpt(given, asked.expected), value: given, fault: `${asked.question.subject?.name} is not as expected` };
  },
};

export const value: Reader = {
  element(el, asked) {
    const { value: held, code, entry } = read(el, '');
    const kept = entry === 'none' ? withoutLabel(held, labelOf(el, asked)) : held;
    return { matches: matches(asked, held, code), was: code ? undefined : matchedBefore(asked, el), observed: held, value: kept, secret: isPassword(el), searched: true };
  },
};

/** An expected value with a year or a month's name in it is a date. */
function inNumber(written: string, asked: Asked): Seen {
  const { check, expected } = asked;
  const seen = { observed: oneLine(written), value: oneLine(written), matches: false };
  if (!compares(asked)) return seen;
  const wantedDay = /\d{4}-\d\d|\p{L}{3}|\d[/.]\d+[/.]\d{4}/u.test(expected) && !/ [-+*/] /.test(expected) ? momentIn(expected) : null;
  const [day, amount] = wantedDay === null ? [null, amountIn(written)] : [momentIn(written), null];
  if (day !== null && wantedDay !== null) return { ...seen, matches: numberMatches(check.op ?? '', Math.floor(day / 864e5), Math.floor(wantedDay / 864e5)) };
  if (amount) return { ...seen, matches: amountMatches(check.op ?? '', amount, expected) };
  return { ...seen, matches: !!check.not, fault: `${asked.question.subject?.name ?? 'it'} does not show one ${wantedDay === null ? 'number' : 'date'}` };
}

export const number: Reader = {
  element(el, asked) {
    const shown = (written: string): string => withoutLabel(written, labelOf(el, asked));
    const before = takesValue(el) ? undefined : pageBefore(asked.memory)?.texts.get(el);
    return { ...inNumber(shown(formsOf(el, asked)[0]), asked), was: before === undefined || !compares(asked) ? undefined : inNumber(shown(before), asked).matches };
  },
  value: inNumber,
};
