// The elements that a check leaves out: "ignoring the clock and the advert".

import { codeNames, roleOf } from './roles';
import { search } from './search';
import { membersOf } from './sets';
import { shortText } from './text';
import { Fit, type Target } from './types';
import { drawn, isSeen } from './visible';
import { singular, words } from './words';

const TIME_OF_DAY = /^\d{1,2}:\d\d(:\d\d)?( ?[ap]\.?m\.?)?$/i;
const ADVERT = /^(?!(has|with|no|is|show) )(.* )?(ad|advert|advertisement)s?( (slot|banner|box|unit|space|container))?( \d+)?$/;

/** What people most often leave out, for a page that does not call it by their word. */
const SORTS: [RegExp, (el: Element) => boolean][] = [
  [/^(clock|timer|countdown|time)$/, el => roleOf(el) === 'timer' || TIME_OF_DAY.test(shortText(el))],
  [/^(time|date|timestamp)$/, el => el.localName === 'time' || (el.hasAttribute('datetime') && !el.matches('ins, del'))],
  [/^(ad|advert|advertisement)$/, el => codeNames(el).some(name => ADVERT.test(name.join(' ')))],
  [/^(video|animation)$/, el => el.localName === 'video'],
];

export const wordsFor = ({ name, noun, kind, selector }: Target): string => selector ?? [name, noun ?? kind].filter(Boolean).join(' ');

/** The elements in this frame that a target to ignore means. A partial match is never ignored. */
export function ignoredBy(target: Target): Element[] {
  const said = words(wordsFor(target)).join(' ');
  const one = words(said).map(singular).join(' ');
  const plain = !target.quoted && !target.selector;
  const sort = plain && !target.scope && !target.ordinal ? SORTS.find(([name]) => name.test(one))?.[1] : undefined;
  const ways = [
    () => (target.kind === 'column' || (plain && one !== said) ? membersOf(target) : []),
    // Where a label stands beside a value, it is the value that changes.
    ...(['read', 'state'] as const).map(use => () => search({ target, use }).filter(hit => hit.fit !== Fit.Partial).map(hit => hit.el)),
    () => (sort ? drawn().filter(el => isSeen(el) && sort(el)) : []),
  ];
  return ways.reduce<Element[]>((found, way) => (found.length ? found : way()), []);
}
