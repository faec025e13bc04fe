// The add-on that writes a document down, through rrweb-snapshot. It changes nothing in the page and fetches nothing.

import type { serializedElementNodeWithId, serializedNodeWithId } from '@rrweb/types';
import { createMirror, genId, type Mirror, snapshot, stringifyStylesheet } from 'rrweb-snapshot';
import type { Extras, Snapshot } from './format';

type Written = serializedElementNodeWithId & Extras;

const ELEMENT = 2;
/** Left out of a snapshot: they do not show, and could run, fetch or hold a token. A <link> whose stylesheet could be read is kept. */
const UNSEEN = 'script, noscript, template, meta, base, link, source, input[type=hidden]';
const ADDRESSES = /^(on.*|srcdoc|srcset|rr_src|rr_media.*|ping|nonce)$/i;
const NEVER = /(?!)/;
/** The most characters of pictures in one snapshot, and the most pixels along a side of one. */
const [PICTURE_ROOM, LONGEST_SIDE] = [2e6, 1000];

/** The pixels of an image or canvas, unless they are another site's. */
function pixelsOf(el: HTMLImageElement | HTMLCanvasElement): string {
  const { width, height } = el.getBoundingClientRect();
  const [ownWidth, ownHeight] = el instanceof HTMLImageElement ? [el.naturalWidth || width, el.naturalHeight || height] : [el.width, el.height];
  if (!width || !height || !ownWidth || !ownHeight) return '';
  const scale = Math.min(LONGEST_SIDE, Math.max(width, height)) / Math.max(ownWidth, ownHeight);
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.ceil(ownWidth * scale), Math.ceil(ownHeight * scale)];
  try {
    canvas.getContext('2d')?.drawImage(el, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL('image/webp', 0.7);
  } catch {
    return '';
  }
}

/** Embeds an image's pixels and size. A canvas becomes an image, since the viewer's sandbox runs no script to draw it. */
function inline(el: HTMLImageElement | HTMLCanvasElement, written: Written, pixels: string): void {
  const { width, height } = getComputedStyle(el);
  Object.assign(written, { tagName: 'img', childNodes: [] });
  Object.assign(written.attributes, { rr_width: width, rr_height: height }, pixels && { rr_dataURL: pixels });
}

/** Stylesheets that a script made and no element holds. */
const adoptedBy = (root: Document | ShadowRoot): serializedNodeWithId[] =>
  [...root.adoptedStyleSheets].map(sheet => ({
    id: genId(), type: ELEMENT, tagName: 'style', attributes: { _cssText: stringifyStylesheet(sheet) ?? '' }, childNodes: [], isShadow: root !== document,
  }));

function finish(root: serializedNodeWithId, mirror: Mirror, refOf: (el: Element) => number): void {
  let room = PICTURE_ROOM;
  const keeps = (written: serializedNodeWithId): boolean => {
    if ('childNodes' in written) written.childNodes = written.childNodes.filter(keeps);
    const el = mirror.getNode(written.id);
    if (written.type !== ELEMENT || !(el instanceof Element)) return !(el instanceof Comment);
    for (const name of Object.keys(written.attributes)) if (ADDRESSES.test(name)) delete written.attributes[name];
    const extras: Written = written;
    if (el instanceof HTMLImageElement || el instanceof HTMLCanvasElement) {
      const pixels = room > 0 ? pixelsOf(el) : '';
      room -= pixels.length;
      inline(el, written, pixels);
    }
    // Even the length of a password is not told.
    if (el.matches('input[type=password]') && written.attributes.value) written.attributes.value = '•••';
    if (el.matches('iframe, frame')) extras.ref = refOf(el);
    if (el.matches(':popover-open')) extras.popped = true;
    if (el.shadowRoot) written.childNodes.push(...adoptedBy(el.shadowRoot));
    if (el === document.head) written.childNodes.push(...adoptedBy(document));
    return !el.matches(UNSEEN) || '_cssText' in written.attributes;
  };
  keeps(root);
}

export function take(refOf: (el: Element) => number): Snapshot {
  const mirror = createMirror();
  const root = snapshot(document, { mirror, blockClass: NEVER, maskTextClass: NEVER });
  if (root) finish(root, mirror, refOf);
  return { url: location.href, window: [innerWidth, innerHeight], root };
}
