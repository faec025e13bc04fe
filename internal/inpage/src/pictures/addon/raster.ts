// Pixels, and the PNG files that hold them. A canvas would do, but some browsers add noise to what is read from one.

import { convertIndexedToRgb, decode, encode } from 'fast-png';

import { type Box, common, heightOf, widthOf } from '../../layout/boxes';

/** Four bytes a pixel. */
export interface Raster {
  width: number;
  height: number;
  data: Uint8Array;
}

export const blank = (width: number, height: number): Raster => ({ width, height, data: new Uint8Array(width * height * 4).fill(255) });

export const extentOf = ({ width, height }: Raster): Box => ({ left: 0, top: 0, right: width, bottom: height });

/** Reads a PNG in Base64, with the texts that it carries. */
export function read(base64: string): Raster & { text: Record<string, string> } {
  const bytes = atob(base64);
  const file = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) file[i] = bytes.charCodeAt(i);
  const png = decode(file);
  if (png.depth !== 8 && !png.palette) throw new Error(`it has ${png.depth} bits a channel`);
  const source = png.palette ? convertIndexedToRgb(png) : png.data;
  const raster = blank(png.width, png.height);
  const channels = source.length / (png.width * png.height);
  const next = channels < 3 ? 0 : 1;
  for (let from = 0, to = 0; from < source.length; from += channels, to += 4) {
    raster.data[to] = source[from];
    raster.data[to + 1] = source[from + next];
    raster.data[to + 2] = source[from + 2 * next];
  }
  return { ...raster, text: png.text };
}

export function write(raster: Raster, text: Record<string, string> = {}): string {
  const file = encode({ ...raster, text });
  let bytes = '';
  for (let at = 0; at < file.length; at += 8192) bytes += String.fromCharCode(...file.subarray(at, at + 8192));
  return btoa(bytes);
}

/** Copies a box of one raster to the left edge of another, from a row down. */
export function copy(from: Raster, box: Box, to: Raster, row: number): void {
  const width = Math.min(widthOf(box), to.width, from.width - box.left);
  for (let y = 0; y < Math.min(heightOf(box), to.height - row, from.height - box.top); y++) {
    const start = ((box.top + y) * from.width + box.left) * 4;
    to.data.set(from.data.subarray(start, start + width * 4), (row + y) * to.width * 4);
  }
}

/** A copy of another size, which is white where the raster does not reach. */
export function resized(raster: Raster, width: number, height: number): Raster {
  const out = blank(width, height);
  copy(raster, extentOf(raster), out, 0);
  return out;
}

/** Calls back with the first pixel and the length of each row of a box, and a pixel around it for the soft edges of letters. */
export function eachRow(raster: Raster, { left, top, right, bottom }: Box, row: (start: number, length: number) => void): void {
  const box = common({ left: Math.floor(left) - 1, top: Math.floor(top) - 1, right: Math.ceil(right) + 1, bottom: Math.ceil(bottom) + 1 }, extentOf(raster));
  for (let y = box?.top ?? 0; box && y < box.bottom; y++) row(y * raster.width + box.left, widthOf(box));
}

export function paint(raster: Raster, boxes: Box[], grey: number): void {
  const pixels = new Uint32Array(raster.data.buffer);
  const [colour] = new Uint32Array(Uint8Array.of(grey, grey, grey, 255).buffer);
  for (const box of boxes) eachRow(raster, box, (start, length) => pixels.fill(colour, start, start + length));
}
