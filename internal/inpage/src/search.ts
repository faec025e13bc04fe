// From a tester's description to the elements that fit it best.

import { byParts, withoutSort } from './compounds';
import { areaOf, formOf, headingsOver, isMarkedRow, landmarkOf, openDialog, peersOf, rowKey, sectionOf } from './context';
import { byDescription, countedAs, listingOr, ownFrame } from './described';
import { adopt, attr, boxOf, closest, contains, focused, lineage, parentOf } from './dom';
import { glyphOf, spokenWords } from './icons';
import { evaluateSelector } from './locate';
import { keepsMeaning, namedBy } from './meaning';
import { messagesIn, type Tone } from './messages';
import { anchors, areasNamed, byHint, byName, valuesNamed } from './named';
import { labelsOf, nameOf } from './names';
import { isLoader } from './page';
import { PURPOSES } from './purpose';
import { onItsSide, preferred, qualified } from './qualifiers';
import { BESIDE_NAMED, Bonus, Called, CLICKED_HEADING } from './ranking';
import { codedAs, codeNames, headingLevel, isCheckable, isClickable, isControl, isDropdown, isField, isPressable, KINDS, takesValue } from './roles';
import { regionsShaped } from './regions';
import { narrow, type Place } from './scope';
import { isPlaceholder } from './sets';
import { skim } from './skim';
import { shortText, writtenText } from './text';
import { aloneOutside, inPager, isInformalPlace, justOpened, markedCurrent, modalFirst, onlyField, selecting, withoutEchoes } from './ties';
import { Fit, type Hit, type Query, type Target, type Use } from './types';
import { drawn, drawnIn, inScreenOrder, isFileInput, isSeen, isUsable, orderOf, Sight, sightOf } from './visible';
import { namesEntry } from './widgets/drag';
import { stem, Wanted, words } from './words';

const AREAS = /^(row|item|list|table|form|section|dialog|column|header|footer|nav|sidebar|main)$/;
const PRESSED = /^(button|link|tab|menu|option)$/;
const ACTS = /^(click|point|type|tick|select|option|upload)$/;

/** Whether an element can be used in this way at all. */
export function suits(el: Element, use: Use): boolean {
  if (use === 'upload') return isFileInput(el) || (isSeen(el) && !takesValue(el));
  const sight = sightOf(el);
  // A transparent button may appear under the pointer.
  if (sight === Sight.Hidden || (sight === Sight.Faint && !(use === 'click' && isControl(el)))) return false;
  if (use === 'type') return takesValue(el) && !isFileInput(el) || isCheckable(el);
  if (use === 'tick') return isCheckable(el) || el.hasAttribute('aria-pressed');
  if (use === 'select') return isDropdown(el) || isField(el) || isPressable(el) || el.matches('fieldset, [role=radiogroup], [role=group]');
  if (use === 'value') return takesValue(el) || isDropdown(el) || el.matches('output, progress, meter');
  return true;
}

const isTitle = (el: Element): boolean => KINDS.heading(el) || el.matches('th, [role=columnheader]');

/**
 * Whether an element could be of the kind that the step says. It is lenient, since people call a link a "button": the
 * true kind only scores higher.
 */
function mayBe(el: Element, kind: string, use: Use): boolean {
  if (KINDS[kind]?.(el)) return true;
  if (PRESSED.test(kind)) return use !== 'count' && (closest(el, isClickable) !== null || (ACTS.test(use) && !headingLevel(el))) && !isField(el);
  if (kind === 'field') return takesValue(el) || isDropdown(el) || el.localName === 'output';
  if (kind === 'dropdown') return isControl(el);
  if (kind === 'checkbox' || kind === 'radio') return isCheckable(el) || el.hasAttribute('aria-pressed');
  // A control's label may have a message's words, as "Email me about low stock" does.
  if (kind === 'message' && use === 'state') return !isControl(el) && !closest(el, 'label');
  if (kind === 'heading') return closest(el, isTitle) !== null;
  if (kind === 'message') return !closest(el, at => isControl(at) || at.localName === 'label') && !drawnIn(el).some(takesValue);
  return kind === 'image' ? isClickable(el) : true;
}

function weigh(hit: Hit, { target, use }: Query): Hit {
  const { el } = hit;
  let { score, doubtful, fit } = hit;
  if (target.kind && KINDS[target.kind]?.(el)) score += Bonus.namedKind;
  const noun = target.noun && stem(target.noun);
  if (noun && !target.kind && lineage(el).slice(0, 4).some(at => codeNames(at).flat().some(word => stem(word) === noun))) score += Bonus.nounInClass;
  if (use === 'click' || use === 'option' || use === 'state' || use === 'upload') {
    if (isControl(el)) score += isField(el) && use !== 'state' ? Bonus.clickedField : Bonus.control;
    else if (closest(el, isClickable)) score += Bonus.insideClickable;
    else if (use !== 'state') doubtful = true;
    if (doubtful && use === 'click' && fit === Fit.Exact && target.kind !== 'heading' && closest(el, at => headingLevel(at) > 0)) [fit, score] = [Fit.Partial, CLICKED_HEADING];
  }
  const active = focused();
  if (use === 'click' && active && takesValue(active) && formOf(active) && formOf(active) === formOf(el) && KINDS.button(el) && rowKey(el) === null) score += Bonus.formInUse;
  if (use === 'point' && isControl(el)) score += Bonus.pointedControl;
  if (use === 'type' && isField(el)) score += Bonus.typedField;
  if (use === 'select') score += isDropdown(el) ? Bonus.madeForIt : isPressable(el) ? 0 : Bonus.selectableField;
  if (use === 'option' && (KINDS.option(el) || closest(el, '[role=listbox], [role=menu]'))) score += Bonus.madeForIt;
  // The menu that has the option may still be opening.
  else if (use === 'option') doubtful = true;
  if (use === 'upload' && isFileInput(el)) score += Bonus.madeForIt;
  return { ...hit, fit, score, doubtful };
}

/** Of hits that lie inside one another, the outermost stands for them all. */
function outermost(hits: Hit[]): Hit[] {
  const all = new Set(hits.map(hit => hit.el));
  return hits.filter(hit => !closest(parentOf(hit.el), at => all.has(at)));
}

export function top(hits: Hit[], measure: (hit: Hit) => number): Hit[] {
  const measures = hits.map(measure);
  const most = measures.reduce((a, b) => Math.max(a, b), -Infinity);
  return hits.filter((_, i) => measures[i] === most);
}

const inContent = (hit: Hit): number => (/header|footer|nav|sidebar/.test(landmarkOf(hit.el)) ? 0 : 1);

/** One of several blocks that are built alike, each with a title or a picture. */
const isCard = (el: Element): boolean => el.classList.length > 0 && el.querySelector(':scope > :is(h2, h3, h4, h5, img), :scope > a > img') !== null && peersOf(el).length > 0;

/** The rows or items that hold data: not header rows, and not the entries of menus. */
export function entries(kind: string, pool: Element[], scoped: boolean): Element[] {
  const data = (el: Element): boolean => !closest(el, 'thead, tfoot') && !(KINDS.row(el) && !el.querySelector('td, [role=cell], [role=gridcell]')) && !isPlaceholder(el);
  const wanted = (el: Element): boolean => data(el) && (scoped || !closest(el, at => ['nav', 'header', 'footer', 'menu'].some(part => KINDS[part](at))));
  const tests = [kind === 'row' ? KINDS.row : (el: Element) => el.matches('li, [role=listitem]'), KINDS.item, isMarkedRow, (el: Element) => codedAs(el, /^row$/), isCard];
  return scoped && kind === 'item' ? pool.filter(el => (KINDS.item(el) || KINDS.row(el)) && data(el))
    : (tests.map(test => pool.filter(el => test(el) && wanted(el))).find(found => found.length) ?? []);
}

/** Hits for a target with no name: "the heading", "the checkbox", "the first cell". */
function byKind({ target, use }: Query, pool: Element[]): Hit[] {
  const kind = target.kind ?? '';
  const nouns = words(target.noun ?? '');
  if (target.noun && target.noun !== kind && (!kind || kind === 'item' || kind === 'message' || kind === 'image')) {
    const called = byHint(nouns, pool).filter(hit => hit.score >= (kind === 'message' ? Called.Mentioned : Called.Plainly));
    if (called.length || !kind) return called;
  }
  let all = kind === 'row' || kind === 'item' ? entries(kind, pool, !!target.scope) : pool.filter(KINDS[kind] ?? (() => true));
  if (kind === 'message') all = all.filter(el => writtenText(el).trim());
  if (use !== 'count' && !target.scope && !target.ordinal && (kind === 'list' || (kind === 'table' && !all.length && use !== 'state'))) all = listingOr(all);
  if (!all.length && use !== 'count') all = regionsShaped(kind);
  if (kind === 'menu' && use === 'scope') all = [...all, ...pool.filter(KINDS.nav)];
  if (!all.length && kind === 'button') all = pool.filter(el => isClickable(el) && !takesValue(el));
  return all.length || use === 'count' ? all.map(el => ({ el, fit: Fit.Exact, score: 0 })) : byHint(nouns, pool).filter(hit => hit.score >= Called.Plainly);
}

/** What "the heading" or "the list" means on a page that has several. */
function principal(hits: Hit[], kind: string): Hit[] {
  const dialog = openDialog();
  const inDialog = hits.filter(hit => dialog && contains(dialog, hit.el) && isUsable(hit.el));
  const main = inDialog.length ? inDialog : top(hits, inContent);
  if (kind === 'heading') return top(main, hit => -headingLevel(hit.el)).slice(0, 1);
  if (kind === 'list' || kind === 'table') return top(outermost(main), hit => Math.round(boxOf(hit.el).width * boxOf(hit.el).height));
  return AREAS.test(kind) || kind === 'message' ? outermost(main) : hits;
}

function named(query: Query, name: string, pool: Element[]): Hit[] {
  const { target, use } = query;
  const kind = target.kind ?? '';
  const wanted = new Wanted(name);
  // "The Name header" is a column's or a section's, not the page's.
  const titles = kind === 'header' && ACTS.test(use) ? byName(wanted, pool).filter(hit => closest(hit.el, isTitle)) : [];
  if (titles.length) return titles;
  // "Open the authors table" follows the link to it.
  const links = use === 'click' && /^(table|list|form)$/.test(kind) ? byName(wanted, pool).filter(hit => hit.fit === Fit.Exact && isPressable(hit.el)) : [];
  if (links.length) return links;
  if (AREAS.test(kind) && !(ACTS.test(use) && /item|column|section/.test(kind)) && !(kind === 'column' && use === 'read' && target.scope)) return areasNamed(wanted, kind);
  if (use === 'area') return [...areasNamed(wanted, 'section').filter(({ anchor }) => !anchor || !namesEntry(anchor)), ...byName(wanted, pool).map(hit => ({ ...hit, score: -1 }))];
  const pressed = PRESSED.test(kind) || kind === 'heading' || kind === 'image';
  if (use === 'read' && !pressed) return valuesNamed(wanted, !!target.scope);
  const hits = byName(wanted, pool);
  if (use === 'select') hits.push(...areasNamed(wanted, 'section').filter(hit => drawnIn(hit.el).some(isCheckable)));
  // "Set Score to 4" chooses among radio buttons.
  const offersChoice = (hit: Hit): boolean => hit.fit === Fit.Exact && drawnIn(hit.el).some(KINDS.radio) && !drawnIn(hit.el).some(isField);
  // If the caption's container also has other fields, try the element just after the caption.
  const orNext = (hit: Hit): Hit => (offersChoice(hit) ? hit : { ...hit, el: hit.anchor?.nextElementSibling ?? hit.el });
  if (use === 'type' && !hits.length) return outermost(areasNamed(wanted, 'section').map(orNext).filter(offersChoice));
  return use === 'value' && !hits.length ? valuesNamed(wanted, !!target.scope) : hits;
}

function hinted({ target, use }: Query, name: string, pool: Element[]): Hit[] {
  // A name that is quoted or capitalised is the element's text. It may match an id or class only on an element that
  // shows no words of its own.
  const literal = target.quoted || /^\p{Lu}/u.test(name);
  const mute = (el: Element): boolean => takesValue(el) || !/\p{L}{2}/u.test(shortText(el)) || glyphOf(el).length > 0;
  const open = ACTS.test(use) || use === 'state' ? pool.filter(el => (literal ? mute(el) && isClickable(el) : use !== 'click' || isClickable(el) || mute(el))) : pool;
  const whole = target.noun && words(name).length ? byHint([...spokenWords(name), ...words(target.noun)], open).map(hit => ({ ...hit, score: hit.score + Bonus.nameAndNoun })) : [];
  const kind = target.kind ?? '';
  const part = byHint(spokenWords(name), open).filter(hit => !(AREAS.test(kind) || kind === 'message') || KINDS[kind](hit.el) || (hit.score >= Called.Plainly && !isControl(hit.el) && (kind === 'message' || hit.el.childElementCount > 0)));
  // A label that changes the meaning wins over the id: <button id="approve">Do not approve</button> is not "Approve".
  return (whole.length && !target.scope ? whole : [...part, ...whole]).filter(hit => !isControl(hit.el) || keepsMeaning(nameOf(hit.el), name, namedBy(hit.el)));
}

/** The editor that a container stands for, as a notebook's cell or a code panel does. */
function editors(query: Query): Hit[] {
  const holdsEditor = (hit: Hit): boolean => drawnIn(hit.el).filter(isField).length === 1 && !isControl(hit.el);
  const { name, noun } = query.target;
  const pool = drawn().filter(isSeen);
  // A field that has a label of its own is not also known by a plain text that stands near it.
  const isOthers = ({ el, anchor }: Hit): boolean =>
    !!anchor && !closest(anchor, at => isTitle(at) || at.matches('legend, summary')) && drawnIn(el).some(field => isField(field) && labelsOf(field).some(isSeen));
  const labelled = name ? areasNamed(new Wanted(name), 'section').filter(hit => hit.fit === Fit.Exact && !isOthers(hit)) : [];
  const called = byHint(words(name ?? noun ?? ''), pool).filter(hit => hit.score >= Called.Plainly);
  const containers = [...labelled, ...called, ...(name ? [] : pool.filter(KINDS[query.target.kind ?? ''] ?? (() => false)).map(el => ({ el, fit: Fit.Exact, score: 0 })))].filter(holdsEditor).map(hit => ({ ...hit, doubtful: true }));
  // "Replace the name" speaks of the content of the field that has just opened for editing.
  const active = focused();
  const editing = active instanceof HTMLInputElement && active.selectionStart !== active.selectionEnd && !query.target.quoted && /^(name|text|title|value|content)$/.test(name ?? '');
  return editing && containers.every(hit => contains(hit.el, active)) ? [{ el: active, fit: Fit.Hint, score: 0, editing: true }] : containers;
}

function candidates(query: Query): Hit[] {
  const { target, use } = query;
  const kind = target.kind ?? '';
  if (target.selector) return evaluateSelector(target.selector).filter(el => isSeen(el) || isFileInput(el)).map(el => ({ el, fit: Fit.Exact, score: 0 }));
  if (PURPOSES[kind]) return PURPOSES[kind]();
  const tone = kind === 'message' && !target.quoted && /^(error|success|warning)/.exec((target.name ?? target.noun ?? '').replace(/^validation$/, 'error'));
  if (tone) return messagesIn(tone[1] as Tone).map(el => ({ el, fit: Fit.Exact, score: 1 }));
  if (!target.quoted && /^(loading )?(spinner|loader)$|^(loading|progress) (indicator|icon|animation)$/i.test(target.phrase ?? target.name ?? target.noun ?? '')) {
    const loaders = drawn().filter(isLoader);
    if (loaders.length) return loaders.map(el => ({ el, fit: Fit.Hint, score: Called.Exactly, called: Called.Exactly }));
  }
  const pool = drawn().filter(el => suits(el, use) && (!kind || !target.name || mayBe(el, kind, use)));
  let hits: Hit[];
  if (!target.name) {
    if (use === 'upload' && !target.scope) return pool.filter(isFileInput).map(el => ({ el, fit: Fit.Exact, score: 0 }));
    hits = byKind(query, pool);
  } else {
    hits = named(query, target.name, pool);
    if (target.noun && !target.quoted) hits.push(...byName(new Wanted(`${target.name} ${target.noun}`), pool).filter(hit => hit.fit === Fit.Exact && use !== 'read'));
    // If the name only stands beside checkboxes that have other labels, prefer the checkbox of the row with that name.
    const ofRow = use === 'tick' && hits.every(hit => hit.fit === Fit.Exact && hit.score === BESIDE_NAMED) ? nearText(target.name, pool) : [];
    if (ofRow.length === 1 || (ofRow.length && !hits.length)) hits = ofRow;
    if (target.scope || !hits.some(hit => hit.fit === Fit.Exact)) {
      const clues = hinted(query, target.name, pool);
      // For "the counter", an element called just that outranks a sentence that mentions the word.
      const describes = !target.quoted && !ACTS.test(use) && /^\p{Ll}/u.test(target.name) && clues.some(hit => hit.score >= Called.Plainly);
      hits = describes ? [...hits.filter(hit => hit.fit === Fit.Exact || takesValue(hit.el)), ...clues] : [...hits, ...clues];
    }
  }
  if (!hits.length && target.name && !target.quoted) hits = underHeading(target.name, pool.filter(isControl));
  // When only checkboxes match a step that types, an editor of that name wins if it has the focus.
  const fields = use === 'type' && hits.every(hit => isCheckable(hit.el)) ? editors(query) : [];
  if (fields.length && (!hits.length || fields.some(hit => contains(hit.el, focused() ?? document.body)))) hits = fields;
  return hits.map(hit => weigh(hit, query));
}

/** A name may begin with a word of its heading: "billing city" for the City under "Billing address". */
function underHeading(name: string, controls: Element[]): Hit[] {
  const parts = name.split(/\s+/);
  for (let cut = 1; cut < Math.min(parts.length, 3); cut++) {
    const heading = new Wanted(parts.slice(0, cut).join(' '));
    const found = byName(new Wanted(parts.slice(cut).join(' ')), controls).filter(hit => hit.fit === Fit.Exact && heading.fit(sectionOf(hit.el)) !== Fit.None);
    if (found.length) return found.map(hit => ({ ...hit, fit: Fit.Partial }));
  }
  return [];
}

/** A checkbox with no label of its own goes by the text of its row. */
function nearText(name: string, pool: Element[]): Hit[] {
  const all = pool.map(el => ({ el, fit: Fit.Exact, score: 0 }));
  return selecting(narrow(all, 'in', placesOf({ name, quoted: true, kind: 'row' }))).map(hit => ({ ...hit, doubtful: true }));
}

/** The places that a scope may mean, such as the rows for: in the "Ann Lee" row. */
export function placesOf(target: Target, counting = false): Place[] {
  const isRow = target.kind === 'row' || target.kind === 'item';
  const byText = target.name && !target.ordinal && (isRow || !target.kind || target.kind === 'section' || target.kind === 'column');
  const frame = ownFrame({ target, use: 'scope' });
  if (frame.length) return frame.map(hit => ({ hit, isText: false, isRow }));
  if (target.name && byText) {
    let texts = anchors(new Wanted(target.name));
    // What is "my" to the tester is "your" on the page.
    if (!texts.length && !target.quoted && /^my /i.test(target.name)) return placesOf({ ...target, name: 'Your' + target.name.slice(2) });
    if (!texts.length && withoutSort(target)) texts = anchors(new Wanted(withoutSort(target))).filter(hit => hit.fit === Fit.Exact);
    if (target.scope) texts = narrow(texts, target.scope.relation, placesOf(target.scope.target));
    // A section that has a title is not known by a word in one of its sentences.
    if (target.kind === 'section' || target.kind === 'column') texts = texts.filter(({ el, fit }) => fit === Fit.Exact || closest(el, at => isTitle(at) || isControl(at)) || !headingsOver(el).some(areaOf));
    const generic = !target.quoted && /^\p{Ll}/u.test(target.name) && !isRow;
    texts = top(texts, hit => hit.fit).filter(hit => hit.fit === Fit.Exact || !generic);
    const places = texts.map(hit => ({ hit, isText: true, isRow }));
    if (isRow || (places.length && !generic)) return places;
    const called = byHint(words(target.name), drawn().filter(el => isSeen(el) && !isControl(el)));
    const areas = called.length || places.length ? top(called, hit => Math.min(hit.score, Called.Plainly)) : byDescription({ target, use: 'scope' });
    return [...places, ...areas.map(hit => ({ hit, isText: false, isRow }))];
  }
  // "In the header" means any header: the element inside decides which. A count is of one list.
  const single = target.name || target.ordinal || target.scope || target.selector || (counting && /^(list|table)$/.test(target.kind ?? ''));
  const found = single ? search({ target, use: 'scope' }) : onItsSide(candidates({ target, use: 'scope' }), target);
  return found.map(hit => ({ hit, isText: !AREAS.test(target.kind ?? '') && !!target.name, isRow: false }));
}

/** An item that takes no click itself is opened by its only link. */
function openerOf(item: Hit): Hit {
  const controls = isClickable(item.el) ? [] : drawnIn(item.el).filter(isControl);
  return controls.length === 1 && KINDS.link(controls[0]) ? { ...item, el: controls[0] } : item;
}

function inScope(hits: Hit[], { target, use }: Query): Hit[] {
  if (!hits.length || !target.scope) return hits;
  return ACTS.test(use) && isInformalPlace(target) ? aloneOutside(hits, target) : narrow(hits, target.scope.relation, placesOf(target.scope.target, use === 'count'));
}

/** What the words fit within their scope: by name if anything has it, and else in the looser ways that people speak. */
function fitting(query: Query): Hit[] {
  const { target, use } = query;
  let hits = [countedAs(query), ownFrame(query)].find(found => found.length) ?? candidates(query);
  if (use === 'read') hits = hits.filter(hit => !KINDS.frame(hit.el));
  if (!hits.length) hits = byDescription(query);
  if (!hits.length && !target.quoted) hits = markedCurrent(target);
  if (!hits.length && use === 'type') hits = onlyField(target);
  hits = inScope(hits, query);
  if (hits.some(hit => use !== 'click' || closest(hit.el, isClickable))) return hits;
  const parts = inScope(byParts(query), query);
  return parts.length ? parts : hits;
}

/** The best hits for a query, in page order. More than one means that they fit equally. */
export function search(query: Query): Hit[] {
  return skim(tellingNames(query), () => onlyIfSure(searchDrawn(query))) ?? searchDrawn(query);
}

/** The names of which a row must have one to bear on a query. There are none if every row counts, as for "the third". */
function tellingNames({ target, use }: Query): string[] {
  const chain = [target];
  for (let scope = target.scope; scope; scope = scope.target.scope) chain.push(scope.target);
  if (use === 'count' || use === 'read' || chain.some(({ ordinal, selector }) => ordinal || selector)) return [];
  // Every row may have an Edit button, but only the row that the step names matters.
  const inNamedRow = target.scope?.relation === 'in' && target.scope.target.kind === 'row' && !!target.scope.target.name;
  return inNamedRow || target.name ? chain.slice(Number(inNamedRow)).flatMap(({ name }) => name || []) : [];
}

function onlyIfSure(hits: Hit[]): Hit[] | undefined {
  return hits.length === 1 && hits[0].fit === Fit.Exact && !hits[0].doubtful && !hits[0].looseScope ? hits : undefined;
}

function searchDrawn(query: Query): Hit[] {
  const { target, use } = query;
  // A row is ticked by its checkbox.
  const boxes = use === 'tick' && target.kind === 'row' ? search({ target: { kind: 'checkbox', scope: { relation: 'in', target } }, use }) : [];
  if (boxes.length) return selecting(boxes);
  if (target.phrase && use !== 'count' && use !== 'scope') {
    const whole = search({ target: { name: target.phrase, quoted: true }, use });
    const exact = whole.filter(hit => hit.fit === Fit.Exact && !hit.doubtful && (!ACTS.test(use) || isClickable(hit.el)));
    if (exact.length) return exact;
  }
  let hits = fitting(query);
  if (ACTS.test(use)) hits = modalFirst(hits);
  hits = top(qualified(hits, target), hit => hit.fit);
  const many = use === 'count' || !!target.ordinal;
  if (!many && hits.length > 1 && hits.length < 500) hits = top(hits, hit => Number(isUsable(hit.el)));
  if (many && hits[0]?.fit === Fit.Hint) hits = top(hits, hit => Math.min(hit.called ?? 0, Called.Plainly));
  else hits = top(hits, hit => hit.score);
  hits = [...new Map(hits.map(hit => [hit.el, hit])).values()].sort((a, b) => orderOf(a.el) - orderOf(b.el));
  if (hits[0]?.fit === Fit.Hint || target.kind === 'item') hits = outermost(hits);
  if (!many) hits = withoutEchoes(inPager(justOpened(preferred(hits, target))));
  if (many) hits = inScreenOrder(hits, hit => hit.el);
  if (target.ordinal) {
    const usable = hits.length < 500 && openDialog() ? top(hits, hit => Number(isUsable(hit.el))) : hits;
    const picked = usable.at(target.ordinal > 0 ? target.ordinal - 1 : target.ordinal);
    return picked ? [use === 'click' && target.kind === 'item' ? openerOf(picked) : picked] : [];
  }
  return !many && !target.name && target.kind && hits.length > 1 ? principal(hits, target.kind) : hits;
}

/**
 * A key for what a click on the element does, or '' if that is unknown. Elements with the same key are interchangeable,
 * so they are not ambiguous.
 */
export function effectOf(el: Element): string {
  if (el instanceof HTMLAnchorElement && !/^(#|javascript:|$)/.test(attr(el, 'href')) && !closest(el, isRepeated)) return 'link ' + el.href;
  const form = formOf(el);
  const sends = (el instanceof HTMLButtonElement || el instanceof HTMLInputElement) && el.type === 'submit' && (attr(el, 'name') || (form && attr(form, 'method') && !rowKey(el)));
  return form && sends && !closest(el, isRepeated) ? `submit ${adopt(form)} ${attr(el, 'name') || nameOf(el)} ${attr(el, 'value')} ${attr(el, 'formaction')}` : '';
}

/** Whether a row has a data-id or the like. A script may read that, so identical links in two such rows can do different things. */
function isRepeated(el: Element): boolean {
  return isMarkedRow(el) && [...el.attributes].some(({ name }) => /^data-.*(id|key)$/.test(name));
}
