// The fast way through a block: WASM finds the lines, and reads those that are plain rows, as nearly all are.
import { after, concat, encoder, LF, NO_BYTES, toLines, toText } from "./lines.js";
import type { DecimalMark } from "./numbers.js";
import type { Dialect } from "./rows.js";
import { TOTAL_WORDS } from "./totals.js";
import { type Exports, packWords, room } from "./wasm.js";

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

/** `run` is given the bounds of the bytes and the address of the `settings`. */
function split(
  bytes: Uint8Array,
  wanted: Wanted[],
  settings: Uint8Array,
  run: (wasm: Exports, text: number, end: number, settings: number) => void,
): Lines {
  const most = bytes.length + 1;
  const { wasm, buffer, addresses } = room(most, 4 * most, 4 * most, settings.length, ...wanted.map(() => 8 * most));
  const [text, ends, hard, given, ...outs] = addresses;
  new Uint8Array(buffer, text, most).fill(LF, -1).set(bytes);
  new Uint8Array(buffer).set(settings, given);
  for (const [k, { index, mark, names }] of wanted.entries()) {
    wasm.setField(k, index, names ? LF : (mark?.charCodeAt(0) ?? NO_MARK), outs[k]);
  }
  const counts = wasm.startBlock(text, wanted.length, ends, hard);
  run(wasm, text, text + bytes.length, given);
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

export function splitLines(bytes: Uint8Array, { delimiter, quotes }: Dialect, width: number, wanted: Wanted[]): Lines {
  return split(bytes, wanted, new Uint8Array(FLAGGED.buffer), (wasm, text, end, flagged) => {
    wasm.setDialect(delimiter.charCodeAt(0), width, quotes, flagged);
    wasm.splitRows(text, end);
  });
}

/**
 * The same for JSON lines, where a wanted index is one into `keys`. A record with any of the other keys is hard.
 * With no `keys`, or one that is too long, every line is.
 */
export function splitRecords(bytes: Uint8Array, keys: readonly string[], wanted: Wanted[]): Lines {
  const words = packWords(keys) ?? NO_BYTES;
  const count = words.length > 0 ? keys.length : 0;
  return split(bytes, wanted, words, (wasm, text, end, at) => wasm.splitRecords(text, end, at, count));
}

/** The text of some lines, each ending in "\n". */
export function textOf(bytes: Uint8Array, ends: Uint32Array, lines: Uint32Array): string {
  if (lines.length === ends.length) return toText(bytes);
  const lineEnd = Uint8Array.of(LF);
  return toText(concat([...lines].flatMap((i) => [bytes.subarray(i && after(bytes, ends[i - 1]), ends[i]), lineEnd])));
}

/** The offset of each line's end. */
export function lineEnds(bytes: Uint8Array): Uint32Array {
  return splitLines(bytes, { delimiter: "\0", quotes: false }, 0, [{ index: 0 }]).ends;
}
