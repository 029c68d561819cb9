// Streams a caller's values through a small scratch buffer, as doubles, with NaN for a missing value.
import { show, ValueError } from "../check.js";
import { checkValues, typeName, type Values, vectorBehind } from "../values.js";
import { borrow, skipTo, whileLocked, withScratch } from "./instance.js";
import { vectorFiller } from "./vectors.js";
import { type Source, typedCopier } from "./widen.js";

/** Values in a chunk: enough to hide the cost of a call, and few enough to stay in the cache. */
export const CHUNK = 16384;

/**
 * A large array starts just after a page does. A processor that compares only the last 12 bits of addresses takes a
 * copy's stores for its next loads, unless the chunk starts a little before a page. That saves up to a tenth of a pass.
 */
const PAGE = { bytes: 4096, chunkAt: 3712 };

/** Scratch for one chunk of a caller's values. */
export function borrowChunk(): Float64Array {
  skipTo(PAGE.chunkAt, PAGE.bytes);
  return borrow(Float64Array, CHUNK);
}

type Fill = (start: number, end: number) => void;

function copyChecked(where: string, values: readonly unknown[], start: number, end: number, chunk: Float64Array): void {
  for (let i = start; i < end; i++) {
    const value = values[i];
    if (typeof value === "number") chunk[i - start] = value;
    else if (value === null || value === undefined) chunk[i - start] = Number.NaN;
    else if (typeof value === "bigint") chunk[i - start] = Number(value);
    else throw new ValueError(where, i, `${show(value)} is not a number`);
  }
}

function fillerOf(where: string, values: Values, chunk: Float64Array): Fill {
  const type = typeName(values);
  if (type) {
    const copy = typedCopier(type, chunk);
    return (start, end) => copy(values as Source, start, end, 0);
  }
  const vector = vectorBehind(values);
  return vector
    ? vectorFiller(vector, chunk)
    : (start, end) => copyChecked(where, values as unknown[], start, end, chunk);
}

/** A function that copies `values[start..end)` to the front of `chunk`, which is borrowed scratch. */
export function chunkFiller(where: string, values: Values, chunk: Float64Array): Fill {
  const fill = fillerOf(where, values, chunk);
  return (start, end) => whileLocked(where, fill, start, end);
}

/** Calls `visit` on each chunk in turn. Call it inside `withScratch`. What follows a short chunk is arbitrary. */
export function forEachChunk(
  where: string,
  values: Values,
  visit: (address: number, length: number, start: number, chunk: Float64Array) => void,
): void {
  checkValues(where, values);
  const chunk = borrowChunk();
  const address = chunk.byteOffset;
  const fill = chunkFiller(where, values, chunk);
  for (let start = 0, total = values.length; start < total; start += CHUNK) {
    const end = Math.min(start + CHUNK, total);
    fill(start, end);
    visit(address, end - start, start, chunk);
  }
}

/** The position of the first value that passes `test`, or −1. A missing value comes as NaN. */
export function findValue(where: string, values: Values, test: (value: number, position: number) => boolean): number {
  return withScratch(() => {
    const chunk = borrowChunk();
    const fill = chunkFiller(where, values, chunk);
    for (let start = 0, total = values.length; start < total; start += CHUNK) {
      const end = Math.min(start + CHUNK, total);
      fill(start, end);
      for (let i = start; i < end; i++) if (test(chunk[i - start], i)) return i;
    }
    return -1;
  });
}
