import { readColumn } from "../../../src/io/table/read.js";

export const bytesOf = (text) => (typeof text === "string" ? new TextEncoder().encode(text) : text);

/** The text's bytes, `size` at a time, in one buffer that is reused as a file reader's is. */
export function* chunked(text, size = 2 ** 16) {
  const bytes = bytesOf(text);
  const buffer = new Uint8Array(size);
  for (let at = 0; at < bytes.length; at += size) {
    const piece = bytes.subarray(at, at + size);
    buffer.set(piece);
    yield buffer.subarray(0, piece.length);
  }
}

export async function valuesOf(text, options = {}, size = undefined) {
  const values = [];
  for await (const chunk of readColumn(chunked(text, size), options)) values.push(...chunk.values);
  return values;
}
