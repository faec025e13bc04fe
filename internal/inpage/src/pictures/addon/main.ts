// The add-on for pictures. It joins the screenshots of a page or element into one picture, and compares that with its baseline.

import { type Box, common, heightOf, rounded, scaled, shifted, widthOf } from '../../layout/boxes';
import type { PictureAddOn, Scene } from '../scene';
import { differenceOf, open, type Picture, save } from './picture';
import { blank, copy, read, resized } from './raster';

/** Several copies of a picture are held at once, at four bytes a pixel. */
const MOST_PIXELS = 40_000_000;

let picture: Picture | undefined;
/** The rows of it that have been taken, in its own pixels. */
let rows = 0;
/** The things after "ignoring" that were found on the page, whether or not they are in the picture. */
let found = new Set<string>();
/** The last picture, if it did not pass. */
let previous: Picture | undefined;

function start({ whole, shown }: Scene, scale: number): Picture {
  const [width, height] = [widthOf(rounded(scaled(shown, scale))), heightOf(rounded(scaled(whole, scale)))];
  if (width * height > MOST_PIXELS) throw new Error(`darn: ${Math.round(heightOf(whole))} px is too tall for one picture: check the window or an element instead`);
  return { raster: blank(width, height), scale, secrets: [], ignored: [], features: [] };
}

const distinct = <T>(all: T[]): T[] => [...new Map(all.map(one => [JSON.stringify(one), one])).values()];

function note(into: Picture, scene: Scene): void {
  const inPicture = (box: Box): Box => shifted(box, -scene.shown.left, -scene.whole.top);
  const shows = (box: Box): boolean => !!common(box, scene.shown);
  const placed = <T extends { box: Box }>(all: T[]): T[] => all.filter(({ box }) => shows(box)).map(one => ({ ...one, box: rounded(inPicture(one.box)) }));
  for (const { words } of scene.ignored) found.add(words);
  into.secrets = distinct([...into.secrets, ...scene.secrets.filter(shows).map(box => rounded(inPicture(box)))]);
  into.ignored = distinct([...into.ignored, ...placed(scene.ignored)]);
  into.features = distinct([...into.features, ...placed(scene.features)]);
}

export const begin: PictureAddOn['begin'] = () => {
  [picture, rows, found] = [undefined, 0, new Set()];
};

export const next: PictureAddOn['next'] = () => Math.floor(rows / (picture?.scale ?? 1));

export const add: PictureAddOn['add'] = (png, scene) => {
  const shot = read(png);
  const scale = shot.width / innerWidth;
  picture ??= start(scene, scale);
  const [top, shown] = [Math.round(scene.whole.top * scale), rounded(scaled(scene.shown, scale))];
  const fresh = { ...shown, top: Math.max(shown.top, top + rows) };
  if (heightOf(fresh) > 0) {
    copy(shot, fresh, picture.raster, fresh.top - top);
    note(picture, scene);
    rows = fresh.bottom - top;
    if (rows < picture.raster.height) return '';
  } else {
    // No scrolling reaches the rest.
    picture.raster = resized(picture.raster, picture.raster.width, rows);
  }
  const density = Math.round(devicePixelRatio * 100) / 100;
  return `${Math.round(shot.width / density)}x${Math.round(shot.height / density)}${density === 1 ? '' : `@${density}x`}`;
};

export const compare: PictureAddOn['compare'] = (baseline, ignoring, keep) => {
  if (!picture) throw new Error('darn: detached');
  const unfound = ignoring.filter(words => !found.has(words));
  const difference = baseline ? differenceOf(open(baseline), picture, ignoring) : undefined;
  const earlier = previous;
  previous = undefined;
  if (baseline && !difference) return { same: true, steady: true, changes: [], unfound };
  // A picture with no baseline is kept only once it has come out the same twice.
  const drift = earlier && differenceOf(earlier, picture, ignoring);
  const steady = !!earlier && !drift;
  const same = !baseline && steady;
  if (!same) previous = picture;
  return {
    same, steady, unfound, changes: (difference ?? drift)?.changes ?? [],
    picture: same || keep ? save(picture) : undefined, difference: keep ? difference?.draw() : undefined,
  };
};
