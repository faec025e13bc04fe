// The data that crosses to Go. Each type has its twin in package plan or inpage.

export interface Target {
  name?: string;
  quoted?: boolean;
  phrase?: string;
  kind?: string;
  noun?: string;
  ordinal?: number;
  selector?: string;
  scope?: { relation: string; target: Target };
  hint?: string;
  side?: string;
  having?: string;
  lacking?: string;
}

/** What the step will do with the element, which decides what can answer to a name. */
export type Use =
  | 'click' | 'point' | 'type' | 'tick' | 'select' | 'option' | 'upload'
  | 'read' | 'value' | 'state' | 'count' | 'area' | 'scope';

export interface Query {
  target: Target;
  use: Use;
}

export interface Locator {
  /** With "refs" the caller has evaluated a locator of its own, in any frame, and the value lists what darn.adopt gave for its matches. */
  by: 'css' | 'xpath' | 'selector' | 'refs';
  value: string;
  args?: string[];
  text?: string;
}

export interface Hop {
  into: 'frame' | 'shadow' | 'closed-shadow';
  css: string;
  index?: number;
}

export interface Traits {
  tag: string;
  role?: string;
  name?: string;
  text?: string;
  id?: string;
  field?: string;
  test_id?: string;
  type?: string;
  value?: string;
  placeholder?: string;
  title?: string;
  alt?: string;
  href?: string;
  icon?: string;
  classes?: string[];
  path?: string;
  id_path?: string;
  box?: [number, number, number, number];
  near?: string;
  row?: string;
  section?: string;
  landmark?: string;
  dialog?: string;
  form?: string;
  topic?: string;
  asks?: string;
  blank?: boolean;
}

export interface Fingerprint extends Traits {
  /** A check reads the element, so its own text is left out. */
  reads?: boolean;
  look_alikes?: Traits[];
  /** Where in its row the text stood by which the step names that row. */
  part?: string;
  /** The numbers and ids in its dialog that earlier steps spelled out. */
  spoken?: string;
  /** The menus, tabs and disclosures that held it, or another of its name. */
  holders?: string[];
}

/** How an element's own text counts: as its name, not at all, or only through a label beside it. */
export type Naming = 'own' | 'none' | 'label';

/** How well a name fits, best last. A Hint is a match in an id, class or icon rather than in the text. */
export const enum Fit { None, Hint, Partial, Exact }

/** An element that matches a target. */
export interface Hit {
  el: Element;
  fit: Fit;
  /** Orders hits of one fit. */
  score: number;
  /** For a Fit.Hint, how well its id, class or icon matches the words: see Called in ranking.ts. */
  called?: number;
  /** The hit may only be taken on a settled page. */
  doubtful?: boolean;
  /** It was found as the field that is being edited, wherever that is. */
  editing?: boolean;
  /** The text by which its scope was found, and whether that matched only in part. */
  anchor?: Element;
  looseScope?: boolean;
  /** The step's word for its region named nothing, and was taken as a hint. */
  unplaced?: boolean;
  /** It came from a reference to an element that was found earlier, so its label and anchor are not set here. */
  inHand?: boolean;
  /** The label that names an element which is read. */
  label?: Element;
}

export interface Point {
  x: number;
  y: number;
}
