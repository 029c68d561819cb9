// The WASM module of `scan`, and the memory that one scan works in.
import { HEX } from "../wasm/binary/scan.js";
import { instantiate } from "../wasm/module.js";

/** Addresses, lengths and settings, in the order that assembly/scan/ gives. */
type Loop = (...numbers: number[]) => number;
type Exports = Record<
  | "heapBase"
  | "medians"
  | "paintRow"
  | "smooth"
  | "vote"
  | `load${"Linear" | "Logarithms" | "Counts"}`
  | `tally${"Level" | "Spread" | "Counts"}`
  | `score${"Values" | "Rounded" | "Counts"}`,
  Loop
>;

const PAGE = 1 << 16;
/** As in assembly/scan/asconfig.json. */
const MOST_PAGES = 65535;
/** A SIMD loop may run this many bytes past an array. */
const OVERRUN = 64;
/** Memory up to this size is kept for the next scan, which then pays for no fresh pages. It fits 1920 by 1080. */
const MOST_KEPT = 160 << 20;

let instance: (Exports & { memory: WebAssembly.Memory }) | undefined;
let buffer: ArrayBuffer;
let top = 0;

/** The module's exports, inside `withMemory`. */
export const loops = (): Exports => instance as Exports;

/** Runs `job` with room to borrow this many bytes. Only the pages that it touches cost anything. */
export function withMemory<Result>(bytes: number, job: () => Result): Result {
  instance ??= instantiate<Exports>(HEX);
  const { memory } = instance;
  top = instance.heapBase();
  const lacking = Math.min(top + bytes, MOST_PAGES * PAGE) - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  buffer = memory.buffer;
  try {
    return job();
  } finally {
    if (buffer.byteLength > MOST_KEPT) [instance, buffer] = [undefined, new ArrayBuffer(0)];
  }
}

/** Runs `job`, then takes back all that it borrowed. */
export function briefly<Result>(job: () => Result): Result {
  const mark = top;
  const result = job();
  top = mark;
  return result;
}

function borrow(bytes: number): number {
  const address = freeMemory();
  top = address + bytes + OVERRUN;
  return address;
}

/** The address from which nothing is borrowed. */
export const freeMemory = (): number => Math.ceil(top / OVERRUN) * OVERRUN;

/** Uninitialised memory. WASM functions take its `byteOffset`. */
export const floats = (length: number): Float32Array => new Float32Array(buffer, borrow(4 * length), length);
export const doubles = (length: number): Float64Array => new Float64Array(buffer, borrow(8 * length), length);
export const integers = (length: number): Int32Array => new Int32Array(buffer, borrow(4 * length), length);
export const zeros = (length: number): Float32Array => floats(length).fill(0);

export function copyOf(values: ArrayLike<number>): Float32Array {
  const copy = floats(values.length);
  copy.set(values);
  return copy;
}

/** The address of element `i`; 0 if there is no array. */
export const address = (array: Float32Array | undefined, i = 0): number => (array ? array.byteOffset + 4 * i : 0);
