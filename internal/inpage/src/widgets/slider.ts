// Sliders and spinners that are no input, and tell their value through ARIA.

import { amountIn } from '../compare/numbers';
import { attr } from '../dom';
import { faceOf } from '../visible';
import { fold } from '../words';

export interface Notch {
  now: number;
  min: number;
  max: number;
  /** The value in words, if it has any. */
  text: string;
}

/** A range input that is kept out of sight only takes the keys for a slider that is drawn around it. */
const isHiddenRange = (el: Element): boolean => el.matches('input[type=range]') && faceOf(el) !== el;

export const isSlider = (el: Element): boolean =>
  isHiddenRange(el) || (el.matches('[role=slider], [role=spinbutton]') && !el.matches('input, :read-write') && !el.querySelector('input:not([type=hidden])'));

export function notchOf(el: Element): Notch {
  const number = (name: string, otherwise: number): number => (attr(el, name) ? Number(attr(el, name)) : otherwise);
  const { MAX_SAFE_INTEGER: far } = Number;
  if (el instanceof HTMLInputElement) return { now: el.valueAsNumber, min: number('min', 0), max: number('max', 100), text: attr(el, 'aria-valuetext') };
  return { now: number('aria-valuenow', 0), min: number('aria-valuemin', -far), max: number('aria-valuemax', far), text: attr(el, 'aria-valuetext') };
}

export function standsAt(el: Element, value: string): boolean {
  const { now, text } = notchOf(el);
  return (!!text && fold(text) === fold(value)) || Math.abs(now - (amountIn(value)?.value ?? NaN)) < 1e-9;
}
