// The closed menus, tabs and disclosures that hide an element, and the controls that open them.

import { rowKey } from './context';
import { attr, closest, contains, lineage, rootOf } from './dom';
import { plainName } from './labels';
import { normalSpace } from './locate';
import { givenNames, labelsOf, nameOf, placeholderOf } from './names';
import { isControl, takesValue } from './roles';
import { narrow } from './scope';
import { placesOf } from './search';
import { directText } from './text';
import { traitsOf } from './traits';
import { type Fingerprint, Fit, type Target, type Traits } from './types';
import { isSeen, isUsable } from './visible';
import { clip, Wanted } from './words';

const CONTROLS = 'a, button, input, select, textarea, summary, [role], [tabindex]';
/** Bounds the work on a table in which every row has the same menu. */
const MOST_NAMESAKES = 200;

/** The control that shows and hides a container, by what the markup declares. */
function openerOf(box: Element): Element | null {
  if (box.parentElement instanceof HTMLDetailsElement && box.localName !== 'summary') return box.parentElement.querySelector(':scope > summary');
  const [root, id] = [rootOf(box), CSS.escape(attr(box, 'id'))];
  const declared = id && root.querySelector(`[aria-controls~="${id}"], [popovertarget="${id}"], [role=tab][href="#${id}"]`);
  const labelling = box.matches('[role=menu], [role=tabpanel], [role=region]') && root.getElementById(attr(box, 'aria-labelledby'));
  const before = box.previousElementSibling?.matches('[aria-expanded], [aria-haspopup]') && !box.previousElementSibling.hasAttribute('aria-controls') && box.previousElementSibling;
  const opens = (el: Element): boolean => el.matches('[aria-expanded], [aria-haspopup], [popovertarget], [role=tab]') && !el.matches('[aria-haspopup=dialog]') && !takesValue(el);
  return [declared, labelling, before].find((el): el is Element => !!el && opens(el) && !contains(box, el)) ?? null;
}

/**
 * The controls that open the containers around an element, innermost first. An element in a closed dialog has none:
 * opening a dialog is a step of its own.
 */
function openersOf(el: Element): { opener: Element; box: Element }[] {
  const chain = lineage(el).slice(0, -2);
  const dialog = chain.findIndex(at => at.matches('dialog, [role=dialog], [role=alertdialog]'));
  if (dialog >= 0 && !isSeen(chain[dialog])) return [];
  return chain.flatMap(box => {
    const opener = openerOf(box);
    return opener ? [{ opener, box }] : [];
  });
}

/** A name from the markup alone, since nothing hidden has a visible text. */
function writtenName(el: Element): string {
  const labelled = labelsOf(el).length > 0 || el.hasAttribute('aria-label');
  const own = takesValue(el) ? '' : el instanceof HTMLInputElement ? el.value : normalSpace(el);
  return plainName(clip((labelled && (!own || el instanceof HTMLInputElement) ? givenNames(el)[0] : own) || placeholderOf(el) || attr(el, 'title')));
}

function namesakes(name: string | undefined): Element[] {
  const wanted = plainName(name ?? '');
  const quick = new Wanted(wanted);
  // A plain link or button is called by its text, which is much quicker to test than its name.
  const saysOtherwise = (el: Element): boolean => /^(a|button)$/.test(el.localName) && !el.hasAttribute('role') && !!el.textContent?.trim() && !quick.mayBeIn(el.textContent);
  const found: Element[] = [];
  for (const el of wanted ? document.querySelectorAll(CONTROLS) : []) {
    if (!saysOtherwise(el) && writtenName(el) === wanted && isControl(el) && found.push(el) === MOST_NAMESAKES) break;
  }
  return found;
}

const titleOf = (opener: Element): string => clip(nameOf(opener) || normalSpace(opener)) || opener.localName;

/** The names of the menus, tabs and disclosures that hold an element or any other of its name. */
export function holdersOf(el: Element, traits: Traits): string[] {
  if (!isControl(el)) return [];
  return [...new Set([el, ...namesakes(traits.name)].flatMap(openersOf).map(({ opener }) => titleOf(opener)))].slice(0, 8);
}

/** Whether a hidden element with the recorded name is the recorded element, moved to a new place. */
function hasMoved(el: Element, was: Fingerprint): boolean {
  const now = traitsOf(el, 'own');
  const marks = (['id', 'test_id', 'field', 'href'] as const).filter(key => was[key] && now[key] && !/\d|^#$/.test(was[key]));
  const field = /^(input|select|textarea)$/.test(was.tag) && !/^(submit|button|reset|image)$/.test(was.type ?? '');
  if (now.path === was.path || field !== takesValue(el) && !el.matches('[role*=checkbox], [role=switch], [type=checkbox], [type=radio]')) return false;
  if (marks.length) return marks.some(key => was[key] === now[key]);
  // Each tab and panel may have a Save of its own, so a button's name is not enough there.
  return field || closest(el, '[role=menu], [role=menuitem], [popover]') !== null
    || openersOf(el).some(({ opener }) => opener.hasAttribute('aria-haspopup') || (!!was.section && titleOf(opener) === was.section));
}

/**
 * For healing: the control to click so that a lost element shows, if it has moved into a menu, tab or disclosure. Null
 * unless there is exactly one.
 */
export function wayTo(was: Fingerprint, target: Target): Element | null {
  const known = was.holders ?? [];
  const places = target.scope ? placesOf(target.scope.target) : [];
  const inPlace = (opener: Element): boolean => {
    if (target.scope) return narrow([{ el: opener, fit: Fit.Exact, score: 0 }], target.scope.relation, places).length > 0;
    const key = rowKey(opener);
    return !was.row || !key || clip(directText(key)) === was.row;
  };
  const ways = namesakes(was.name).filter(el => !isSeen(el) && hasMoved(el, was)).flatMap(el => {
    const openers = openersOf(el);
    const way = openers.find(({ opener, box }) => isSeen(opener) && !isSeen(box))?.opener;
    // If the element was already in this menu when it was recorded, an earlier step should have opened the menu. That
    // is a bug, and must not be healed.
    const isNew = way && !known.includes(titleOf(way));
    return isNew && isUsable(way) && inPlace(way) ? [way] : [];
  });
  const stillThere = (title: string): boolean => [...document.querySelectorAll(CONTROLS)].some(el => isSeen(el) && titleOf(el) === title);
  return ways.length === 1 && known.every(stillThere) ? ways[0] : null;
}
