// All that the top frame knows when it answers a question.

import { calm, type Calm, challenge } from '../page';
import type { Posed } from '../pictures/pose';
import type { Answer, Memory, Question, Request, Traffic } from '../protocol';
import type { Seen } from '../readers/reader';
import type { Absence } from './absence';
import type { Placed } from './resolve';
import { changesData, followsAction, isToApp, merged, pathOf } from './traffic';

/** What one look at one frame found. */
export interface Finding {
  /** The subject's elements, each with what the reader saw in it. To save time, only the first few have a match. */
  elements: { match?: Placed; seen?: Seen }[];
  /** What the reader saw in the frame as a whole. */
  page?: Seen;
  absence?: Absence;
  /** What the locator finds in place of the recorded element. */
  instead?: string;
  /** Set only by inner frames. The top frame's is worked out when it is needed, since that reads the whole page. */
  calm?: Calm;
  traffic?: Traffic;
  taken_back?: string;
  /** It has a component whose content cannot be seen into. */
  sealed?: boolean;
  posed?: Posed;
}

export type Outcome = Omit<Answer, 'memory'>;
type Cause = NonNullable<Answer['cause']>;

export const PASS: Outcome = { outcome: 'pass' };
export const wait = (cause: Cause, message: string, more: Partial<Outcome> = {}): Outcome => ({ outcome: 'wait', cause, message, ...more });
export const fail = (cause: Cause, message: string, more: Partial<Outcome> = {}): Outcome => ({ outcome: 'fail', cause, message, ...more });

export class Situation {
  readonly memory: Memory;
  readonly traffic: Traffic;
  /** How long a step waits out what may never stop: mutations, animations, timers and images. */
  readonly restlessLimit: number;
  /** How long it waits out what should stop: a request or a loading indicator. */
  readonly loadingLimit: number;

  constructor(readonly question: Question, readonly found: Finding[]) {
    const { world } = question;
    this.memory = world.memory ?? {};
    this.traffic = world.traffic ?? merged(found.flatMap(finding => finding.traffic ?? []));
    this.restlessLimit = Math.min(2000, world.limit_ms / 2);
    this.loadingLimit = Math.min(8000, world.limit_ms * 0.9);
  }

  get name(): string {
    const { subject } = this.question;
    return subject?.name ?? (subject?.locator ? `${subject.locator.by}=${subject.locator.value}` : `"${subject?.target?.name ?? subject?.target?.noun ?? ''}"`);
  }

  /** Says that the subject is not there. */
  get missing(): string {
    const instead = this.found.find(finding => finding.instead)?.instead;
    return `${this.name} is not on the page${instead ? `: its locator finds ${instead}, which is not what was recorded` : ''}`;
  }

  calms(): Calm[] {
    return [calm(), ...this.found.flatMap(finding => finding.calm ?? [])];
  }

  sinceAction(request: Request): boolean {
    return followsAction(request, this.question.world);
  }

  /** The request of the last action that the app refused or failed to serve. */
  refusal(): Request | undefined {
    return this.traffic.failed.find(request => request.kind === 'data' && isToApp(request) && this.sinceAction(request) && (changesData(request) || request.status >= 500));
  }

  /** A fault of the server's in the page, or in a request since the last action, that no check expected. */
  serverError(): Outcome | undefined {
    if (this.traffic.load_error) return fail('environment', `the page could not be loaded: ${this.traffic.load_error}`);
    const request = this.traffic.failed.find(failed => failed.kind === 'data' && failed.status >= 500 && isToApp(failed) && this.sinceAction(failed));
    return request && !this.memory.refusal_expected ? fail('app', describeRefusal(request)) : undefined;
  }

  /** Reports a page that shows nothing but a CAPTCHA or bot check. */
  wall(): Outcome | undefined {
    const { sign, wall } = challenge();
    return wall ? wait('blocked', sign) : undefined;
  }
}

export function describeRefusal(request: Request): string {
  return request.status ? `the server answered ${request.method} ${pathOf(request)} with status ${request.status}` : `${request.method} ${pathOf(request)} got no answer`;
}
