// The core's one WASM instance, and the scratch memory that every call borrows.
import { fault } from "../check.js";
import { HEX } from "./binary/core.js";
import { instantiate } from "./module.js";

interface Instance {
  exports: object;
  /** The memory never grows, so views of it stay valid. */
  buffer: ArrayBuffer;
  kept: number;
}

const CACHE_LINE = 64;
/** Bytes below the scratch that keep their contents between calls. */
export const KEPT_BYTES: number = 1 << 20;

let instance: Instance | undefined;
let top = 0;
/** The function whose pass is reading its caller's values, while it does. */
let lockedBy: string | undefined;

function load(): Instance {
  const exports = instantiate<{ heapBase(): number }>(HEX);
  const kept = Math.ceil(exports.heapBase() / CACHE_LINE) * CACHE_LINE;
  top = kept + KEPT_BYTES;
  return { exports, buffer: exports.memory.buffer, kept };
}

/** The module's exports. Each wrapper declares the signatures that it calls. */
export function exported<Exports>(): Exports {
  instance ??= load();
  return instance.exports as Exports;
}

/** Runs `job`, then takes back all the scratch that it borrowed, even if it throws. */
export function withScratch<Result>(job: () => Result): Result {
  if (lockedBy !== undefined) {
    const cause = "reading the values called nullsift again, as a getter or a proxy may; copy them to an array first";
    throw fault(TypeError, "invalid-argument", `${lockedBy}: ${cause}`);
  }
  instance ??= load();
  const mark = top;
  try {
    return job();
  } finally {
    top = mark;
  }
}

/**
 * Calls `read`, which may run a caller's getters in the middle of a pass. The pass relies on the layout and the tables
 * that the instance holds. Whatever changes those borrows scratch first, so borrowing is refused meanwhile.
 */
export function whileLocked(
  where: string,
  read: (start: number, end: number) => void,
  start: number,
  end: number,
): void {
  const before = lockedBy;
  lockedBy = where;
  try {
    read(start, end);
  } finally {
    lockedBy = before;
  }
}

/** The address of uninitialised scratch. A SIMD loop may overrun it by up to a cache line. */
export function borrowBytes(bytes: number): number {
  const address = Math.ceil(top / CACHE_LINE) * CACHE_LINE;
  top = address + bytes + CACHE_LINE;
  return address;
}

/** Makes the next scratch start `offset` bytes into a block of this size. */
export function skipTo(offset: number, block: number): void {
  top = Math.ceil((top - offset) / block) * block + offset;
}

export interface ArrayType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** Uninitialised scratch as a typed array. WASM functions take its `byteOffset`. */
export function borrow<View>(Type: ArrayType<View>, length: number): View {
  return new Type((instance as Instance).buffer, borrowBytes(length * Type.BYTES_PER_ELEMENT), length);
}

/** The address of a scratch copy of `values`, as doubles. */
export function copyIn(values: ArrayLike<number>): number {
  const copy = borrow(Float64Array, values.length);
  copy.set(values);
  return copy.byteOffset;
}

/** The address of the kept bytes. */
export const keptBytes = (): number => (instance as Instance).kept;
