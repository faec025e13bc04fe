// A claim is a check that has passed, kept so that it can be tested again. A page may show a change at once, and take
// it back when the server answers.

import { oneLine } from '../compare/text';
import { legibleText } from '../legible';
import type { Asked, Seen } from '../readers/reader';
import { takesValue } from '../roles';

interface Claim {
  holds: () => boolean;
  /** It is a message or a sign of progress, which is meant to go. */
  fleeting: boolean;
  /** It is data, which stays until someone changes it. */
  lasting: boolean;
  /**
   * For new text with a number, such as "3 items": the same words with any number. If "4 items" replaces it, the claim
   * was taken back. If the words go too, it was only a message.
   */
  shape?: RegExp;
}

const claims = new Map<string, Claim>();

export const claimOf = ({ check, expected, subject }: Asked['question']): string =>
  `${subject?.name ?? 'the page'} ${check?.of === 'state' ? (check.not ? 'was not' : 'was') : 'showed'} "${expected}"`;

const shapeOf = (text: string): RegExp => new RegExp(oneLine(text).split(/\d+(?:[.,]\d+)*/).map(part => part.replace(/[^\p{L} ]/gu, '.')).join(String.raw`\d[\d.,]*`), 'iu');

/** Whether a check is about data, which should stay: a value, a number, a tick, or text that was there before the action. */
function durability({ check, expected }: Asked, seen: Seen, el?: Element): Pick<Claim, 'lasting' | 'shape'> {
  if (seen.fleeting) return { lasting: false };
  if (check.of === 'state') return { lasting: expected === 'checked' || (expected === 'visible' && !!seen.was) };
  if (check.of !== 'text' || seen.was || (el && takesValue(el))) return { lasting: true };
  return /\d/.test(expected) ? { lasting: true, shape: shapeOf(expected) } : { lasting: false };
}

export function noteClaim(asked: Asked, seen: Seen, again: () => Seen, el?: Element): void {
  claims.set(claimOf(asked.question), { holds: () => again().matches !== !!asked.check.not, fleeting: !!seen.fleeting, ...durability(asked, seen, el) });
}

/** Describes the first claim that is no longer true. Fleeting ones count only if the server refused a request. */
export function takenBack(refused: boolean): string {
  return [...claims].find(([, claim]) => (refused || !claim.fleeting) && !claim.holds())?.[0] ?? '';
}

export const hasLastingClaim = (): boolean => [...claims.values()].some(claim => claim.lasting);

/** The first claim about data that is no longer true, in words. */
export function lastingTakenBack(): string {
  return [...claims].find(([, { lasting, holds, shape }]) => lasting && !holds() && (shape?.test(oneLine(legibleText(document.body))) ?? true))?.[0] ?? '';
}

/** Forgets all claims, or only those that are no longer true. */
export function dropClaims(all: boolean): void {
  for (const [words, claim] of claims) if (all || !claim.holds()) claims.delete(words);
}
