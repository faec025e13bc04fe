// Checks that passed while the page was still at work. A page may show a change at once,
// and take it back when the server answers.

import type { Asked, Seen } from '../readers/reader';

interface Claim {
  holds: () => boolean;
  /** It is a message or a sign of progress, which is meant to go. */
  fleeting: boolean;
}

const claims = new Map<string, Claim>();

export const claimOf = ({ check, expected, subject }: Asked['question']): string =>
  `${subject?.name ?? 'the page'} ${check?.of === 'state' ? (check.not ? 'was not' : 'was') : 'showed'} "${expected}"`;

export function noteClaim({ check, question }: Asked, seen: Seen, again: () => Seen): void {
  claims.set(claimOf(question), { holds: () => again().matches !== !!check.not, fleeting: !!seen.fleeting });
}

/** The first claim that is no longer true, in words. After a refusal even a message must stay. */
export function takenBack(refused: boolean): string {
  return [...claims].find(([, claim]) => (refused || !claim.fleeting) && !claim.holds())?.[0] ?? '';
}

/** Forgets all claims, or only those that are no longer true. */
export function dropClaims(all: boolean): void {
  for (const [words, claim] of claims) if (all || !claim.holds()) claims.delete(words);
}
