// An element's "ink": the boxes in which it really draws something, and what clips them.

import { nextFrame } from '../changes';
import { boxOf, childNodesOf, lineage, memo, styleOf } from '../dom';
import { nameOf } from '../names';
import { roleOf } from '../roles';
import { isSeen, showsText } from '../visible';
import { clip } from '../words';
import { type Box, common, shifted } from './boxes';

const isClear = (colour: string): boolean => /^transparent$|^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

export const isMedia = (el: Element): boolean => el.matches('img, svg, canvas, video, iframe, embed, object');

/** Whether it hides what lies under its box. */
export const isFilled = (el: Element): boolean =>
  isSeen(el) && styleOf(el).opacity !== '0' && (isMedia(el) || !isClear(styleOf(el).backgroundColor) || styleOf(el).backgroundImage !== 'none');

/** The lines of the text that is directly in an element, less the space above and below the letters. */
export const linesOf = memo((el: Element): Box[] => {
  const texts = showsText(el) && el.localName !== 'textarea' ? childNodesOf(el).filter(node => node instanceof Text && node.data.trim() !== '') : [];
  return texts.flatMap(node => {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter(line => line.width > 0).map(line => ({ ...shifted(line), top: line.top + line.height / 5, bottom: line.bottom - line.height / 5 }));
  });
});

export interface Clip {
  by: Element | null;
  box: Box;
  /** Its overflow across and down. */
  x: string;
  y: string;
}

/** The element whose overflow is the window's. */
const overflowSource = (): Element => (styleOf(document.documentElement).overflow === 'visible' && document.body ? document.body : document.documentElement);

/** Whether a person can scroll the window in this direction, where there is more to see. */
export const windowScrolls = (overflow: 'overflowX' | 'overflowY'): boolean => !/hidden|clip/.test(styleOf(overflowSource())[overflow]);

/** The edges past which no scrolling of the window reaches. */
function windowClip(fixed: boolean): Clip {
  const root = document.documentElement;
  const across = !fixed && windowScrolls('overflowX');
  const backwards = styleOf(document.body ?? root).direction === 'rtl';
  const box = {
    left: across ? (backwards ? -Infinity : -scrollX) : 0,
    right: across && !backwards ? Infinity : innerWidth - (across ? scrollX : 0),
    top: fixed ? 0 : -scrollY,
    bottom: !fixed && windowScrolls('overflowY') ? Infinity : innerHeight,
  };
  return { by: null, box, x: 'hidden', y: 'hidden' };
}

/** What clips an element's box or, with inside, its content. The innermost is first, and the window last. */
export function clipsOf(el: Element, inside: boolean): Clip[] {
  const clips: Clip[] = [];
  let position = '';
  for (const at of lineage(el)) {
    const style = styleOf(at);
    // A positioned element escapes the boxes up to the one that it is placed by.
    const places = style.transform !== 'none' || (position === 'absolute' && style.position !== 'static');
    if (/fixed|absolute/.test(position) && !places) continue;
    position = style.position;
    const mayClip = (at !== el || inside) && at !== overflowSource() && at !== document.documentElement && !/^(inline|contents)$/.test(style.display);
    if (mayClip && style.overflow !== 'visible') clips.push({ by: at, box: boxOf(at), x: style.overflowX, y: style.overflowY });
  }
  return [...clips, windowClip(position === 'fixed')];
}

function shownOf(box: Box, clips: Clip[]): Box[] {
  let left: Box | undefined = box;
  for (const { box: edge, x, y } of clips) {
    const open = { ...(x === 'visible' && { left: -Infinity, right: Infinity }), ...(y === 'visible' && { top: -Infinity, bottom: Infinity }) };
    left &&= common(left, { ...shifted(edge), ...open });
  }
  return left ? [left] : [];
}

/** Where an element itself draws, apart from the elements in it: its whole box if that is filled, or else its lines of text. */
export function inkOf(el: Element): Box[] {
  const filled = isFilled(el);
  const boxes = filled ? [...el.getClientRects()] : linesOf(el);
  const clips = boxes.length ? clipsOf(el, !filled) : [];
  return boxes.flatMap(box => shownOf(box, clips));
}

/** The part of an element that is in the tab's window, through any panes and frames. It is given in the element's own frame. */
export async function partInView(el: Element): Promise<Box | undefined> {
  let part: Box | undefined;
  const observer = new IntersectionObserver(([entry]) => (part = shifted(entry.intersectionRect)));
  observer.observe(el);
  for (let frames = 0; !part && frames < 20; frames++) await nextFrame();
  observer.disconnect();
  return part;
}

/** Gives an element a style until the animation is cancelled. That changes no attribute, and no Content Security Policy forbids it. */
export const restyle = (el: Element, style: Record<string, string>): Animation => el.animate([style, style], { fill: 'forwards' });

/** What to call an element in a message: `the button "Pay"`, `the div #banner`. */
export function called(el: Element, name = nameOf(el)): string {
  const role = roleOf(el).replace(/^(generic|none|presentation|paragraph)$/, '').replace(/^img$/, 'image');
  const code = el.id ? ` #${el.id}` : el.classList[0] ? ` .${el.classList[0]}` : '';
  return name ? `the ${role || 'text'} "${clip(name, 40)}"` : `the ${role || el.localName}${code}`;
}
