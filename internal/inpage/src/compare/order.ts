// Whether a series of values is in order.

import { momentsIn } from './dates';
import { amountIn, pageLocale } from './numbers';

/** A value that is a number with at most a unit beside it, and not a name that has one, as "Mug 2" has. */
const isQuantity = (text: string): boolean => /^[^\p{L}]*\d|\p{Sc}|^[A-Z]{3} ?\d|^free$/u.test(text);

/** Each value as a date if all are dates, or as a number if all are numbers. Words give null. */
function magnitudes(values: string[], numeric: boolean): number[] | null {
  const amounts = values.map(value => (numeric || isQuantity(value) ? amountIn(value)?.value : undefined));
  return momentsIn(values) ?? (amounts.every(amount => amount !== undefined) ? amounts : null);
}

/** Why the values are not in that order, or nothing if they are. */
export function disorder(values: string[], op: string, numeric: boolean): string {
  const sizes = magnitudes(values, numeric);
  if (numeric && !sizes) return 'they are not all numbers';
  // Apps differ in where they put "Item 10" and "Item 2", and either is alphabetical.
  const collators = [true, false].map(natural => new Intl.Collator(pageLocale(), { numeric: natural, sensitivity: 'base' }));
  const ways = sizes ? [(i: number) => sizes[i - 1] - sizes[i]] : collators.map(collator => (i: number) => collator.compare(values[i - 1], values[i]));
  const faults = ways.map(compare => values.findIndex((_, i) => i > 0 && compare(i) * (op === 'ascending' ? 1 : -1) > 0));
  return faults.includes(-1) ? '' : `"${values[faults[0] - 1]}" comes before "${values[faults[0]]}"`;
}
