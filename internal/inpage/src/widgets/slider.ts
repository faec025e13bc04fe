// Sliders and spinners that are no input, and tell their value through ARIA.

import { amountIn } from '../compare/numbers';
import { attr } from '../dom';
import { fold } from '../words';

export interface Notch {
  now: number;
  min: number;
  max: number;
  /** The value in words, if it has any. */
  text: string;
}

export const isSlider = (el: Element): boolean => el.matches('[role=slider], [role=spinbutton]') && !el.matches('input, :read-write') && !el.querySelector('input:not([type=hidden])');

export function notchOf(el: Element): Notch {
  const number = (name: string, otherwise: number): number => (attr(el, name) ? Number(attr(el, name)) : otherwise);
  const { MAX_SAFE_INTEGER: far } = Number;
  return { now: number('aria-valuenow', 0), min: number('aria-valuemin', -far), max: number('aria-valuemax', far), text: attr(el, 'aria-valuetext') };
}

export function standsAt(el: Element, value: string): boolean {
  const { now, text } = notchOf(el);
  return (!!text && fold(text) === fold(value)) || Math.abs(now - (amountIn(value)?.value ?? NaN)) < 1e-9;
}
