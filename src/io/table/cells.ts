// The three cells that are appended to a row, as bytes.
import type { Labels } from "../stream/label.js";
import type { DecimalMark } from "./numbers.js";

export const LABEL_NAMES: readonly string[] = ["signal", "lfdr", "q_value"];

const [QUOTE, COMMA, POINT, ZERO, NULL] = ['"', ",", ".", "0", "n"].map((character) => character.charCodeAt(0));
const encoder = new TextEncoder();
const NA = encoder.encode("NA");

/**
 * Numbers with every digit that it takes to read them back exactly, with commas between, and null where one is not
 * finite. JSON.stringify prints them twice as fast as String, which keeps each in a cache.
 */
export function printNumbers(numbers: ArrayLike<number>): string {
  const list: number[] = [];
  for (let i = 0; i < numbers.length; i++) list.push(numbers[i]);
  return JSON.stringify(list).slice(1, -1);
}

/** Writes the cells of each row in turn. */
export class LabelCells {
  /** The most bytes that all rows' cells take. */
  readonly size: number;
  readonly #signal: Uint8Array;
  readonly #numbers: Uint8Array;
  readonly #delimiter: number;
  readonly #mark: number;
  #row = 0;
  #from = 0;

  /** The delimiter is an ASCII character. */
  constructor({ signal, lfdr, qValue }: Labels, delimiter: string, decimal: DecimalMark) {
    const pairs = new Float64Array(2 * signal.length).map((_, k) => (k % 2 ? qValue : lfdr)[k >> 1]);
    this.#signal = signal;
    this.#numbers = encoder.encode(`${printNumbers(pairs)},`);
    this.#delimiter = delimiter.charCodeAt(0);
    this.#mark = decimal.charCodeAt(0);
    // A row adds a delimiter and a signal to its numbers, and perhaps four quotes.
    this.size = this.#numbers.length + 6 * signal.length;
  }

  /** Writes the next row's cells, each after a delimiter, from `out[at]` on. Returns where they end. */
  write(out: Uint8Array, at: number): number {
    out[at] = this.#delimiter;
    out[at + 1] = ZERO + this.#signal[this.#row++];
    return this.#writeNumber(out, this.#writeNumber(out, at + 2));
  }

  #writeNumber(out: Uint8Array, start: number): number {
    const numbers = this.#numbers;
    const mark = this.#mark;
    let at = start;
    let from = this.#from;
    out[at++] = this.#delimiter;
    if (numbers[from] === NULL) {
      out.set(NA, at);
      this.#from += "null,".length;
      return at + NA.length;
    }
    const quoted = mark === this.#delimiter && numbers[from + 1] === POINT;
    if (quoted) out[at++] = QUOTE;
    for (let byte = numbers[from++]; byte !== COMMA; byte = numbers[from++]) out[at++] = byte === POINT ? mark : byte;
    if (quoted) out[at++] = QUOTE;
    this.#from = from;
    return at;
  }
}
