// How darn, and every export, talks to the engine.
//
// The engine finds, reads, compares, confirms an element's identity and says when to wait.
// Its caller, the adapter, only polls, enters frames and sends input:
//
//   function gather(frame, question):               one look at a frame and those in it
//     look = frame.darn.look(question)
//     if look.needs: run that add-on's script in the frame, and look again
//     found = [look.found]
//     for inner in look.inner:                      darn.element(inner.ref) is an <iframe>
//       found += gather(frame inside inner.ref, inner.question)
//     return found
//
//   repeat, until the time is up:
//     answer = the top frame's look.answer, or else top.darn.decide({question, found})
//     memory = answer.memory
//     pass → go on;  fail → fail now;  wait → await darn.changed(), and ask again
//
// When the time is up, the last "wait" is the failure. Every call returns a promise. A call
// that throws because its document went away counts as "wait".
//
// A picture check has "camera" in its question. Once that passes, the adapter takes the picture,
// one windowful at a time, with the same question under other asks:
//
//   repeat:
//     ask "pose" until it passes;  png = a screenshot;  ask "pose" once more, which must pass
//     file = top.darn.addShot({png, name, platform})
//   until there is a file
//   comparison = top.darn.comparePicture({baseline: that file if it exists, check, keep})
//   ask "relax", whatever happened

import type { AddOnName } from './addons';
import type { Match } from './finding';
import type { Aim, Gesture } from './pointer';
import type { Fingerprint, Hop, Locator, Target, Use } from './types';

export type Ask =
  /** Does the check hold? */
  | 'check'
  /** What does the check's reader see? For remembering: the answer has the value. */
  | 'read'
  /** Which element is the subject? With a gesture it also does "ready", and the answer has a point to aim at. */
  | 'find'
  /** Is the subject on the settled page? For optional steps: the value is "yes" or "no". */
  | 'present'
  /** Would input be heard now? Ask before each input that does not come after a "find" with a gesture. */
  | 'ready'
  /** The same, with no input to follow. */
  | 'loaded'
  /** Did the input have its effect on the subject? */
  | 'effect'
  /** Has the page come to rest? */
  | 'settled'
  /** The same, but it passes anyway once the step has waited a short while. */
  | 'lull'
  /** Has what the last input sent arrived? Ask before opening an address, reloading, going back or closing a tab. */
  | 'leave'
  /** Has the server failed, in the page or in a request since the last action? For explaining another failure. */
  | 'fault'
  /** Is the page holding still for a screenshot, and as it was when last asked? */
  | 'pose'
  /** Ends a picture, and lets the page move again. */
  | 'relax'
  /** Did the scenario end well? Ask once, after its last step and before any clean-up. */
  | 'finish';

export interface Question {
  ask: Ask;
  world: World;
  check?: Check;
  /** The check's value, or the text that was typed or chosen, with its variables filled in. */
  expected?: string;
  /** The name of the cookie, or the key in storage, that the check reads. */
  key?: string;
  /** For a comparison with the past: the value that "read" gave before the last action. */
  before?: string;
  subject?: Sought;
  /** The second element of a position or a part. It is always described. */
  other?: Sought;
  gesture?: Gesture;
  effect?: Effect;
  /** With an input: no check comes next, so the engine need take no snapshot of the page. */
  unwatched?: boolean;
  /** For a picture: the secrets to cover in it. The engine sets row, the first row of pixels that is still to be taken. */
  camera?: { secrets?: string[]; row?: number };
  /** Set by the engine on the question for an inner frame. */
  within?: Within;
}

/** The twin of plan.Check. */
export interface Check {
  of: string;
  op?: string;
  not?: boolean;
  attribute?: string;
  each?: boolean;
  options?: string[];
  ignoring?: Target[];
}

export type Effect = 'typed' | 'chosen' | 'ticked' | 'unticked' | 'expanded' | 'collapsed' | 'closed' | 'moved';

/** An element, or a set of them. It is found by the first of ref, locator and target that is there. */
export interface Sought {
  /** What to call it in a message. */
  name?: string;
  /** An element that an earlier answer gave. */
  frames?: number[];
  ref?: number;
  /** A recorded element: the way to its frame or shadow root, its locator, and how to know it. */
  via?: Hop[];
  locator?: Locator;
  is?: Fingerprint;
  /** For an option: the open dropdown that it belongs to. */
  among?: { frames: number[]; ref: number };
  /** The step's own words. Beside a locator, they confirm its row or section. */
  target?: Target;
  use?: Use;
  /**
   * A caption that may come before the value in the element's text, such as "Total". Only older exports send it, as
   * they have no fingerprint.
   */
  label?: string;
  /**
   * Only for darn's own adapter, which finds, records and heals elements itself. slot says which of the action's
   * elements this is, and strict that only its exact name or locator will do.
   */
  slot?: 'subject' | 'other' | 'option';
  strict?: boolean;
}

/** What the page cannot know of itself. */
export interface World {
  /** How long this step has waited, and how long it may. */
  waited_ms: number;
  limit_ms: number;
  /** The time since the last input or navigation began, and which of the two it was. */
  since_action_ms: number;
  by_input: boolean;
  /** The memory of the last answer in this scenario, untouched. */
  memory?: Memory;
  /** The message of the native dialog that the last action opened. */
  dialog?: string | null;
  /** The messages of the alerts since the last action that no step answers. */
  alerts?: string[];
  /** The names of the files that the scenario has downloaded, oldest first. */
  downloads?: string[];
  /** For a check of a file's text: the finished downloads that began after the last action did. */
  files?: SavedFile[];
  /** For a check of an email. */
  mail?: Mailbox;
  /** For a check of cookies or the clipboard. A hidden cookie is HttpOnly, so the page's scripts cannot read it. */
  cookies?: { name: string; value: string; hidden?: boolean }[];
  clipboard?: string;
  /**
   * From an export: the requests to the addresses that it has mocked, oldest first. at is in the terms of Date.now(),
   * and staged says that the mock decided the outcome.
   */
  mocked?: { method: string; url: string; at: number; staged: boolean }[];
  /** What the browser tells of the tab. An export leaves it out, and the engine watches for itself. */
  traffic?: Traffic;
  /** The readyState of the frame that the input is for, if the engine did not look into it. */
  frame_state?: DocumentReadyState;
  /** The back end cannot see into closed shadow roots. */
  blind?: boolean;
}

export interface Traffic {
  /** The status of the document, or 0. */
  status: number;
  /** Why the browser shows its own error page. */
  load_error?: string;
  pending: Request[];
  /** The latest requests that got no answer, or a status from 400 up. */
  failed: Request[];
  /** The time since a script or data request last began or ended. */
  idle_ms: number;
  /** Uncaught exceptions and console errors. */
  console: string[];
}

export interface Request {
  kind: 'document' | 'script' | 'data' | 'other';
  method: string;
  url: string;
  /** The time since it began. */
  age_ms: number;
  /** 0 until the answer's headers arrive. */
  status: number;
}

export interface Look {
  /** Set by the top frame when no inner frame needs to be asked. */
  answer?: Answer;
  /** The frame lacks this add-on, and has not been looked at. */
  needs?: AddOnName;
  inner: { ref: number; question: Question }[];
  /** For "decide". An adapter does not read it. */
  found: unknown;
}

export interface Answer {
  outcome: 'pass' | 'wait' | 'fail';
  memory: Memory;
  /** Why it did not pass. The causes are those of plan.Cause. */
  cause?: 'app' | 'gone' | 'ambiguous' | 'environment' | 'blocked' | 'input';
  message?: string;
  expected?: string;
  observed?: string;
  hint?: string;
  /** More about what was seen, a line each. */
  details?: string[];
  /** What "read" and "present" found. */
  value?: string;
  /** "read" found its element, with nothing in it. */
  empty?: boolean;
  /** The value came from a password field, and is a secret. */
  secret?: boolean;
  /** More that must stay out of every output from now on, such as the token in a link. */
  secrets?: string[];
  /** What "find" found. Enter each of frames in turn, by darn.element(number), to reach it. */
  element?: Match & { frames: number[]; aim?: Aim };
  /** The check passed, and was true before the last action too. */
  held_before?: boolean;
  /** The pass rests on something not being there, so a caller that can open closed shadow roots should do so and ask again. */
  exhaustive?: boolean;
  /** The pass rests on the page having come to rest. */
  rested?: boolean;
  /** When the time is up: all the text that the check read. */
  text?: string;
  /** A choice that the engine made, for the report. */
  note?: string;
}

/** Where an inner frame stands. */
export interface Within {
  frames: number[];
  usable: boolean;
  /** The recorded subject is not in this frame. */
  elsewhere?: boolean;
}

/** What the engine must not forget when the page changes. It is plain JSON. */
export interface Memory {
  /** The page just before the last action. */
  before?: { document: number; at: number; url: string; errors: string[]; login: boolean };
  /** The waits that ran out once, which later steps need not sit through again. */
  excused?: string[];
  /** When each data request began since the last action, to tell polling. */
  repeats?: Record<string, number[]>;
  /** Addresses that the page keeps open by itself. */
  background?: string[];
  /** The document whose error page a check was about. */
  error_expected?: number;
  /** checked: a check has passed since the last action. refusal_expected: one of them was about a refused request. */
  checked?: boolean;
  refusal_expected?: boolean;
  /** The last check that passed while a request or a short timer was pending: where and when, in words, and the text that it saw. */
  provisional?: { document: number; at: number; claim: string; text: string };
  /** The last check that passed while a timer was due: when, whether the action had logged in, and whether only short timers matter. */
  aftermath?: { at: number; logged_in: boolean; brief: boolean };
  /** The whole names of the elements that the scenario has found, by the words that found them. */
  seen?: Record<string, string>;
  /** The indexes in World.downloads of the files that have satisfied a check. A file can satisfy only one. */
  claimed?: number[];
  /**
   * What "that email" refers to: its id, its recipient and the conditions that it met. used lists the emails that
   * earlier checks found, each of which proves only one arrival.
   */
  email?: { id: string; to: string; demands: Demand[]; used: string[]; settled?: boolean };
}

export interface Demand { check: Check; expected: string }

export interface SavedFile {
  /** Its place in World.downloads. */
  index: number;
  name: string;
  /** It is null for a file of more than 5 MB. */
  base64: string | null;
}

/** The emails that have come since the scenario began, oldest first. */
export interface Mailbox {
  /** Those to the addresses that the scenario has asked about. The rest are only counted. */
  emails: Email[];
  elsewhere: number;
  /** The app's address, to which a link must lead. */
  app: string;
}

export interface Email {
  id: string;
  /** It arrived after the last action began. */
  fresh: boolean;
  to: string[];
  /** The address and the name of its author. */
  sender: string[];
  subject: string;
  /** Its HTML as a person reads it, with a line for each block, or else its plain part. */
  text: string;
  links: { text: string; url: string }[];
}
