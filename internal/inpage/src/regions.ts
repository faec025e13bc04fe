// Recognising a header, footer or sidebar by its position and shape, where the markup does not name it.

import { peersOf } from './context';
import { boxOf, closest, once } from './dom';
import { isPressable, KINDS } from './roles';
import { drawn, drawnIn, isSeen } from './visible';

/** How far from the window's edge a bar may begin. */
const MARGIN_PX = 40;

const SHAPES: Record<string, (box: DOMRect) => boolean> = {
  sidebar: ({ left, right, top, width, height }) =>
    (left < MARGIN_PX || right > innerWidth - MARGIN_PX) && top + scrollY < innerHeight / 3 && width > 100 && width < innerWidth / 3 && height > width * 0.8,
  header: ({ top, width, height }) => top + scrollY < MARGIN_PX && width > innerWidth * 0.7 && height > 24 && height < 130,
  footer: ({ bottom, width, height }) => Math.abs(bottom - innerHeight) < MARGIN_PX && width > innerWidth / 2 && height > 24 && height < 130,
};

function shaped(kind: string): Element[] {
  const fits = (el: Element): boolean => el.childElementCount > 0 && SHAPES[kind](boxOf(el)) && isSeen(el) && !closest(el, at => KINDS.table(at) || KINDS.dialog(at) || KINDS.form(at)) && !peersOf(el).some(peer => boxOf(peer).width === boxOf(el).width);
  const all = drawn().filter(el => fits(el) && drawnIn(el).some(isPressable));
  return all.filter(el => !closest(el.parentElement, at => all.includes(at)));
}

const sidebars = once(() => shaped('sidebar'));

/** The columns or bars with controls that stand where a sidebar, a header or a footer does. */
export const regionsShaped = (kind: string): Element[] => (kind === 'sidebar' ? sidebars() : kind in SHAPES ? shaped(kind) : []);
