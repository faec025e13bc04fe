// Uploads with no file input in sight: a chooser that a button opens, and a zone that takes a drop.

import { adopt, boxOf } from '../dom';
import { CATCH_CHOOSER, CAUGHT_CHOOSER } from '../questions';

let caught: Element | null = null;

function noteCaught(event: Event): void {
  caught = event.composedPath()[0] as Element;
}

/**
 * Asks chooser.ts to intercept the next file chooser, which WebDriver cannot reach. Returns false if that script is not
 * in the page.
 */
export function catchChooser(): boolean {
  caught = null;
  addEventListener(CAUGHT_CHOOSER, noteCaught, true);
  return !dispatchEvent(new Event(CATCH_CHOOSER, { cancelable: true }));
}

export const caughtChooser = (): number | null => caught && adopt(caught);

/** Sends a drag event, and says whether the page took it. */
function offer(zone: Element, type: string, dataTransfer: DataTransfer): boolean {
  const { left, top, width, height } = boxOf(zone);
  return !zone.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, composed: true, clientX: left + width / 2, clientY: top + height / 2, dataTransfer }));
}

function holding(files: File[]): DataTransfer {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  return data;
}

/** If an element takes dropped files, makes an input through which the adapter can bring them into the page. */
export function carrierFor(zone: Element): number | null {
  const sample = holding([new File([], 'file')]);
  offer(zone, 'dragenter', sample);
  const takes = offer(zone, 'dragover', sample);
  offer(zone, 'dragleave', sample);
  if (!takes) return null;
  const carrier = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });
  for (const type of ['input', 'change']) carrier.addEventListener(type, event => event.stopPropagation());
  return adopt(document.documentElement.appendChild(carrier));
}

export function dropFiles(zone: Element, carrier: HTMLInputElement): boolean {
  const data = holding([...(carrier.files ?? [])]);
  carrier.remove();
  offer(zone, 'dragenter', data);
  offer(zone, 'dragover', data);
  return offer(zone, 'drop', data);
}
