// Finding a part of the page from a description that is not its text, such as "the user menu" or "the results".

import { isMarkedRow, landmarkOf, openDialog, peersOf } from './context';
import { attr, boxOf, closest, contains, lineage, parentOf } from './dom';
import { inSiteFrame, mainHeadings } from './health';
import { glyphOf, namesPicture, spokenWords } from './icons';
import { isClosedMenu } from './intents/menus';
import { byHint } from './named';
import { iconOf, nameOf, namesOf } from './names';
import { isLoginForm, isPassword } from './purpose';
import { Called } from './ranking';
import { isClickable, isField, isPressable, KINDS, roleOf } from './roles';
import { thingsIn } from './sets';
import { directText, shortText, writtenText } from './text';
import { Fit, type Hit, type Query } from './types';
import { drawn, drawnIn, isSeen } from './visible';
import { codeWords, stem, words } from './words';

const shown = (test: (el: Element) => boolean, root?: Element): Element[] => (root ? drawnIn(root) : drawn()).filter(el => test(el) && isSeen(el));
const fieldsOf = (area: Element): Element[] => shown(el => isField(el) && roleOf(el) !== 'searchbox', area);
const sizeOf = (el: Element): number => boxOf(el).width * boxOf(el).height;

/** A dialog that asks for a yes or a no. Its text must have the step's other words: "delete", in "the delete confirmation". */
function questions(about: string[]): Element[] {
  const dialog = openDialog();
  if (!dialog || fieldsOf(dialog).length > 1 || shown(el => isPressable(el) && /\p{L}{2}/u.test(shortText(el)), dialog).length < 2) return [];
  const said = words(writtenText(dialog)).map(stem);
  return about.every(word => said.includes(stem(word))) ? [dialog] : [];
}

/** The forms that make or change a record. One that changes it starts with that record's values. */
function recordForms(filled: boolean): Element[] {
  const holdsText = (el: Element): boolean => !isPassword(el) && !!(el as HTMLInputElement).value;
  return shown(KINDS.form).filter(form => !inSiteFrame(form) && !isLoginForm(form) && fieldsOf(form).length > 1 && fieldsOf(form).slice(0, 1).some(holdsText) === filled);
}

/** The page's main list or table: the largest one outside its header, footer and navigation. */
function listings(): Element[] {
  const filled = (el: Element): boolean => drawnIn(el).some(inner => isMarkedRow(inner) || peersOf(inner).length > 0);
  const ofItems = (el: Element): boolean => el.childElementCount > 0 && [...el.children].every(KINDS.item);
  const all = shown(el => (((KINDS.list(el) || KINDS.table(el)) && filled(el)) || ofItems(el)) && !inSiteFrame(el));
  const largest = Math.max(...all.map(sizeOf));
  return all.filter(el => sizeOf(el) === largest).slice(0, 1);
}

/** The controls, or the pictures in them, that are called by one of some words. */
function controlsCalled(names: string[], pool: Element[]): Element[] {
  const called = names.flatMap(name => byHint([name], pool)).filter(hit => hit.score >= Called.Mentioned).flatMap(hit => closest(hit.el, isClickable) ?? []);
  return [...new Set(called)].filter(el => !isField(el) && !closest(el, '[role=menu]'));
}

/** What opens the menu of the person who is logged in. */
function accountMenus(): Element[] {
  const framed = shown(el => /header|nav|sidebar/.test(landmarkOf(el)) || boxOf(el).bottom + scrollY < 100);
  const named = framed.filter(el => isClosedMenu(el) && /\b(user|account|profile)\b/i.test(nameOf(el)));
  const pictured = controlsCalled(['avatar'], framed).filter(el => !/^(users|accounts|people)$/i.test(nameOf(el)));
  const opens = pictured.filter(el => lineage(el).slice(0, 2).some(isClosedMenu));
  return [named, opens, pictured].find(found => found.length) ?? [];
}

/** The buttons with no words that open a menu of further commands. */
function commandMenus(): Element[] {
  const mute = shown(el => isClickable(el) && !isField(el) && (!/\p{L}{2}/u.test(shortText(el)) || glyphOf(el).length > 0));
  const dotted = mute.filter(el => /\b(more|actions|options)\b/i.test(nameOf(el)) || controlsCalled(['kebab'], [el]).length > 0);
  return dotted.length ? dotted : mute.filter(el => isClosedMenu(el) && !!closest(parentOf(el), at => isMarkedRow(at) || KINDS.item(at)) && !inSiteFrame(el));
}

/** The icons whose markup does not say what they show. Only their place can tell which is meant. */
function unnamedIcons(): Element[] {
  return shown(el => el.matches('svg, i, img') && closest(el, isClickable) !== null && !shortText(closest(el, isClickable) ?? el))
    .filter(el => !nameOf(closest(el, isClickable) ?? el) && !words(iconOf(el).replace(/\b(dropdown )?menu\b/, '')).length);
}

/** A number by itself, that its label or the control around it calls by some words: "the unread count". */
function counters(about: string[]): Element[] {
  const said = (el: Element): string[] => words(`${namesOf(el).map(name => name.text).join(' ')} ${shortText(closest(el, isPressable) ?? el)}`).map(stem);
  return shown(el => /^\(?\d+\+?\)?$/.test(directText(el)) && about.every(word => said(el).includes(stem(word))));
}

const RESULTS = /^((search|filtered|matching) )?(results?|records|entries|rows|items)( (list|table|grid))?$/;
const ACCOUNT = /^(user|account|profile|avatar)( (profile|account|avatar))?( (menu|icon|button|dropdown|picture))*$|^avatar\b/;
const COMMANDS = /^((three|3) (vertical )?dots?|dots|kebab|ellipsis|overflow|meatballs?)\b|^((row|more) )?(actions?|options|more) (menu|icon|dropdown)\b/;

function described({ target: { name = '', noun = '', kind = '', scope }, use }: Query): Element[] {
  const said = words(name);
  const whole = words(`${name} ${noun}`).join(' ');
  if (kind === 'dialog') return /^confirm/.test(said.at(-1) ?? '') ? questions(said.slice(0, -1)) : [];
  if (kind === 'form' && /^(log|sign) ?in$/.test(said.join(' '))) return shown(KINDS.form).filter(isLoginForm);
  if (kind === 'form') return /^(edit|update|new|add|create)$/.test(said.join(' ')) ? recordForms(/^(edit|update)/.test(name)) : [];
  const [, counted] = /^(.+) (?:count|counter|badge)$/.exec(whole) ?? [];
  if (counted && use === 'read') return counters(words(counted));
  if (/^(scope|area|read)$/.test(use) && RESULTS.test(whole)) return listings();
  if (!/^(click|point|select)$/.test(use)) return /^(list|table)$/.test(kind) && /^\p{Ll}/u.test(name) ? listings() : [];
  if (ACCOUNT.test(whole) && (noun || whole === 'avatar')) return accountMenus();
  if (COMMANDS.test(whole)) return commandMenus();
  return kind === 'image' && scope && spokenWords(name).every(namesPicture) ? unnamedIcons() : [];
}

/** What a description such as "the confirmation dialog" or "the user menu" fits. A quoted name is never one. */
export function byDescription(query: Query): Hit[] {
  const all = query.target.quoted || !query.target.name ? [] : described(query);
  return all.filter(el => !all.some(inner => inner !== el && contains(el, inner))).map(el => ({ el, fit: Fit.Hint, score: 0, doubtful: true }));
}

/** The entries of the page's main list, when they are counted as "results", or by what the page's heading calls them. */
export function countedAs({ target, use }: Query): Hit[] {
  const noun = stem(words(target.noun ?? '').at(-1) ?? '');
  if (use !== 'count' || target.name || !noun || !/^(item|)$/.test(target.kind ?? '') || /^(item|row|card|tile)$/.test(noun)) return [];
  const titled = [...mainHeadings().map(shortText), document.title].some(title => words(title).some(word => stem(word) === noun));
  const listed = /^(list|table)$/.test(target.scope?.target.kind ?? '') && !target.scope?.target.name;
  if (!(titled || listed || /^(result|record|entry|entri)$/.test(noun)) || (target.scope && !listed)) return [];
  const own = byHint([noun], shown(el => !isClickable(el) || isMarkedRow(el))).some(hit => hit.score >= Called.Plainly && (isMarkedRow(hit.el) || peersOf(hit.el).length > 0));
  return own ? [] : listings().flatMap(listing => thingsIn('', listing)).map(el => ({ el, fit: Fit.Exact, score: 0, doubtful: true }));
}

/** This whole document, if it is in a frame that the words name: "the preview". A frame from another site cannot tell. */
export function ownFrame({ target: { name, kind }, use }: Query): Hit[] {
  if (!frameElement || !name || !document.body || !/^(section|)$/.test(kind ?? '') || !/^(scope|read|area)$/.test(use)) return [];
  const said = ['title', 'aria-label', 'name', 'id', 'class'].flatMap(attribute => codeWords(attr(frameElement!, attribute))).map(stem);
  return words(name).length && words(name).every(word => said.includes(stem(word))) ? [{ el: document.body, fit: Fit.Exact, score: 0, doubtful: true }] : [];
}

/**
 * People call a table "the list", and a list "the table". Returns the page's main listing if it is over three times the
 * size of every element of the named kind, and otherwise those elements.
 */
export function listingOr(own: Element[]): Element[] {
  const main = listings().filter(listing => own.every(el => inSiteFrame(el) || sizeOf(el) * 3 < sizeOf(listing)));
  return main.length ? main : own;
}
