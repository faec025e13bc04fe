// A person's pointer, from the press to the release: a click, a drag or a check.

import { contains, elementAt } from '../dom';
import { isCheckable, isControl } from '../roles';
import type { Point } from '../types';
import { isFileInput } from '../visible';
import { type Click, clickOn, controlAt, nameClicked, tellClick } from './clicks';
import { type Deed, nameAny, newDeed, tell, titleIn } from './deeds';
import { type Dragged, landing, pickUp } from './dragging';
import { contentOf, fieldAt, isDrawn, leaveField, typed } from './fields';
import { hoversFor, visit } from './hovering';
import { checkOf, mark, shownAt } from './pointing';
import { endInput, Response } from './response';
import { openedChooser, uploaded } from './uploads';

/** A hand moves this far during a click. */
const STEADY_PX = 8;

interface Press extends Point {
  hit: Element;
  hovers: Deed[];
  click: Click | null;
  dragged?: Dragged;
  /** The value of a slider before the press. */
  value?: string;
}

let press: Press | null = null;
/** The last two clicks, which may turn out to be a double one. */
let clicks: Click[] = [];
/** Whether clicks are checks even without the Alt key, and whether the one under way is. */
let pointing = false;
let checking = false;

export function setPointing(on: boolean): void {
  pointing = on;
  mark(null);
}

const hitOf = (event: MouseEvent): Element | null => {
  const [first, drawn] = [event.composedPath()[0], elementAt(event.clientX, event.clientY)];
  return first instanceof Element ? (drawn && contains(first, drawn) ? drawn : first) : drawn;
};

/** An Alt+click records a check, and must not reach the page. */
function swallow(event: Event): void {
  if (!checking) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function down(event: PointerEvent): void {
  const hit = hitOf(event);
  endInput();
  press = null;
  checking = (pointing || event.altKey) && event.button === 0;
  if (!hit || event.button === 1) return;
  const hovers = hoversFor(controlAt(hit) ?? hit);
  if (checking) {
    for (const deed of [...hovers, checkOf(shownAt(hit, event))]) tell(deed);
    leaveField();
    swallow(event);
  } else if (event.button === 2) {
    new Response(hit).decides(newDeed('right_click', { subject: nameClicked(hit, controlAt(hit), 'point') }));
  } else if (event.button === 0) {
    const field = fieldAt(hit);
    press = { x: event.clientX, y: event.clientY, hit, hovers, click: clickOn(hit), value: field && isDrawn(field) ? contentOf(field) : undefined };
  }
}

function move(event: PointerEvent | DragEvent): void {
  if (pointing || event.altKey) mark(shownAt(hitOf(event) ?? document.body, event));
  else mark(null);
  if (press && !press.dragged && press.hit.isConnected && !fieldAt(press.hit)) press.dragged = pickUp(press.hit);
}

function up(event: PointerEvent): void {
  swallow(event);
  const last = press;
  if (!last) return;
  press = null;
  const [field, at] = [fieldAt(last.hit), { x: event.clientX, y: event.clientY }];
  const far = Math.hypot(at.x - last.x, at.y - last.y) > STEADY_PX;
  if (field && last.value !== undefined) setTimeout(() => contentOf(field) !== last.value && typed(field));
  const slipped = !!last.click && isControl(last.click.el) && contains(last.click.el, hitOf(event) ?? last.hit) && Math.hypot(at.x - last.x, at.y - last.y) < 4 * STEADY_PX;
  if (far && !slipped) return getSelection()?.isCollapsed === false ? undefined : drop(last, at, false);
  if (!last.click) return;
  for (const deed of last.hovers) tell(deed);
  tellClick(last.click);
  clicks = [...clicks.slice(-1), last.click];
}

function drop({ dragged, hit }: Press, at: Point, taken: boolean): void {
  const to = dragged && landing(dragged, at);
  if (!dragged || !to) return;
  const deed = newDeed('drag', { subject: dragged.named, to });
  leaveField();
  taken ? tell(deed) : new Response(hit).decides(deed);
}

/** The browser sends this only where the page takes the drop. */
function dropped(event: DragEvent): void {
  const [files, zone] = [[...(event.dataTransfer?.files ?? [])], hitOf(event)];
  if (press) drop(press, { x: event.clientX, y: event.clientY }, true);
  else if (files.length && zone && !isFileInput(zone)) void uploaded(files, { subject: nameAny([zone, titleIn(zone)], 'upload') });
  press = null;
}

function doubled(): void {
  const [first, second] = clicks;
  if (!second || first.deed.verb !== 'click' || isCheckable(first.el) || fieldAt(first.el)) return;
  const subject = first.el.isConnected && first.el === second.el ? nameClicked(first.el, controlAt(first.el), 'point') : first.deed.subject;
  const deed = newDeed('double_click', { subject, replaces: [first.deed.id, second.deed.id] });
  endInput();
  first.deed.doubtful ? new Response(first.el).decides(deed) : tell(deed);
}

/** A script's click on a file input, while the page handles the person's click on a button. */
export function clickedByScript(event: Event): void {
  const [[input], last] = [event.composedPath(), clicks.at(-1)];
  if (last && input instanceof Element && isFileInput(input)) openedChooser(input, last);
}

export const POINTER: Record<string, (event: never) => void> = {
  pointerdown: down, pointermove: move, dragstart: move, pointerup: up, drop: dropped,
  pointerover: (event: PointerEvent) => { const hit = hitOf(event); if (hit && !event.buttons) visit(hit); },
  dragend: () => { press = null; },
  mousedown: swallow, mouseup: swallow,
  // Enter or Space also fires a click, whose detail is 0.
  click: (event: MouseEvent) => event.detail && swallow(event),
  dblclick: (event: MouseEvent) => (checking ? swallow(event) : doubled()),
};
