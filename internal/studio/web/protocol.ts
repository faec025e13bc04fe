// What the page and the server say to each other. The Go types are in state.go, and the calls in socket.go.

export interface Mark {
  kind: 'wanted' | 'nearest' | 'candidates';
  window: [number, number];
  boxes: [number, number, number, number][];
}

export interface Problem {
  message: string;
  hint?: string;
}

export interface Failure extends Problem {
  /** The step of a flow that failed. */
  step?: string;
  expected?: string;
  observed?: string;
  proposal?: string;
  candidates?: string[];
  suggestions?: string[];
  messages?: string[];
  failed_requests?: string[];
  console_errors?: string[];
  response?: string;
  mark?: Mark;
}

export interface Explained {
  line: number;
  step: string;
  reading?: string;
  error?: string;
  hint?: string;
}

export interface LineState {
  line: number;
  status: 'passed' | 'healed' | 'failed' | 'blocked' | 'recorded' | 'next' | 'running';
  notes?: string[];
  heals?: { old_locator: string; new_locator: string; old_name?: string; new_name?: string }[];
  failure?: Failure;
}

export interface Standing {
  scenario: string;
  lines: LineState[];
  done: number;
  total: number;
  stale: boolean;
  by_hand: boolean;
}

export interface Reading {
  lines: Explained[];
  standing: Standing | null;
}

export interface Item {
  id: string;
  kind: 'heal' | 'refusal' | 'text' | 'picture';
  title: string;
  file: string;
  line?: number;
  changes: { step: string; before: string; after?: string; reasons?: string[] }[];
  images: { caption: string; mark?: Mark }[];
  notes?: string[];
  acceptable: boolean;
  candidates?: { text: string; code?: string }[];
}

export interface Question {
  id: number;
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'file' | 'files';
  message: string;
  default: string;
}

export interface State {
  mode: 'idle' | 'playing' | 'recording' | 'checking';
  doing: string;
  first: string;
  address: string;
  files: { name: string; stamp: string; status?: string }[];
  review: { totals: string; items: Item[]; failures: { title: string; file: string; line: number; message: string }[]; error: string };
  played: number;
  page: { url: string; window: [number, number]; tabs: string[]; tab: number } | null;
  recording: { lines: string[]; offers: string[]; pointing: boolean } | null;
  question: Question | null;
  notice: { id: number; text: string; bad: boolean };
}

/** A file's text. The digest is empty if the file is not there. */
export interface Version {
  text: string;
  digest: string;
}

export interface Dropdown {
  options: { label: string; disabled: boolean; selected: boolean }[];
}

export interface Words {
  mark: Mark | null;
  lines: string[];
}

export type Goal = 'end' | 'step' | 'line';

/** Points are in the live page's CSS pixels. Count is a press's clicks, a step through the history, or an index. */
export interface Input {
  kind: 'move' | 'down' | 'up' | 'wheel' | 'key' | 'text' | 'option' | 'go' | 'tab';
  x?: number;
  y?: number;
  across?: number;
  down?: number;
  right?: boolean;
  count?: number;
  text?: string;
}

type Nothing = Record<string, never>;

/** Each call, with what it takes and gives. Those about the live page give nothing while it is in use. */
export interface Calls {
  open: [string, Version];
  /** With theirs, the file had changed and was left alone, and the text is in the file named copy. */
  save: [{ name: string; text: string; replaces: string }, { digest: string; theirs?: Version; copy?: string }];
  setAside: [{ name: string; text: string }, string];
  create: [{ title: string; address: string }, string];
  read: [{ name: string; text: string }, Reading];
  complete: [string, { keep: string; options: string[] }];
  find: [{ step: string; show: boolean }, Mark | null | undefined];
  words: [{ x: number; y: number }, Words | undefined];
  play: [{ name: string; line: number; goal: Goal }, void];
  pause: [Nothing, void];
  stop: [Nothing, void];
  visit: [string, void];
  /** It returns when the recording is stopped. */
  record: [{ name: string; line: number }, string[]];
  check: [string, void];
  point: [boolean, void];
  undo: [Nothing, void];
  reply: [{ id: number; accept: boolean; text: string; files: { name: string; data: string }[] }, void];
  runAll: [Nothing, void];
  decide: [{ id: string; accept: boolean; code: string }, string];
  /** A PNG in Base64. */
  image: [{ id: string; index: number }, string];
}
