// Covering secrets for a screenshot.

import { childNodesOf, styleOf } from './dom';
import { drawn } from './visible';

let veil: HTMLElement | null = null;

/** The text nodes of each block, so that a secret split by inline tags is still found. */
function runs(): Text[][] {
  const inline = (el: Element): boolean => /^(inline|contents)$/.test(styleOf(el).display);
  const texts = (el: Element): Text[] =>
    childNodesOf(el).flatMap(node => (node instanceof Text ? [node] : node instanceof Element && inline(node) ? texts(node) : []));
  return drawn().filter(el => !inline(el)).map(texts);
}

function boxesOf(pattern: RegExp): DOMRect[] {
  const boxes: DOMRect[] = [];
  for (const nodes of runs()) {
    for (const found of nodes.map(node => node.data).join('').matchAll(pattern)) {
      let offset = 0;
      for (const node of nodes) {
        const [from, to] = [Math.max(found.index - offset, 0), Math.min(found.index + found[0].length - offset, node.length)];
        offset += node.length;
        if (from >= to) continue;
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        boxes.push(...range.getClientRects());
      }
    }
  }
  const showing = drawn().filter(el => el.matches('input:not([type=password]), textarea, select') && (el as HTMLInputElement).value.search(pattern) >= 0);
  return [...boxes, ...showing.map(el => el.getBoundingClientRect())];
}

/** Covers each place that shows one of the values. With none, uncovers them. */
export function mask(values: string[]): void {
  veil?.remove();
  veil = null;
  if (!values.length) return;
  const forms = values.flatMap(value => [value, encodeURIComponent(value), encodeURIComponent(value).replaceAll('%20', '+')]);
  const boxes = boxesOf(new RegExp(forms.map(form => form.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|'), 'gi'));
  if (!boxes.length) return;
  veil = document.createElement('div');
  veil.style.cssText = 'all: initial; position: fixed; inset: 0; pointer-events: none; z-index: 2147483647';
  for (const box of boxes) {
    veil.appendChild(document.createElement('div')).style.cssText =
      `all: initial; position: fixed; background: #333; left: ${box.left - 1}px; top: ${box.top}px; width: ${box.width + 2}px; height: ${box.height}px`;
  }
  document.documentElement.append(veil);
  // Only the top layer lies over a modal dialog.
  veil.popover = 'manual';
  veil.showPopover();
}
