// Prints numbers into rows of text, with every digit that it takes to read them back exactly.
import { encoder, isLineEnd, LF } from "./lines.js";
import type { DecimalMark } from "./numbers.js";
import type { Echo } from "./progress.js";
import { packWords, room } from "./wasm.js";

/** How appended cells are written. */
export interface Style {
  /** What comes before each. */
  prefixes: string[];
  missing: string;
  mark: DecimalMark;
}

/** The most that a number takes, with quotes. */
const NUMBER_BYTES = 27;

export const delimited = (delimiter: string, mark: DecimalMark, count: number): Style => ({
  prefixes: Array(count).fill(delimiter),
  missing: "NA",
  mark,
});

export const asFields = (names: string[]): Style => ({
  prefixes: names.map((name) => `,"${name}":`),
  missing: "null",
  mark: ".",
});

/** The lines, with a cell from each column at each of their `ends`. The last line gets a line end if it has none. */
export function appendCells({ bytes, ends }: Echo, columns: ArrayLike<number>[], style: Style): Uint8Array {
  const { prefixes, missing, mark } = style;
  const [rows, width] = [ends.length, columns.length];
  const phrases = packWords([missing, prefixes[0].replace(/^,"/, '"'), ...prefixes]) as Uint8Array;
  const most = bytes.length + rows * (prefixes.join("").length + width * NUMBER_BYTES) + 1;
  const { wasm, buffer, addresses } = room(bytes.length, 4 * rows, 8 * rows * width, phrases.length, most);
  const [text, offsets, numbers, words, out] = addresses;
  const memory = new Uint8Array(buffer);
  memory.set(bytes, text);
  new Uint32Array(buffer, offsets, rows).set(ends);
  for (const [j, column] of columns.entries()) new Float64Array(buffer, numbers + 8 * rows * j, rows).set(column);
  memory.set(phrases, words);
  const quoted = mark === prefixes[0];
  let end = wasm.appendCells(text, bytes.length, offsets, rows, numbers, width, words, mark.charCodeAt(0), quoted, out);
  if (bytes.length > 0 && !isLineEnd(bytes.at(-1))) memory[end++] = LF;
  return memory.slice(out, end);
}

/** Numbers that lie row by row, as lines of CSV. */
export function printMatrix(cells: ArrayLike<number>, width: number): Echo {
  const rows = cells.length / width;
  const { wasm, buffer, addresses } = room(8 * cells.length, 4 * rows, NUMBER_BYTES * cells.length);
  const [numbers, ends, out] = addresses;
  new Float64Array(buffer, numbers, cells.length).set(cells);
  const end = wasm.printMatrix(numbers, rows, width, ends, out);
  return { bytes: new Uint8Array(buffer).slice(out, end), ends: new Uint32Array(buffer, ends, rows).slice() };
}

/** Rows of text as lines, each of which goes on with `tail` after its appended cells. */
export function echoOf(rows: string[], tail = ""): Echo {
  const bytes = encoder.encode(rows.length > 0 ? `${rows.join(`${tail}\n`)}${tail}\n` : "");
  const gap = tail.length + 1;
  const ascii = bytes.length === rows.reduce((sum, row) => sum + row.length + gap, 0);
  const ends = new Uint32Array(rows.length);
  for (let i = 0, at = -gap; i < rows.length; i++) {
    at += gap + (ascii ? rows[i] : encoder.encode(rows[i])).length;
    ends[i] = at;
  }
  return { bytes, ends };
}

/** The start of each column's field in a record, whose keys must differ. */
export function keysOf(names: string[]): string[] {
  const seen = new Set<string>();
  return names.map((name, j) => {
    const key = seen.has(name) ? `${name}_${j + 1}` : name;
    seen.add(key);
    return `${j > 0 ? "," : "{"}${JSON.stringify(key)}:`;
  });
}
