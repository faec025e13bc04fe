// Shows a snapshot, in a frame whose sandbox lets no script run.

import type { serializedNodeWithId } from '@rrweb/types';
import { createCache, createMirror, rebuildIntoSandboxedIframe } from 'rrweb-snapshot';
import type { Extras, Frame } from './format';

type Pointed = (words: string) => void;

/** An element's opening tag, with the attributes that a locator could use. */
function tagOf(el: Element): string {
  const attributes = [...el.attributes].filter(({ name }) => !/^(style|src|rr.*)$/.test(name));
  return `<${[el.localName, ...attributes.map(({ name, value }) => `${name}="${value}"`)].join(' ')}>`;
}

/** Names what the pointer is on, and keeps links and forms from leaving the snapshot. */
function watch(doc: Document, pointed: Pointed): void {
  let outline: Animation | undefined;
  doc.addEventListener('mousemove', event => {
    const el = event.composedPath()[0] as Element;
    outline?.cancel();
    outline = el.animate([{ outline: '2px solid #f0134d', outlineOffset: '-2px' }], { fill: 'forwards' });
    pointed(tagOf(el));
  });
  doc.documentElement.addEventListener('mouseleave', () => outline?.cancel());
  doc.addEventListener('click', event => event.preventDefault());
}

/** Draws the nth frame at the end of an element, and the frames that it holds inside it. */
export function draw(frames: Frame[], n: number, into: Element, pointed: Pointed): HTMLIFrameElement | null {
  const { root, window: [width, height] } = frames[n];
  if (!root) return null;
  const mirror = createMirror();
  const iframeAttributes = { width: String(width), height: String(height), title: 'The page', style: 'display: block; border: 0' };
  // The library writes to the nodes that it is given.
  const { iframe } = rebuildIntoSandboxedIframe(structuredClone(root), { root: into, iframeAttributes, mirror, cache: createCache(), hackCss: false });
  for (const id of mirror.getIds()) {
    const el = mirror.getNode(id) as HTMLElement;
    const { ref, popped } = mirror.getMeta(el) as serializedNodeWithId & Extras;
    if (popped) el.showPopover();
    if (el.nodeName === 'DIALOG' && el.getAttribute('rr_open_mode') === 'modal') {
      el.removeAttribute('open');
      (el as HTMLDialogElement).showModal();
    }
    const inner = frames.findIndex(frame => frame.parent === n && frame.ref === ref);
    const body = inner < 0 ? null : (el as HTMLIFrameElement).contentDocument?.body;
    if (!body) continue;
    body.style.cssText = 'margin: 0; overflow: hidden';
    draw(frames, inner, body, pointed);
  }
  if (iframe.contentDocument) watch(iframe.contentDocument, pointed);
  return iframe;
}
