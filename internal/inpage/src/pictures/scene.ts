// What the engine and the add-on for pictures tell each other. protocol.ts shows how an adapter takes a picture.

import type { Box } from '../layout/boxes';

/** Something that a picture shows, so that a difference can be put into words. */
export interface Feature {
  /** `the button "Pay"`, with no secret in it. */
  name: string;
  tag: string;
  box: Box;
  /** Its styles that are worth naming, such as "colour". */
  look: Record<string, string>;
}

export interface Ignored {
  /** The step's words for it. */
  words: string;
  box: Box;
}

/** What is where in a window or a picture, in CSS pixels. */
export interface Contents {
  secrets: Box[];
  ignored: Ignored[];
  features: Feature[];
}

/** The window at the moment of one screenshot. */
export interface Scene extends Contents {
  /** All of what is pictured, and the part of it that shows. */
  whole: Box;
  shown: Box;
}

export interface Comparison {
  /** The picture looks like its baseline or, where there is none, like the one taken before it. */
  same: boolean;
  /** It looks like the one taken before it. */
  steady: boolean;
  /** What differs, in words. */
  changes: string[];
  /** The words after "ignoring" that fit nothing on the page. */
  unfound: string[];
  /** PNGs in Base64. */
  picture?: string;
  difference?: string;
}

export interface PictureAddOn {
  /** Starts a new picture. */
  begin(): void;
  /** The first row that is still needed. */
  next(): number;
  /** Adds a screenshot. Once the picture is whole, gives the size of the window, as in "1280x720". */
  add(png: string, scene: Scene): string;
  /** With keep, the result has the pictures that show a difference. */
  compare(baseline: string | undefined, ignoring: string[], keep: boolean): Comparison;
}
