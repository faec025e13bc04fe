// Naming an element in English, for recorded steps and a model's steps. Targets are tried simplest first, and kept if
// search() finds just that element with them.

import { dialogTitle, isMarkedRow, landmarkOf, rowAround, rowKey, sectionOf } from './context';
import { closest, contains, element, lineage, parentOf } from './dom';
import { valueOf } from './fields';
import { columnHeader } from './widgets/grid';
import { givenNames, iconOf, labelOfValue, nameOf, namesOf, titleOfArea } from './names';
import { PURPOSES } from './purpose';
import { codeNames, isCheckable, isClickable, isControl, isField, KINDS, takesValue } from './roles';
import { search } from './search';
import { directText, shortText } from './text';
import type { Target, Use } from './types';
import { drawnIn } from './visible';

const MOST_TARGETS = 4;
const HIGHEST_ORDINAL = 40;
const NOUNS = ['checkbox', 'radio', 'field', 'dropdown', 'tab', 'option', 'button', 'link', 'heading', 'dialog', 'message', 'row', 'cell', 'table', 'form', 'list', 'item', 'image', 'header', 'footer', 'nav', 'sidebar'];

const quoted = (name: string, kind?: string): Target => ({ name, quoted: true, kind });
const within = (target: Target, place: Target): Target => ({ ...target, scope: { relation: 'in', target: place } });
const usable = (texts: (string | undefined)[]): string[] => [...new Set(texts)].filter((text): text is string => !!text && text.length <= 120);

/** Whether a control is one of several that are named by numbers, as the pages of a list or the days of a month are. */
const amongNumbers = (el: Element): boolean =>
  lineage(el).slice(1, 4).some(at => at !== document.body && drawnIn(at).slice(0, 100).filter(other => isControl(other) && /^\d+$/.test(shortText(other))).length > 1);

/** The row as a scope, by each text that may tell it from the others. Those that hold one of the test's own values come first. */
function rowsOf(row: Element, el: Element, values: string[]): Target[] {
  const texts = drawnIn(row).slice(0, 200).filter(inner => (el === row || !contains(el, inner)) && !closest(inner, 'button, [role=button]')).map(directText);
  const key = el === row ? null : rowKey(el);
  const own = texts.filter(text => values.some(value => text.includes(value)));
  const keys = usable([...own, key ? directText(key) : '', ...texts.filter(text => /\p{L}{2}/u.test(text)), ...texts]);
  return keys.slice(0, 4).map(text => quoted(text, KINDS.row(row) ? 'row' : 'item'));
}

function* candidates(el: Element, use: Use, values: string[], byPlace: boolean): Generator<Target> {
  const isRow = !isControl(el) && (isMarkedRow(el) || KINDS.item(el)) && !(use === 'click' && isClickable(el) && nameOf(el));
  const kind = isRow ? (KINDS.row(el) ? 'row' : 'item') : NOUNS.find(noun => KINDS[noun](el));
  // What a check reads must not be named by the text that it is expected to show.
  const reads = use === 'read' && !isControl(el);
  const cell = closest(el, KINDS.cell);
  const header = cell && columnHeader(cell);
  const names = isRow ? [] : usable(reads
    ? [givenNames(el)[0], header ? shortText(header) : '', drawnIn(el).filter(directText).length > 2 ? '' : labelOfValue(el), kind && kind !== 'message' && kind !== 'heading' ? titleOfArea(el) : '']
    : [use === 'area' ? titleOfArea(el) : '', nameOf(el).replace(/\s*[:*][\s:*]*$/, ''), nameOf(el), ...namesOf(el).filter(name => name.weight > 2).map(name => name.text), directText(el)]).slice(0, 3);
  // What a control holds or counts today is not what it is: the cart is not "2", nor a dropdown "Name (A to Z)".
  const isValue = (name: string): boolean => (takesValue(el) && !isCheckable(el) && name === valueOf(el)) || (/^\d+\+?$/.test(name) && !amongNumbers(el));
  const worded = names.filter(name => /[\p{L}\p{N}]/u.test(name) && !isValue(name));
  const byName = (list: string[]): Target[] => list.flatMap(name => [quoted(name), ...(kind ? [quoted(name, kind)] : [])]);
  const coded = usable([iconOf(el), ...codeNames(el).slice(0, 3).map(name => name.join(' ').replace(/^id /, ''))]).filter(name => !/\d/.test(name));
  const byCode = coded.map((name): Target => ({ name, kind }));
  const bare: Target[] = kind ? [{ kind }] : [];
  const marked = closest(parentOf(el), isMarkedRow);
  const row = closest(rowKey(el), at => contains(at, el)) ?? marked ?? rowAround(el);
  const rows = row && !isRow ? rowsOf(marked && contains(marked, row) ? marked : row, el, values) : [];
  const landmark = landmarkOf(el);
  const areas = [
    ...usable([dialogTitle(el)]).map(title => quoted(title, 'dialog')),
    ...(landmark && landmark !== 'main' ? [{ kind: landmark }] : []),
    ...usable([sectionOf(el)]).map(title => quoted(title, 'section')),
    ...['form', 'table', 'list', 'main'].filter(area => closest(parentOf(el), KINDS[area])).map(area => ({ kind: area })),
  ];
  const placed = (targets: Target[], places: Target[]): Target[] => places.flatMap(place => targets.map(target => within(target, place)));

  if (byPlace) {
    for (const target of [...placed(bare, areas.filter(area => /^(table|list)$/.test(area.kind ?? ''))), ...bare, ...placed(bare, areas)]) yield* numbered(el, target, use);
    return;
  }
  if (isRow) {
    const keyed = rowsOf(el, el, values);
    yield* [...keyed, ...keyed.map(target => ({ ...target, kind: 'row' })), ...placed(keyed, areas)];
  }
  // A control in a row is named with its row even if it is unique now, since the next run may have more rows.
  const repeats = marked && rowKey(el) && isControl(el) && kind !== 'link' && (!takesValue(el) || kind === 'checkbox') && !/header|nav|footer|sidebar/.test(landmark);
  if (repeats) yield* placed([...(kind === 'checkbox' ? bare : []), ...byName(worded), ...bare, ...byCode], rows);
  const simple = byName(worded);
  const purposes = isField(el) ? ['search', 'password'].filter(purpose => PURPOSES[purpose]().some(hit => hit.el === el)) : [];
  const mute = [...purposes.map((purpose): Target => ({ kind: purpose })), ...byCode, ...bare, ...byName(names.filter(name => !worded.includes(name) && !isValue(name)))];
  yield* [...simple, ...placed(simple, marked ? [...rows, ...areas] : [...areas, ...rows])];
  yield* [...(reads ? bare : []), ...placed(bare, rows), ...mute, ...placed(mute, rows), ...placed(mute, areas)];
  for (const target of [...simple.slice(0, 2), ...bare]) yield* numbered(el, target, use);
}

/** The target with the ordinal that picks this element out. */
function* numbered(el: Element, target: Target, use: Use): Generator<Target> {
  for (let ordinal = 1; ordinal <= HIGHEST_ORDINAL; ordinal++) {
    const hit = search({ target: { ...target, ordinal }, use })[0];
    if (!hit) break;
    if (hit.el === el) yield { ...target, ordinal };
  }
}

/** Targets that find this element alone in its document. Go proves them across frames and through the grammar. */
export function targetsFor({ ref, use, values, byPlace }: { ref: number; use: Use; values: string[] | null; byPlace: boolean }): Target[] {
  return targetsOf(element(ref), use, values ?? [], byPlace, MOST_TARGETS);
}

export function targetsOf(el: Element, use: Use, values: string[], byPlace: boolean, most: number, fit = (_: Target): boolean => true): Target[] {
  const found: Target[] = [];
  for (const target of candidates(el, use, values, byPlace)) {
    const hits = search({ target, use });
    if (hits.length === 1 && hits[0].el === el && fit(target) && found.push(target) === most) break;
  }
  return found;
}
