// Putting the difference between two pictures into words. The pixels decide whether there is one: this only explains it.

import { areaOf, type Box, common, heightOf, widthOf } from '../../layout/boxes';
import type { Feature } from '../scene';

const MOST_LINES = 8;

type Differs = (box: Box) => boolean;

const distance = (a: Feature, b: Feature): number => Math.abs(a.box.left - b.box.left) + Math.abs(a.box.top - b.box.top);
export const sizeOf = (box: Box): string => `${Math.round(widthOf(box))}×${Math.round(heightOf(box))}`;

/** Pairs each feature with the one that it became: the same in the same place, then the nearest of its name, then another in its place. */
function pairUp(before: Feature[], after: Feature[]): Map<Feature, Feature> {
  const pairs = new Map<Feature, Feature>();
  const free = new Set(after);
  const ways = [
    (a: Feature, b: Feature) => a.name === b.name && distance(a, b) === 0,
    (a: Feature, b: Feature) => a.name === b.name,
    (a: Feature, b: Feature) => a.tag === b.tag && !!common(a.box, b.box),
  ];
  for (const fits of ways) {
    for (const old of before.filter(one => !pairs.has(one))) {
      const [now] = [...free].filter(one => fits(old, one)).sort((a, b) => distance(old, a) - distance(old, b));
      if (now && free.delete(now)) pairs.set(old, now);
    }
  }
  return pairs;
}

function styleInWords(style: string): string {
  const parts = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(style)?.slice(1);
  return parts ? '#' + parts.map(part => Number(part).toString(16).padStart(2, '0')).join('') : style.replace('rgba(0, 0, 0, 0)', 'none');
}

/** What became of a feature, with a rank: a cause comes before the shifts and growth that it leads to. */
function changeOf(old: Feature, now: Feature): [number, string] | undefined {
  if (old.name !== now.name) return [0, `is now ${now.name}`];
  const style = Object.keys(old.look).find(key => key in now.look && old.look[key] !== now.look[key]);
  if (style) return [0, `changed ${style} from ${styleInWords(old.look[style])} to ${styleInWords(now.look[style])}`];
  if (sizeOf(old.box) !== sizeOf(now.box)) return [2, `changed size from ${sizeOf(old.box)} to ${sizeOf(now.box)}`];
  const [x, y] = [now.box.left - old.box.left, now.box.top - old.box.top];
  const ways = [x && `${Math.abs(x)} px ${x > 0 ? 'right' : 'left'}`, y && `${Math.abs(y)} px ${y > 0 ? 'down' : 'up'}`].filter(Boolean);
  return ways.length ? [1, `moved ${ways.join(' and ')}`] : undefined;
}

/** The smallest features that stayed as they were, and whose pixels did not. */
function repainted(unchanged: Feature[], explained: Box[], differs: Differs): Feature[] {
  const found: Feature[] = [];
  for (const feature of unchanged.sort((a, b) => areaOf(a.box) - areaOf(b.box))) {
    if (![...explained, ...found.map(({ box }) => box)].some(box => common(box, feature.box)) && differs(feature.box)) found.push(feature);
  }
  return found;
}

export function changesOf(before: Feature[], after: Feature[], differs: Differs): string[] {
  const pairs = pairUp(before, after);
  const groups = new Map<string, { rank: number; features: Feature[] }>();
  const explained: Box[] = [];
  const note = (feature: Feature, [rank, what]: [number, string], ...boxes: Box[]): void => {
    if (!boxes.some(differs)) return;
    explained.push(...boxes);
    groups.set(what, { rank, features: [...(groups.get(what)?.features ?? []), feature] });
  };
  const [unchanged, kept] = [[] as Feature[], new Set(pairs.values())];
  for (const now of after) if (!kept.has(now)) note(now, [0, 'appeared'], now.box);
  for (const old of before) {
    const now = pairs.get(old);
    const change: [number, string] | undefined = now ? changeOf(old, now) : [0, 'disappeared'];
    if (change) note(old, change, old.box, (now ?? old).box);
    else unchanged.push(old);
  }
  for (const one of repainted(unchanged, explained, differs)) note(one, [0, /^(img|svg|canvas|video)$/.test(one.tag) ? 'changed picture' : 'changed appearance'], one.box);
  const lines = [...groups].sort(([, a], [, b]) => a.rank - b.rank).map(([what, { features }]) => {
    const { name } = features.find(one => one.name.includes('"')) ?? features[0];
    return `${name}${features.length > 1 ? ` and ${features.length - 1} more` : ''} ${what}`;
  });
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `and ${lines.length - MOST_LINES + 1} more changes`] : lines;
}
