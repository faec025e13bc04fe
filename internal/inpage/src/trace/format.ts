// A trace, as run/trace writes it. Times are milliseconds since the first step began.

import type { serializedNodeWithId } from '@rrweb/types';

export const FORMAT = 1;

export interface Snapshot {
  url: string;
  window: [number, number];
  root: serializedNodeWithId | null;
}

export interface Frame extends Snapshot {
  /** The index of the frame that holds this one, in the node with this "ref". */
  parent: number;
  ref: number;
}

/** What darn adds to a node of rrweb's. */
export interface Extras {
  ref?: number;
  /** It is a popover on show. */
  popped?: boolean;
}

export interface Step {
  text: string;
  status: string;
  start: number;
  end: number;
  frames?: Frame[];
}

/** A console message has a level, and a request a method. */
export interface Happening {
  start: number;
  end: number;
  text: string;
  level?: string;
  method?: string;
  status?: number;
  error?: string;
}

export interface Trace {
  format: number;
  steps: Step[];
  events: Happening[];
  /** An attribute whose value is [n] has the nth of these. */
  shared: string[];
}
