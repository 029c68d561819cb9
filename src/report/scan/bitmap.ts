// A picture as a data URL. It is a BMP, which every browser shows and which takes no compressor to write.

export type Colour = readonly [red: number, green: number, blue: number];

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;

/** `pixels` index `palette`, row by row from the top. */
export function bitmapUrl(pixels: Uint8Array, width: number, palette: Colour[]): string {
  const height = pixels.length / width;
  const stride = 4 * Math.ceil(width / 4);
  const paletteAt = FILE_HEADER_BYTES + INFO_HEADER_BYTES;
  const pixelsAt = paletteAt + 4 * palette.length;
  const bytes = new Uint8Array(pixelsAt + stride * height);
  const onePlaneOfEightBits = 1 + (8 << 16);
  const file = [bytes.length, 0, pixelsAt];
  const info = [INFO_HEADER_BYTES, width, height, onePlaneOfEightBits, 0, 0, 0, 0, palette.length, 0];
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode("BM"));
  for (const [i, field] of [...file, ...info].entries()) view.setUint32(2 + 4 * i, field, true);
  for (const [i, colour] of palette.entries()) bytes.set(colour.toReversed(), paletteAt + 4 * i);
  for (let row = 0; row < height; row++) {
    bytes.set(pixels.subarray(row * width, (row + 1) * width), pixelsAt + (height - 1 - row) * stride);
  }
  return `data:image/bmp;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}
