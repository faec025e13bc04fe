// Covering secrets for a screenshot.

import { attr, childNodesOf, styleOf } from './dom';
import { drawn } from './visible';

let veil: HTMLElement | null = null;

/** The text nodes of each block, so that a secret split by inline tags is still found. */
function runs(): Text[][] {
  const inline = (el: Element): boolean => /^(inline|contents)$/.test(styleOf(el).display);
  const texts = (el: Element): Text[] =>
    childNodesOf(el).flatMap(node => (node instanceof Text ? [node] : node instanceof Element && inline(node) ? texts(node) : []));
  return drawn().filter(el => !inline(el)).map(texts);
}

/** The text of a CSS content value, with its escapes undone. */
const contentOf = (el: Element, pseudo: string): string =>
  getComputedStyle(el, pseudo).content.replace(/"\s+"/g, '').replace(/\\(.)/g, '$1');

/** The texts that an element may paint with no text node for them. */
function paintedBy(el: Element): string[] {
  const texts = [attr(el, 'placeholder'), attr(el, 'alt'), attr(el, 'label'), contentOf(el, '::before'), contentOf(el, '::after')];
  if (el.matches('input:not([type=password]), textarea')) texts.push((el as HTMLInputElement).value);
  if (el instanceof HTMLSelectElement) texts.push(...[...(el.multiple || el.size > 1 ? el.options : el.selectedOptions)].map(option => option.label));
  return texts;
}

/** An element's box with what overflows it. Generated content that is positioned by itself can be anywhere. */
function extentOf(el: Element): DOMRect {
  const floats = ['::before', '::after'].some(pseudo => getComputedStyle(el, pseudo).content !== 'none' && /absolute|fixed/.test(getComputedStyle(el, pseudo).position));
  if (floats) return new DOMRect(0, 0, innerWidth, innerHeight);
  const box = el.getBoundingClientRect();
  return el.matches('input, textarea, select') ? box : new DOMRect(box.x, box.y, Math.max(box.width, el.scrollWidth), Math.max(box.height, el.scrollHeight));
}

export function boxesOf(pattern: RegExp): DOMRect[] {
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
  const showing = drawn().filter(el => paintedBy(el).some(text => text.search(pattern) >= 0));
  return [...boxes, ...showing.map(extentOf)];
}

/** All the text that a picture may show, in which the caller looks for secrets however they are encoded. */
export const paintedText = (): string => [...runs().map(nodes => nodes.map(node => node.data).join('')), ...drawn().flatMap(paintedBy)].filter(Boolean).join('\n');

export const patternOf = (values: string[]): RegExp => new RegExp(values.map(value => value.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+')).join('|'), 'gi');

/** Covers each place that shows one of the values. With none, uncovers them. */
export function mask(values: string[]): void {
  veil?.remove();
  veil = null;
  if (!values.length) return;
  const boxes = boxesOf(patternOf(values));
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
