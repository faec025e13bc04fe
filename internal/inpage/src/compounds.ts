// Finding an element whose name in the step combines texts from several places on the page: "the status of Maya Chen",
// "the invoice status".

import { headingsOver } from './context';
import { mainHeadings } from './health';
import { Called } from './ranking';
import { isPressable, KINDS } from './roles';
import { search } from './search';
import { shortText } from './text';
import { Fit, type Hit, type Query, type Target } from './types';
import { drawn, drawnIn, isSeen } from './visible';
import { columnOf, namesCell } from './widgets/grid';
import { stem, Wanted, words } from './words';

/** Words that add nothing to a name: "the current status" is the status. */
const PRESENT = /^(current|displayed|shown|updated|saved)$/;

const isProper = (name: string): boolean => /^[\p{Lu}\d#]/u.test(name);
const inRow = (name: string): Target['scope'] => ({ relation: 'in', target: { name, quoted: true, kind: 'row' } });

/** A part of someone's row: "the status of Maya Chen" or "Maya's status". With no such part, "Maya's request" is the row itself. */
function owned({ target, use }: Query, name: string): Hit[] {
  const [, part, owner] = /^(.+?) (?:of|for) (.+)$/.exec(name) ?? [];
  const [, holder, thing] = /^(.+?)['’]s (.+)$/.exec(name) ?? [];
  const [what, whose] = owner ? [part, owner] : [thing, holder];
  if (!whose || !isProper(whose)) return [];
  // "The number of Orders" is the figure with that label.
  if (/^(number|count|amount)$/.test(what) && owner) {
    const figures = search({ target: { name: owner, quoted: true }, use }).filter(hit => hit.fit === Fit.Exact && /^\W?\d[\d.,]*$/.test(shortText(hit.el)));
    if (figures.length) return figures;
  }
  const parts = search({ target: { ...target, name: what, phrase: undefined, scope: inRow(whose) }, use }).filter(hit => hit.fit !== Fit.Hint || (hit.called ?? 0) >= Called.Exactly);
  return parts.length || owner || use === 'value' ? parts : search({ target: { name: whose, quoted: true, kind: 'row' }, use });
}

/** A value may be called by its heading too: "the invoice status" for the Status under "Invoice 2041". */
function underHeading({ target, use }: Query, name: string): Hit[] {
  const parts = name.split(/\s+/);
  const titles = (el: Element): string[] => [...headingsOver(el), ...mainHeadings()].flatMap(heading => words(shortText(heading))).map(stem);
  for (let cut = 1; cut < Math.min(parts.length, 3); cut++) {
    const lead = words(parts.slice(0, cut).join(' ')).filter(word => !PRESENT.test(word)).map(stem);
    const rest = { ...target, name: parts.slice(cut).join(' '), quoted: true, phrase: undefined, ordinal: undefined };
    const found = search({ target: rest, use }).filter(hit => hit.fit === Fit.Exact && lead.every(word => titles(hit.el).includes(word)));
    if (found.length) return found;
  }
  return [];
}

/** A control's name followed by its row's: "edit Toaster" for the Edit link in the Toaster row. */
function withItsRow(name: string): Hit[] {
  const parts = name.split(/\s+/);
  const exact = (hit: Hit): boolean => hit.fit === Fit.Exact && !hit.looseScope && isPressable(hit.el);
  return parts.length < 2 ? [] : search({ target: { name: parts[0], quoted: true, scope: inRow(parts.slice(1).join(' ')) }, use: 'click' }).filter(exact);
}

/** A name with a word before or after it that says what sort of thing it is: "the run night-build", "the Apollo project". */
function withItsSort({ target, use }: Query, name: string): Hit[] {
  const isName = (text: string): boolean => text.split(' ').every(word => isProper(word) || /\w[-_.]\w/.test(word));
  const names = [/^\p{Ll}+ (.+)$/u, /^(.+) \p{Ll}+$/u].flatMap(shape => shape.exec(name)?.[1] ?? []).filter(isName);
  const sort = name.replace(names[0] ?? '', '').trim();
  // The word must occur in the page's title, address or headings. Otherwise "the delete Mug" would find Mug.
  const titles = [document.title, location.pathname, location.hash, ...drawn().filter(el => KINDS.heading(el) || KINDS.column(el)).map(shortText)];
  if (target.quoted || !names.length || !titles.flatMap(words).some(word => stem(word) === stem(sort))) return [];
  return search({ target: { ...target, name: names[0], quoted: true, phrase: undefined }, use }).filter(hit => hit.fit === Fit.Exact).map(hit => ({ ...hit, doubtful: true }));
}

/** What can be clicked under a column's name: "the customer in the first row". */
function inColumn(name: string): Hit[] {
  const wanted = new Wanted(name);
  const cells = drawn().filter(el => KINDS.cell(el) && wanted.fit(columnOf(el)) === Fit.Exact && isSeen(el));
  return cells.flatMap(cell => drawnIn(cell).filter(el => isPressable(el) && isSeen(el))).map(el => ({ el, fit: Fit.Exact, score: 0, doubtful: true }));
}

/** The elements that a combined name fits. A quoted name of a value is never split up. */
export function byParts(query: Query): Hit[] {
  const { name, quoted, scope } = query.target;
  const sorted = name && /^(click|tick|point)$/.test(query.use) ? withItsSort(query, name) : [];
  if (sorted.length) return sorted;
  if (name && query.use === 'click') return /^(row|item)$/.test(scope?.target.kind ?? '') ? inColumn(name) : withItsRow(name).map(hit => ({ ...hit, doubtful: true }));
  if (name && query.use === 'state') return drawn().filter(el => KINDS.cell(el) && namesCell(name, el) && isSeen(el)).map(el => ({ el, fit: Fit.Exact, score: 0 }));
  if (!name || quoted || scope || !/^(read|value|area)$/.test(query.use)) return [];
  const parts = owned(query, name);
  return (parts.length ? parts : underHeading(query, name)).map(hit => ({ ...hit, fit: Fit.Partial, doubtful: true }));
}

/** The name in "the Pro plan", whose last word only says what sort of thing it is. */
export function withoutSort({ name = '', quoted }: Target): string {
  const own = /^(.+) \p{Ll}+$/u.exec(name)?.[1] ?? '';
  return !quoted && own.split(' ').every(isProper) ? own : '';
}
