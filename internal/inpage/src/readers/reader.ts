// What a reader is. Each entry of steps.Readers has one here, under the same name.

import type { AddOnName } from '../addons';
import type { Outcome, Situation } from '../engine/situation';
import type { Check, Memory, Question, Traffic } from '../protocol';

export interface Asked {
  check: Check;
  expected: string;
  question: Question;
  memory: Memory;
  traffic: Traffic;
}

/** What a reader saw. */
export interface Seen {
  /** For an input's effect: it may leave no trace in the page. See Confirmation in engine/effect.ts. */
  unshown?: boolean;
  /** Whether it compares as the check says, before the check's "not" is applied. */
  matches: boolean;
  /** The same, just before the last action, if that is known. */
  was?: boolean;
  /** For a failure's message. */
  observed: string;
  /** What is wrong if the check does not hold, where "is not as expected" would say too little. */
  fault?: string;
  /** More for that message, a line each. */
  details?: string[];
  /** What "remember" keeps, and what an order is judged by. */
  value?: string;
  /** All the text that was read. */
  text?: string;
  /** Why the page cannot answer this check either way. */
  unsure?: string;
  /** It searched for something, so "not" says that the thing is absent. */
  searched?: boolean;
  /** It is content that may come and go, so on a newly loaded page the check passes at once, without waiting for it to settle. */
  prompt?: boolean;
  /** It is a message or a sign of progress, which is meant to go again. */
  fleeting?: boolean;
  /** It was seen only in the site's header, footer, navigation or sidebar. */
  framed?: boolean;
  secret?: boolean;
  /** The index of the download that satisfied the check. */
  claims?: number;
}

export interface Reader {
  /** The library that it needs. Such a reader looks only at a settled page. */
  addOn?: AddOnName;
  /** Takes the measurements that need waiting for, of the subject's elements in this frame, before each look. */
  prepare?: (elements: Element[], question: Question) => Promise<void>;
  element?: (el: Element, asked: Asked) => Seen;
  page?: (asked: Asked) => Seen;
  /** Reads a value that the test itself holds. */
  value?: (text: string, asked: Asked) => Seen;
  /** Decides a check of something that is not in the page, such as an email. The page's state plays no part. */
  apart?: (s: Situation, check: Check) => Outcome;
  /** page is asked of every visible frame, and one match is enough. */
  everyFrame?: boolean;
  /** What it reads is no part of the page, and so counts on an error page too. */
  pageless?: boolean;
}
