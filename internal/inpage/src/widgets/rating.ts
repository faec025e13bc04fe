// Ratings that are a row of radio buttons with no names, known only by their place in it.

import { attr } from '../dom';

/** The number of a star, or nothing for any other element. */
export const starNumber = (el: Element): string => (attr(el, 'role') === 'radio' && !el.textContent?.trim() ? attr(el, 'aria-posinset') : '');

/** A rating may mark every star up to the one that was chosen. */
export function isBelowChosen(star: Element): boolean {
  const next = starNumber(star) && star.parentElement?.parentElement?.querySelector(`[role=radio][aria-posinset="${Number(starNumber(star)) + 1}"]`);
  return !!next && attr(next, 'aria-checked') === 'true';
}
