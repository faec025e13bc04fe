// Checks that passed while a request was still out. A page may show a change at once,
// and take it back when the server refuses it.

import type { Asked, Seen } from '../readers/reader';

let claims = new Map<string, () => boolean>();

export function noteClaim({ check, expected, question }: Asked, again: () => Seen): void {
  const holds = (): boolean => again().matches !== !!check.not;
  claims.set(`${question.subject?.name ?? 'the page'} ${check.of === 'state' ? (check.not ? 'was not' : 'was') : 'showed'} "${expected}"`, holds);
}

/** The first claim that is no longer true, in words. */
export function takenBack(): string {
  return [...claims].find(([, holds]) => !holds())?.[0] ?? '';
}

export function dropClaims(): void {
  claims = new Map();
}
