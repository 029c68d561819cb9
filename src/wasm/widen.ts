// Numbers of any typed array to doubles in scratch memory.
import { type ArrayType, borrow, exported } from "./instance.js";

/** Any typed array. */
export type Source = Uint32Array;
/** Copies `source[start..end)` into a chunk, from index `at` on. It may spoil three values past them. */
export type Copy = (source: Source, start: number, end: number, at: number) => void;

type Widen = (source: number, length: number, target: number) => void;
type Exports = Record<`widen${"Float32" | "Int32" | "Int16" | "Uint16"}`, Widen>;

/** The types that SIMD converts; the engine converts the rarer ones. */
const NARROW: Record<string, [ArrayType<Pick<Int16Array, "set" | "byteOffset">>, keyof Exports] | undefined> = {
  Float32Array: [Float32Array, "widenFloat32"],
  Int32Array: [Int32Array, "widenInt32"],
  Int16Array: [Int16Array, "widenInt16"],
  Uint16Array: [Uint16Array, "widenUint16"],
};

/** From the two words of each integer, so that no BigInt is made. The sum is the only step that rounds. */
function widenLongs(longs: Source, signed: boolean, chunk: Float64Array, at: number): void {
  const words = new Int32Array(longs.buffer, longs.byteOffset, 2 * longs.length);
  for (let i = 0, { length } = longs; i < length; i++) {
    const high = words[2 * i + 1];
    chunk[at + i] = (signed ? high : high >>> 0) * 2 ** 32 + (words[2 * i] >>> 0);
  }
}

/** For the typed arrays of this name. */
export function typedCopier(type: string, chunk: Float64Array): Copy {
  if (type.startsWith("Big")) {
    return (source, start, end, at) => widenLongs(source.subarray(start, end), type === "BigInt64Array", chunk, at);
  }
  const narrow = NARROW[type];
  if (!narrow) return (source, start, end, at) => chunk.set(source.subarray(start, end), at);
  const raw = borrow(narrow[0], chunk.length);
  const widen = exported<Exports>()[narrow[1]];
  return (source, start, end, at) => {
    raw.set(source.subarray(start, end));
    widen(raw.byteOffset, end - start, chunk.byteOffset + 8 * at);
  };
}

/** IEEE's binary16: a sign, 5 bits of exponent biased by 15, and 10 of fraction. */
function halfOf(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return (sign * (exponent ? 1 + fraction : 2 * fraction) * (1 << exponent)) / 2 ** 15;
}

let everyHalf: Float32Array | undefined;

/** For 16-bit floats that are held as their bits. */
export function halfCopier(chunk: Float64Array): Copy {
  everyHalf ??= new Float32Array(2 ** 16).map((_, bits) => halfOf(bits));
  const table = everyHalf;
  return (source, start, end, at) => {
    for (let i = start; i < end; i++) chunk[at + i - start] = table[source[i]];
  };
}
