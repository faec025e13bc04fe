// Rectangles.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);

/** As plain JSON, which a DOMRect is not. */
export const shifted = ({ left, top, right, bottom }: Box, x = 0, y = 0): Box => ({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });

export const scaled = ({ left, top, right, bottom }: Box, by: number): Box => ({ left: left * by, top: top * by, right: right * by, bottom: bottom * by });

export const rounded = ({ left, top, right, bottom }: Box): Box => ({ left: Math.round(left), top: Math.round(top), right: Math.round(right), bottom: Math.round(bottom) });

/** What two boxes share, if that is more than some pixels each way. */
export function common(a: Box, b: Box, least = 0): Box | undefined {
  const box = { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
  return widthOf(box) > least && heightOf(box) > least ? box : undefined;
}

export const windowBox = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
