// What one frame's window holds, for a picture: secrets to cover, elements to leave out, and the rest by name.

import { attr, boxOf, styleOf } from '../dom';
import { ignoredBy, wordsFor } from '../ignoring';
import { type Box, common, shifted, windowBox } from '../layout/boxes';
import { called, isFilled, isMedia } from '../layout/ink';
import { boxesOf, patternOf } from '../mask';
import { nameOf } from '../names';
import { isControl, isPressable } from '../roles';
import { directText } from '../text';
import type { Target } from '../types';
import { drawn, drawnIn, isSeen } from '../visible';
import type { Contents, Feature } from './scene';

const MOST_FEATURES = 600;

/** With all that is drawn inside it, which may lie outside its box. */
const boxesIn = (el: Element): Box[] => {
  const own = boxOf(el);
  const sticksOut = (box: DOMRect): boolean => box.left < own.left || box.top < own.top || box.right > own.right || box.bottom > own.bottom;
  const inner = styleOf(el).overflow === 'visible' ? drawnIn(el).filter(at => isSeen(at) && (isFilled(at) || directText(at) !== '')).map(boxOf).filter(sticksOut) : [];
  return [own, ...inner].map(box => shifted(box));
};

function featureOf(el: Element, covered: Box[], secret?: RegExp): Feature {
  const box = shifted(boxOf(el));
  const { color, backgroundColor, borderTopColor, borderTopWidth, fontSize, fontWeight } = styleOf(el);
  const words = isControl(el) || isMedia(el) ? nameOf(el) : directText(el);
  const tells = covered.some(cover => common(cover, box)) || (secret && `${words} ${attr(el, 'id')} ${attr(el, 'class')}`.search(secret) >= 0);
  const look = {
    background: backgroundColor,
    ...(borderTopWidth !== '0px' && { border: borderTopColor }),
    ...((directText(el) !== '' || isPressable(el)) && { 'text colour': color, 'text size': fontSize, 'text weight': fontWeight }),
  };
  return { name: tells ? `a ${el.localName} element` : called(el, words), tag: el.localName, box, look };
}

export function survey(values: string[], ignoring: Target[]): Contents {
  const secret = values.length ? patternOf(values) : undefined;
  const inWindow = (box: Box): boolean => !!common(box, windowBox());
  const secrets = (secret ? boxesOf(secret) : []).map(box => shifted(box)).filter(inWindow);
  const ignored = ignoring.flatMap(target => ignoredBy(target).flatMap(boxesIn).map(box => ({ words: wordsFor(target), box })));
  const covered = [...secrets, ...ignored.map(({ box }) => box)];
  const shows = (el: Element): boolean => inWindow(boxOf(el)) && isSeen(el) && !(el as SVGElement).ownerSVGElement
    && (isControl(el) || isFilled(el) || directText(el) !== '' || styleOf(el).borderTopWidth !== '0px');
  return { secrets, ignored, features: drawn().filter(shows).slice(0, MOST_FEATURES).map(el => featureOf(el, covered, secret)) };
}
