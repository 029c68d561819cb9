// The WASM module that reads and prints text, and its memory.
import { HEX } from "../../wasm/binary/text.js";
import { instantiate } from "../../wasm/module.js";
import { encoder } from "./lines.js";

/** See assembly/text. Every number that names an array is its address. */
export interface Exports {
  memory: WebAssembly.Memory;
  heapBase(): number;
  powersOfTen(): number;
  setDialect(delimiter: number, width: number, quotes: boolean, flagged: number): void;
  setField(index: number, column: number, mark: number, out: number): void;
  startBlock(text: number, fields: number, ends: number, hard: number): number;
  splitRows(text: number, end: number): void;
  splitRecords(text: number, end: number, keys: number, count: number): void;
  printMatrix(numbers: number, rows: number, width: number, ends: number, out: number): number;
  appendCells(
    text: number,
    length: number,
    ends: number,
    rows: number,
    numbers: number,
    width: number,
    words: number,
    mark: number,
    quoted: boolean,
    out: number,
  ): number;
}

const PAGE_BYTES = 2 ** 16;
/** Each array starts on a cache line, and the loops may overrun its end by as much. */
const CACHE_LINE = 64;
const [LEAST_POWER, GREATEST_POWER] = [-342, 324];

/** A word is its length in one byte, and then up to 31 bytes. */
const WORD_BYTES = 32;

let instance: Exports | undefined;

/** The powers of ten, scaled to 128 bits and rounded up, as assembly/text/powers.ts defines them. */
function fillPowers(table: BigUint64Array): void {
  function put(k: number, numerator: bigint, denominator: bigint): void {
    const shift = 127 - Math.floor(k * Math.log2(10));
    const power = ((numerator << BigInt(Math.max(shift, 0))) - 1n) / (denominator << BigInt(Math.max(-shift, 0))) + 1n;
    table[2 * (k - LEAST_POWER)] = power;
    table[2 * (k - LEAST_POWER) + 1] = power >> 64n;
  }
  for (let k = 0, power = 1n; k <= -LEAST_POWER; k++, power *= 10n) {
    put(-k, 1n, power);
    if (k <= GREATEST_POWER) put(k, power, 1n);
  }
}

function load(): Exports {
  const wasm = instantiate<Exports>(HEX);
  fillPowers(new BigUint64Array(wasm.memory.buffer, wasm.powersOfTen(), 2 * (GREATEST_POWER - LEAST_POWER + 1)));
  return wasm;
}

/** The module, and the addresses of uninitialised arrays of these sizes in bytes. They last until the next call. */
export function room(...sizes: number[]): { wasm: Exports; buffer: ArrayBuffer; addresses: number[] } {
  instance ??= load();
  const { memory } = instance;
  let top = instance.heapBase();
  const addresses = sizes.map((size) => {
    const address = Math.ceil(top / CACHE_LINE) * CACHE_LINE;
    top = address + size + CACHE_LINE;
    return address;
  });
  if (top > memory.buffer.byteLength) memory.grow(Math.ceil((top - memory.buffer.byteLength) / PAGE_BYTES));
  return { wasm: instance, buffer: memory.buffer, addresses };
}

/** The words one after another, or undefined if one is too long. */
export function packWords(words: readonly string[]): Uint8Array | undefined {
  const packed = new Uint8Array(WORD_BYTES * words.length);
  for (const [j, word] of words.entries()) {
    const { read, written } = encoder.encodeInto(word, packed.subarray(WORD_BYTES * j + 1, WORD_BYTES * (j + 1)));
    if (read < word.length) return undefined;
    packed[WORD_BYTES * j] = written;
  }
  return packed;
}
