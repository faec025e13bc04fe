// The functions that darn and its exports call, as the global "darn".

import { actingCalls } from './acting/calls';
import { addOn, load } from './addons';
import { changed, watch } from './changes';
import { adopt, element, focused, forget, reveal, shadowOf } from './dom';
import { decide, look } from './engine/engine';
import { best, resolve } from './engine/resolve';
import { choose, enter, read, setValue } from './fields';
import { candidates, find, focusedField, locate, type Match, nearest, plainMatch, record, selectsWith } from './finding';
import { formFields } from './form';
import { isSame } from './identity';
import { dayOf, evaluateScript, inspect } from './inspect';
import { hopTo, viaOf } from './locators';
import { mask } from './mask';
import { listenForSending } from './engine/amounts';
import { listenForRefusals } from './messages';
import { targetsFor } from './naming';
import { outline } from './outline';
import { calm, challenge, isChallenge, messages } from './page';
import { pictureCalls } from './pictures/pose';
import { placeOf } from './place';
import { aim, delivered, disarm, type Gesture, listen, throughFrame } from './pointer';
import { submitButtons } from './purpose';
import { isField } from './roles';
import { scroll } from './scroll';
import { displayedText, writtenText } from './text';
import type { Question } from './protocol';
import type { Fingerprint, Point, Target, Traits } from './types';
import { drawnIn, isSeen, isUsable } from './visible';
import { worldCalls } from './world';

interface Ref {
  ref: number;
}

const optional = (ref: number): Element | null => (ref ? element(ref) : null);

/** Lets the page run what an input event queued, such as the sending of a form. */
const nextTask = (): Promise<unknown> => new Promise(resolve => setTimeout(resolve));

function textOf(el: Element | null): { text: string; displayed: string } {
  const [text, displayed] = el ? [writtenText(el), displayedText(el)] : ['', ''];
  return { text, displayed: displayed === text ? '' : displayed };
}

/** The button that sends a form, or else a field in which Enter does. */
function submitter({ ref }: Ref): ReturnType<typeof plainMatch> | null {
  const named = optional(ref);
  const active = focused();
  const field = named ? (drawnIn(named).find(isField) ?? named) : active && isField(active) ? active : (formFields(null)[0] ?? null);
  const el = submitButtons(field).sort((a, b) => b.score - a.score)[0]?.el ?? (field && isField(field) ? field : null);
  return el && plainMatch(el);
}

const calls = {
  look, decide, load, ...actingCalls, ...pictureCalls, ...worldCalls,
  best: (matches: Match[]) => best(matches).map(match => matches.indexOf(match)),
  same: ({ was, now }: { was: Fingerprint; now: Traits }) => isSame(was, now),
  find, locate, record, candidates, nearest, focusedField, selectsWith, submitter, calm, challenge, messages, mask,
  outline, targetsFor,
  inspect, dayOf, evaluateScript,
  changed: () => { disarm(); return changed(); },
  where: () => ({ url: location.href, title: document.title, ready: document.readyState }),
  text: () => textOf(document.body ?? document.documentElement),
  read: ({ ref, attribute }: Ref & { attribute: string }) => read(element(ref), attribute),
  aim: ({ ref, gesture }: Ref & { gesture: Gesture }) => aim(element(ref), gesture),
  delivered: async () => { const verdict = delivered(); await nextTask(); return verdict; },
  turn: async () => { disarm(); await nextTask(); },
  enter: ({ ref, append }: Ref & { append: boolean }) => enter(element(ref), append),
  setValue: ({ ref, value }: Ref & { value: string }) => setValue(element(ref) as HTMLInputElement, value),
  choose: ({ ref, index }: Ref & { index: number }) => choose(element(ref) as HTMLSelectElement, index),
  scroll: ({ ref, way }: Ref & { way: string }) => scroll(way, optional(ref)),
  show: ({ ref }: Ref) => element(ref).scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' }),
  frame: ({ ref }: Ref) => ({ seen: isSeen(element(ref)), usable: isUsable(element(ref)), challenge: isChallenge(element(ref)) }),
  place: ({ ref, show }: Ref & { show: boolean }) => placeOf(element(ref), show),
  frameVia: ({ ref }: Ref) => [...viaOf(element(ref)), hopTo(element(ref), 'frame')],
  throughFrame: ({ ref, ...point }: Ref & Point) => throughFrame(element(ref), point),
  storage: () => ({ origin: location.origin, local: { ...localStorage }, session: { ...sessionStorage } }),
  restore: ({ local, session }: Record<string, Record<string, string>>) => {
    for (const [key, value] of Object.entries(local)) localStorage.setItem(key, value);
    for (const [key, value] of Object.entries(session)) sessionStorage.setItem(key, value);
  },
};

/** Clears the caches before a call, so that it sees the page as it is, and after it, so that they keep no element alive. */
function fresh(call: (argument: never) => unknown): (argument: never) => Promise<unknown> {
  return async argument => {
    forget();
    try {
      return (await call(argument)) ?? null;
    } finally {
      forget();
    }
  };
}

/** The elements that match a target. It is synchronous, for a Playwright selector engine, which cannot await a promise. */
function described(target: Target): Element[] {
  forget();
  const all = resolve({ target, use: 'count' }, {} as Question).map(hit => hit.el);
  forget();
  return all;
}

/** Defines the global, unless an earlier copy of the script has. */
export function install(more: Record<string, (argument: never) => unknown> = {}): boolean {
  if (Object.hasOwn(globalThis, 'darn')) return false;
  const api = Object.fromEntries(Object.entries({ ...calls, ...more }).map(([name, call]) => [name, fresh(call)]));
  Object.assign(globalThis, { darn: { ...api, adopt, element, reveal, addOn, shadowOf, described } });
  watch(document);
  listen();
  listenForRefusals();
  listenForSending();
  return true;
}
