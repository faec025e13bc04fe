// Catching a field that accepts an amount, and then drops its decimal point or sign when it loses focus: "12.50"
// becomes "1250".

import { amountIn } from '../compare/numbers';
import { overhear } from '../listeners';
import { nameOf } from '../names';
import { fail, type Outcome } from './situation';

const amounts = new Map<HTMLInputElement, { typed: string; became?: string }>();

const digitsOf = (text: string): string => text.replace(/\D/g, '');

function look(): void {
  for (const [field, amount] of amounts) {
    const changed = digitsOf(field.value) === digitsOf(amount.typed) && amountIn(field.value)?.value !== amountIn(amount.typed)?.value;
    if (changed) amount.became = field.value;
  }
}

/** Sending a form may empty its fields, so they are also looked at just before that. */
export function listenForSending(): void {
  overhear('click', look);
}

export function watchAmount(field: HTMLInputElement, typed: string): void {
  amounts.set(field, { typed });
}

/** Stops watching a field, because a later step types into it or checks it, and so judges its value itself. */
export function unwatchAmount(field: Element): void {
  amounts.delete(field as HTMLInputElement);
}

export function spoiledAmount(): Outcome | undefined {
  look();
  const [field, amount] = [...amounts].find(([, { became }]) => became !== undefined) ?? [];
  return field && amount && fail('app', `the field "${nameOf(field)}" did not keep what was typed`, { expected: amount.typed, observed: amount.became });
}
