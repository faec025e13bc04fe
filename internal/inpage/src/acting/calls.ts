// The functions of the global "darn" that are called only by the actions in this folder.

import { nextFrame } from '../changes';
import { adopt, element } from '../dom';
import { EFFECTS } from '../engine/effect';
import { visibleFrames } from '../engine/resolve';
import { optionsNamed } from '../fields';
import type { Effect } from '../protocol';
import { sweep } from '../scroll';
import type { Point } from '../types';
import { gripOf, landingOn } from '../widgets/drag';
import { holdsOption, isLeftOpen } from '../widgets/dropdown';
import { noteBefore } from '../widgets/evidence';
import { carrierFor, catchChooser, caughtChooser, dropFiles } from '../widgets/files';
import { piecesFor } from '../widgets/segments';
import { notchOf } from '../widgets/slider';
import { openerOf } from '../widgets/tree';
import { act } from './act';

/** A call about one element. */
const on = <More, Result>(call: (el: Element, more: More) => Result) => (argument: More & { ref: number }): Result => call(element(argument.ref), argument);

export const actingCalls = {
  act, catchChooser, caughtChooser,
  frameTurn: nextFrame,
  // On the page's own clock, so that its timers fire first however busy the machine is.
  rest: ({ ms }: { ms: number }) => new Promise(resolve => setTimeout(resolve, ms)),
  innerFrames: () => visibleFrames().map(adopt),
  sweep: ({ ref, way }: { ref: number; way: 'on' | 'back' }) => sweep(way, ref ? element(ref) : null),
  noteBefore: on((el, { other }: { other?: number }) => noteBefore(el, other ? element(other) : undefined)),
  hadEffect: on((el, { effect, expected }: { effect: Effect; expected: string }) => EFFECTS[effect].holds(el, expected)),
  optionsNamed: on((el, { name }: { name: string }) => optionsNamed(el, name)),
  holdsOption: on((el, { option }: { option: number }) => holdsOption(el, element(option))),
  piecesFor: on((el, { text }: { text: string }) => piecesFor(el, text)),
  gripOf: on(el => adopt(gripOf(el))),
  landingOn: on((el, { item, from }: { item: number; from: Point }) => landingOn(el, element(item), from)),
  dropFiles: on((el, { carrier }: { carrier: number }) => dropFiles(el, element(carrier) as HTMLInputElement)),
  isLeftOpen: on(isLeftOpen), notchOf: on(notchOf), openerOf: on(openerOf), carrierFor: on(carrierFor),
};
