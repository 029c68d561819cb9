// An Arrow vector's batches to doubles in scratch memory, with NaN for its nulls.
import { type ArrowNumbers, decimalReader, holdsDecimals, holdsHalves } from "../arrow.js";
import { countAtMost } from "../numeric.js";
import { typeName } from "../values.js";
import { type Copy, halfCopier, typedCopier } from "./widen.js";

function batchCopier(vector: ArrowNumbers, chunk: Float64Array): Copy {
  if (holdsHalves(vector)) return halfCopier(chunk);
  if (!holdsDecimals(vector)) return typedCopier(typeName(vector.data[0].values) as string, chunk);
  const decimalAt = decimalReader(vector);
  return (words, start, end, at) => {
    for (let i = start; i < end; i++) chunk[at + i - start] = decimalAt(words, i);
  };
}

/** Sets to NaN each of `length` values, from index `at` on, whose bit is clear. It takes 24 bits at a time. */
function blankNulls(bitmap: Uint8Array, firstBit: number, length: number, chunk: Float64Array, at: number): void {
  const shift = firstBit % 8;
  for (let i = 0, b = (firstBit - shift) / 8; i < length; i += 24, b += 3) {
    const word = bitmap[b] | (bitmap[b + 1] << 8) | (bitmap[b + 2] << 16) | (bitmap[b + 3] << 24);
    for (let nulls = ~(word >> shift) & ((1 << Math.min(24, length - i)) - 1); nulls !== 0; nulls &= nulls - 1) {
      chunk[at + i + 31 - Math.clz32(nulls & -nulls)] = Number.NaN;
    }
  }
}

/** A function that copies the vector's values from `start` up to `end` to the front of `chunk`. */
export function vectorFiller(vector: ArrowNumbers, chunk: Float64Array): (start: number, end: number) => void {
  const copy = batchCopier(vector, chunk);
  const starts = [0];
  for (const { length } of vector.data) starts.push(starts[starts.length - 1] + length);
  return (start, end) => {
    for (let b = countAtMost(starts, start) - 1; starts[b] < end; b++) {
      const { length, offset, values, nullCount, nullBitmap } = vector.data[b];
      const [from, to] = [Math.max(start - starts[b], 0), Math.min(end - starts[b], length)];
      const at = starts[b] + from - start;
      copy(values, from, to, at);
      if (nullCount > 0) blankNulls(nullBitmap, offset + from, to - from, chunk, at);
    }
  };
}
