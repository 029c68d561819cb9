// Streams a caller's array through a small scratch buffer, as doubles, with NaN for a missing value.
import { show, ValueError } from "../check.js";
import { checkValues, typeName, type Values } from "../values.js";
import { type ArrayType, borrow, exported } from "./instance.js";

/** Values in a chunk: enough to hide the cost of a call, and few enough to stay in the cache. */
export const CHUNK = 16384;

type Widen = (source: number, length: number, target: number) => void;
type Exports = Record<`widen${"Float32" | "Int32" | "Int16" | "Uint16"}`, Widen>;

/** The types that SIMD converts; the engine converts the rarer ones. */
const NARROW: Record<string, [ArrayType<Pick<Int16Array, "set" | "byteOffset">>, keyof Exports] | undefined> = {
  Float32Array: [Float32Array, "widenFloat32"],
  Int32Array: [Int32Array, "widenInt32"],
  Int16Array: [Int16Array, "widenInt16"],
  Uint16Array: [Uint16Array, "widenUint16"],
};

function copyChecked(where: string, values: readonly unknown[], start: number, end: number, chunk: Float64Array): void {
  for (let i = start; i < end; i++) {
    const value = values[i];
    if (typeof value === "number") chunk[i - start] = value;
    else if (value === null || value === undefined) chunk[i - start] = Number.NaN;
    else throw new ValueError(where, i, `${show(value)} is not a number`);
  }
}

/** A function that copies `values[start..end)` to the front of `chunk`. */
export function chunkFiller(where: string, values: Values, chunk: Float64Array): (start: number, end: number) => void {
  const type = typeName(values);
  const typed = values as Float64Array;
  if (!type) return (start, end) => copyChecked(where, values as unknown[], start, end, chunk);
  if (type.startsWith("Big")) return (start, end) => chunk.set(Array.from(typed.subarray(start, end), Number));
  const narrow = NARROW[type];
  if (!narrow) return (start, end) => chunk.set(typed.subarray(start, end));
  const raw = borrow(narrow[0], CHUNK);
  const widen = exported<Exports>()[narrow[1]];
  return (start, end) => {
    raw.set(typed.subarray(start, end));
    widen(raw.byteOffset, end - start, chunk.byteOffset);
  };
}

/** Calls `visit` on each chunk in turn. Call it inside `withScratch`. What follows a short chunk is arbitrary. */
export function forEachChunk(
  where: string,
  values: Values,
  visit: (address: number, length: number, start: number, chunk: Float64Array) => void,
): void {
  checkValues(where, values);
  const chunk = borrow(Float64Array, CHUNK);
  const address = chunk.byteOffset;
  const fill = chunkFiller(where, values, chunk);
  for (let start = 0, total = values.length; start < total; start += CHUNK) {
    const end = Math.min(start + CHUNK, total);
    fill(start, end);
    visit(address, end - start, start, chunk);
  }
}
