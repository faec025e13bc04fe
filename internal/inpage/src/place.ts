// Where an element is in the window, to mark it on a screenshot.

import { styleOf } from './dom';

/** A box in CSS pixels, with the size of the window that it is measured in. */
export interface Place {
  box: [number, number, number, number];
  window: [number, number];
}

/** For a frame the box is that of its content. With show, an element outside the window is scrolled into it. */
export function placeOf(el: Element, show: boolean): Place {
  let box = el.getBoundingClientRect();
  if (show && (box.bottom <= 0 || box.right <= 0 || box.top >= innerHeight || box.left >= innerWidth)) {
    el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    box = el.getBoundingClientRect();
  }
  const framed = el.matches('iframe, frame');
  const left = framed ? el.clientLeft + parseFloat(styleOf(el).paddingLeft) : 0;
  const top = framed ? el.clientTop + parseFloat(styleOf(el).paddingTop) : 0;
  return {
    box: [Math.round(box.x + left), Math.round(box.y + top), Math.round(box.width), Math.round(box.height)],
    window: [innerWidth, innerHeight],
  };
}
