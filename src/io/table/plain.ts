// The fast way through a block: WASM finds the lines, and reads those that are plain rows, as nearly all are.
import { encoder, LF, toLines } from "./lines.js";
import type { DecimalMark } from "./numbers.js";
import type { Dialect } from "./rows.js";
import { TOTAL_WORDS } from "./totals.js";
import { room } from "./wasm.js";

/** A column to read, counted from 0. Only the last may hold names. With no mark, only whole numbers are plain. */
export interface Wanted {
  index: number;
  mark?: DecimalMark;
  names?: boolean;
}

export interface Lines {
  /** The offset of each line's end. */
  ends: Uint32Array;
  /** The indices of the lines that are no plain rows. Their cells mean nothing. */
  hard: Uint32Array;
  /** For each wanted column, a cell from each line. */
  cells: (Float64Array | string[])[];
}

const FLAG_SLOTS = 8;
/** No byte has this value. */
const NO_MARK = 256;

/** The first three bytes of the rows that need a closer look: totals, and those after a byte-order mark. */
const FLAGGED = Uint32Array.from({ length: FLAG_SLOTS }, (_, i) => {
  const [a, b, c] = encoder.encode(TOTAL_WORDS[i] ?? "\ufeff");
  return a | (b << 8) | (c << 16);
});

export function splitLines(bytes: Uint8Array, { delimiter, quotes }: Dialect, width: number, wanted: Wanted[]): Lines {
  const most = bytes.length + 1;
  const { wasm, buffer, addresses } = room(most, 4 * most, 4 * most, 12, 4 * FLAG_SLOTS, ...wanted.map(() => 8 * most));
  const [text, ends, hard, counts, flagged, ...outs] = addresses;
  new Uint8Array(buffer, text, most).fill(LF, -1).set(bytes);
  new Uint32Array(buffer, flagged).set(FLAGGED);
  wasm.setDialect(delimiter.charCodeAt(0), width, quotes, flagged);
  for (const [k, { index, mark, names }] of wanted.entries()) {
    wasm.setField(k, index, names ? LF : (mark?.charCodeAt(0) ?? NO_MARK), outs[k]);
  }
  wasm.splitLines(text, bytes.length, wanted.length, ends, hard, counts);
  const [lineCount, hardCount, namesEnd] = new Uint32Array(buffer, counts, 3);
  return {
    ends: new Uint32Array(buffer, ends, lineCount).slice(),
    hard: new Uint32Array(buffer, hard, hardCount).slice(),
    cells: outs.map((out, k) =>
      wanted[k].names
        ? toLines(new Uint8Array(buffer, out, namesEnd - out))
        : new Float64Array(buffer, out, lineCount).slice(),
    ),
  };
}

/** The offset of each line's end. */
export function lineEnds(bytes: Uint8Array): Uint32Array {
  return splitLines(bytes, { delimiter: "\0", quotes: false }, 0, [{ index: 0 }]).ends;
}
