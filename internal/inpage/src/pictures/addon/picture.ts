// A picture with notes on what it shows: saving it, opening it and comparing it with another.

import pixelmatch from 'pixelmatch';

import { type Box, common, scaled } from '../../layout/boxes';
import type { Contents } from '../scene';
import { changesOf, sizeOf } from './changes';
import { blank, eachRow, extentOf, paint, type Raster, read, resized, write } from './raster';

/** How far apart two colours may be, where black is 1 from white. People notice about 0.02 with the two side by side. */
const THRESHOLD = 0.025;
/** The version of the notes in a baseline. */
const FORMAT = 1;
const SECRET_GREY = 51;
const IGNORED_GREY = 204;

export interface Picture extends Contents {
  raster: Raster;
  /** Its pixels for each CSS pixel. */
  scale: number;
}

/** Secrets and ignored elements are painted over, and a text chunk says what is where. */
export function save({ raster, ...notes }: Picture): string {
  const covered = resized(raster, raster.width, raster.height);
  paint(covered, notes.ignored.map(({ box }) => scaled(box, notes.scale)), IGNORED_GREY);
  paint(covered, notes.secrets.map(box => scaled(box, notes.scale)), SECRET_GREY);
  const json = JSON.stringify({ format: FORMAT, ...notes });
  return write(covered, { darn: json.replace(/[^ -~]/g, letter => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`) });
}

/** Opens a baseline. One from another tool has no notes, and is compared all the same. */
export function open(base64: string): Picture {
  try {
    const { text, ...raster } = read(base64);
    const notes = JSON.parse(text.darn ?? '{}') as Partial<Picture> & { format?: number };
    if ((notes.format ?? 0) > FORMAT) throw new Error('a newer darn wrote it');
    return { scale: 1, secrets: [], ignored: [], features: [], ...notes, raster };
  } catch (error) {
    throw new Error(`darn: the baseline cannot be read as a picture (${(error as Error).message})`);
  }
}

/**
 * The boxes that are not compared. The baseline's ignored elements count only while the step still names them.
 * A secret is left out only where the baseline has one, so that one which newly shows is a difference.
 */
function leftOut(before: Picture, after: Picture, ignoring: string[]): Box[] {
  const ignored = [...before.ignored.filter(({ words }) => ignoring.includes(words)), ...after.ignored].map(({ box }) => box);
  return [...ignored, ...before.secrets, ...after.secrets.filter(box => before.secrets.some(old => common(old, box)))].map(box => scaled(box, after.scale));
}

export interface Difference {
  changes: string[];
  /** The new picture, faded, with the pixels that differ in red. */
  draw: () => string;
}

export function differenceOf(before: Picture, after: Picture, ignoring: string[]): Difference | undefined {
  const [width, height] = [Math.max(before.raster.width, after.raster.width), Math.max(before.raster.height, after.raster.height)];
  const [old, now] = [before, after].map(({ raster }) => resized(raster, width, height));
  const [ignoreMask, skipped] = [new Uint8Array(width * height), leftOut(before, after, ignoring)];
  for (const box of skipped) eachRow(now, box, (start, length) => ignoreMask.fill(1, start, start + length));
  if (!ignoreMask.includes(0)) throw new Error('darn: the check leaves out all of its picture');
  const match = (into?: Raster): number => pixelmatch(now.data, old.data, into?.data, width, height, { threshold: THRESHOLD, ignoreMask, alpha: 0.2, aaColor: [255, 214, 214] });
  const [was, is] = [before, after].map(({ raster }) => sizeOf(scaled(extentOf(raster), 1 / after.scale)));
  const sameSize = before.raster.width === after.raster.width && before.raster.height === after.raster.height;
  if (sameSize && !match()) return undefined;
  const marked = blank(width, height);
  const count = match(marked);
  const differs = (box: Box): boolean => {
    let red = false;
    eachRow(marked, scaled(box, after.scale), (start, length) => {
      for (let at = start * 4; !red && at < (start + length) * 4; at += 4) red = marked.data[at + 1] === 0;
    });
    return red;
  };
  const named = before.features.length ? changesOf(before.features, after.features, differs) : [];
  const changes = [...named, ...(sameSize ? [] : [`the picture changed size from ${was} to ${is}`])];
  const draw = (): string => {
    paint(marked, skipped, IGNORED_GREY);
    paint(marked, after.secrets.map(box => scaled(box, after.scale)), SECRET_GREY);
    return write(marked);
  };
  return { changes: changes.length ? changes : [`${count} pixels differ`], draw };
}
