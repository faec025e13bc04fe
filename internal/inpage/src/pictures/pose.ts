// The questions "pose" and "relax", and the two calls that go with them. See protocol.ts.

import { addOnOf } from '../addons';
import { adopt, boxOf } from '../dom';
import { resolve, TOP, visibleFrames } from '../engine/resolve';
import { type Outcome, PASS, type Situation, wait } from '../engine/situation';
import { wordsFor } from '../ignoring';
import { type Box, common, scaled, shifted, windowBox } from '../layout/boxes';
import { partInView, windowScrolls } from '../layout/ink';
import { placeOf } from '../place';
import type { Check, Question } from '../protocol';
import type { Comparison, Contents, PictureAddOn, Scene } from './scene';
import { release, type Pictured, stage, stillToCome } from './stage';
import { survey } from './survey';

/** One frame, held still. */
export interface Posed extends Contents {
  path: string;
  /** Where each frame inside it is, and by how much it is scaled. */
  frames: { path: string; box: Box; scale: number }[];
  pictured?: { whole: Box; shown?: Box };
  awaited: string;
}

const pictureAddOn = (): PictureAddOn => addOnOf<PictureAddOn>('pictures');

function picturedBy(question: Question): Pictured {
  const { subject, check, within } = question;
  if (subject) return resolve(subject, question)[0]?.el ?? 'elsewhere';
  return !within && check?.of === 'picture' && windowScrolls('overflowY') ? 'page' : 'as it is';
}

async function measure(pictured: Pictured, isTop: boolean): Promise<Posed['pictured']> {
  if (pictured instanceof Element) return { shown: await partInView(pictured), whole: shifted(pictured.getBoundingClientRect()) };
  if (pictured === 'elsewhere' || !isTop) return undefined;
  const height = Math.max(document.scrollingElement?.scrollHeight ?? 0, innerHeight);
  return { shown: windowBox(), whole: pictured === 'page' ? shifted({ ...windowBox(), bottom: height }, 0, -scrollY) : windowBox() };
}

function frameOf(el: Element, frames: number[]): Posed['frames'][0] {
  const [left, top, width, height] = placeOf(el, false).box;
  return { path: [...frames, adopt(el)].join(), box: { left, top, right: left + width, bottom: top + height }, scale: boxOf(el).width / (el as HTMLElement).offsetWidth || 1 };
}

/** This frame's part in either question. The top frame tells the others which row is next. */
export async function pose(question: Question): Promise<Posed | undefined> {
  const { ask, camera, check, within = TOP } = question;
  if (ask === 'relax') release();
  if (ask !== 'pose' || !camera) return undefined;
  if (!question.within) camera.row = pictureAddOn().next();
  const pictured = picturedBy(question);
  await stage(pictured, camera.row ?? 0);
  return {
    pictured: await measure(pictured, !question.within), ...survey(camera.secrets ?? [], check?.ignoring ?? []),
    path: within.frames.join(), frames: visibleFrames().map(el => frameOf(el, within.frames)), awaited: stillToCome(),
  };
}

/** Carries a box from a frame's window to the tab's. */
function carrier(all: Posed[], path: string): (box: Box) => Box {
  const parent = all.find(({ frames }) => frames.some(frame => frame.path === path));
  const frame = parent?.frames.find(one => one.path === path);
  if (!parent || !frame) return box => box;
  const onwards = carrier(all, parent.path);
  return box => onwards(shifted(scaled(box, frame.scale), frame.box.left, frame.box.top));
}

function sceneOf(all: Posed[]): Scene | undefined {
  const frames = all.map(frame => ({ ...frame, carry: carrier(all, frame.path) }));
  const [own, ...rivals] = frames.filter(({ pictured }) => pictured);
  const shown = own?.pictured?.shown && common(own.carry(own.pictured.shown), windowBox());
  return shown && own.pictured && !rivals.length ? {
    shown, whole: own.carry(own.pictured.whole),
    secrets: frames.flatMap(({ secrets, carry }) => secrets.map(carry)),
    ignored: frames.flatMap(({ ignored, carry }) => ignored.map(one => ({ ...one, box: carry(one.box) }))),
    features: frames.flatMap(({ features, carry }) => features.map(one => ({ ...one, box: carry(one.box) }))),
  } : undefined;
}

/** The last two scenes, which stand before and after a screenshot. */
let scenes: (Scene | undefined)[] = [];

const outline = (scene?: Scene): string => JSON.stringify([scene?.whole, scene?.shown, scene?.secrets]);

/**
 * Passes when nothing has moved since "pose" was last asked. Asked before and after a screenshot, that proves that each
 * secret is where it will be painted over.
 */
export function posed(s: Situation): Outcome {
  const all = s.found.flatMap(finding => finding.posed ?? []);
  scenes = [scenes.at(-1), sceneOf(all)];
  const name = s.question.subject ? s.name : 'the page';
  // A background image has no element whose loading can be checked, so pending requests count too.
  const request = s.traffic.pending.some(({ kind, age_ms }) => kind === 'other' && age_ms < s.restlessLimit);
  const awaited = all.find(frame => frame.awaited)?.awaited ?? (request && s.question.world.waited_ms < s.restlessLimit ? 'an image' : '');
  if (awaited) return wait('environment', `the page is still waiting for ${awaited}`);
  if (!scenes[1]) return wait('gone', `${name} cannot be brought into view`);
  return outline(scenes[0]) === outline(scenes[1]) ? PASS : wait('app', `${name} keeps moving`);
}

export function relaxed(): Outcome {
  scenes = [];
  pictureAddOn().begin();
  return PASS;
}

function browserName(): string {
  if (!navigator.vendor.startsWith('Google')) return navigator.vendor.startsWith('Apple') ? 'webkit' : 'firefox';
  // The headless shell spaces letters differently, and so needs its own baselines. It has no PDF viewer and no
  // window.chrome.
  return navigator.pdfViewerEnabled || 'chrome' in globalThis ? 'chromium' : 'chromium-shell';
}

export const pictureCalls = {
  /** Gives the name of the baseline's file once the picture is whole, and until then "". */
  addShot({ png, name, platform }: { png: string; name: string; platform: string }): string {
    const [before, after] = scenes;
    if (!before || !after) throw new Error('darn: detached');
    const size = pictureAddOn().add(png, { ...after, ignored: [...before.ignored, ...after.ignored] });
    const stem = name.replace(/\.png$/i, '').toLowerCase().replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-').replace(/^-|-$/g, '');
    if (!stem || new TextEncoder().encode(stem).length > 150) throw new Error('darn: the name of a picture must be short, and have a letter or a digit');
    const dark = matchMedia('(prefers-color-scheme: dark)').matches ? '-dark' : '';
    return size && `${stem}.${browserName()}-${platform}-${size}${dark}.png`;
  },
  comparePicture: ({ baseline, check, keep }: { baseline?: string; check: Check; keep: boolean }): Comparison =>
    pictureAddOn().compare(baseline, (check.ignoring ?? []).map(wordsFor), keep),
};
