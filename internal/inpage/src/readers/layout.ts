// Reading how the page is laid out: what is in view, overlapped or cut off, and what scrolls.

import { boxOf } from '../dom';
import { type Box, heightOf, widthOf } from '../layout/boxes';
import { called, partInView } from '../layout/ink';
import { cutIn, pageScrollers, slackOf, widestIn } from '../layout/overflow';
import { coverOf, overlap as overlapOf } from '../layout/overlap';
import { drawnIn, faceOf, isSeen } from '../visible';
import { otherElement } from './elements';
import type { Asked, Reader, Seen } from './reader';

const parts = new WeakMap<Element, Box | undefined>();

/** In view is at least half of what could fit in the window, since a sliver is of no use to anyone. */
function view(el: Element, { expected }: Asked): Seen {
  const [part, box] = [parts.get(el), boxOf(faceOf(el))];
  if (!part) return { matches: false, observed: '', unsure: 'the browser has not drawn the element' };
  const share = (width: number, height: number): number => (widthOf(part) * heightOf(part)) / (width * height) || 0;
  const whole = share(box.width, box.height);
  const matches = isSeen(el) && (expected === 'in view' ? share(Math.min(box.width, innerWidth), Math.min(box.height, innerHeight)) >= 0.5 : whole >= 0.99);
  const where = box.top >= innerHeight ? `${Math.round(box.top - innerHeight)} px below the window` : box.bottom <= 0 ? `${Math.round(-box.bottom)} px above the window` : 'none of it is in view';
  return { matches, observed: whole ? `${Math.round(whole * 100)}% of it is in view` : where };
}

function overlapped(el: Element, { question }: Asked): Seen {
  const cover = coverOf(el);
  const by = cover ? called(cover) : question.within?.usable === false ? 'something over its frame' : '';
  return { matches: by !== '', observed: by ? `overlapped by ${by}` : 'nothing overlaps it' };
}

const cut = (loss: string): Seen => ({ matches: loss !== '', observed: loss || 'nothing is cut off' });

const FACTS: Record<string, (el: Element, asked: Asked) => Seen> = {
  'in view': view, 'fully in view': view, overlapped, 'cut off': el => cut(cutIn(faceOf(el), false)),
};

export const layout: Reader = {
  async prepare(elements, { expected = '' }) {
    if (expected.endsWith('in view')) await Promise.all(elements.map(async el => parts.set(el, await partInView(faceOf(el)))));
  },
  element(el, asked) {
    const { check, expected, question } = asked;
    if (!Object.hasOwn(FACTS, expected)) throw new Error(`darn: "${expected}" is not a layout that darn can check`);
    return { ...FACTS[expected](el, asked), fault: `${question.subject?.name} is ${check.not ? '' : 'not '}${expected}`, searched: true };
  },
  page({ check, expected }) {
    if (expected !== 'cut off') throw new Error(`darn: say which element is or is not ${expected}`);
    return { ...cut(cutIn(document.body ?? document.documentElement, true)), fault: `${check.not ? 'some' : 'no'} text is cut off`, searched: true };
  },
  everyFrame: true,
};

export const overlap: Reader = {
  element(el, asked) {
    const other = otherElement(el, asked);
    if (typeof other === 'string') return { matches: false, observed: '', unsure: other };
    const matches = overlapOf(faceOf(el), faceOf(other));
    const { subject, other: sought } = asked.question;
    return { matches, observed: '', fault: `${subject?.name} ${matches ? 'overlaps' : 'does not overlap'} ${sought?.name}`, searched: true };
  },
};

function scrolling(candidates: Element[], { expected }: Asked, name = 'the page'): Seen {
  if (!/^(horizontal|vertical)$/.test(expected)) throw new Error('darn: a scrollbar is horizontal or vertical');
  const across = expected === 'horizontal';
  const scroller = candidates.find(el => slackOf(el, across));
  if (!scroller) return { matches: false, observed: 'it does not scroll that way', fault: `${name} has no ${expected} scrollbar`, searched: true };
  const widest = across && widestIn(scroller);
  const observed = `it is ${slackOf(scroller, across)} px too ${across ? 'wide' : 'tall'}${widest ? `, and ${called(widest)} reaches furthest` : ''}`;
  return { matches: true, observed, fault: `${name} has a ${expected} scrollbar`, searched: true };
}

export const scrollbar: Reader = {
  page: asked => scrolling(pageScrollers(), asked),
  // A table or list is often scrolled by a wrapper that holds nothing else.
  element: (el, asked) => scrolling([...drawnIn(el), ...(el.parentElement?.childElementCount === 1 ? [el.parentElement] : [])], asked, asked.question.subject?.name),
};
