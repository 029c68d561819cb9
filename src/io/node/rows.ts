// Writes the rows of a binary file as CSV or as JSON lines, with their labels.
import Papa from "papaparse";
import { typeName } from "../../values.js";
import type { Labeller } from "../stream/label.js";
import { appendCells, asFields, delimited, echoOf, keysOf, printMatrix } from "../table/cells.js";
import { freeNames, nameOf } from "../table/columns.js";
import { encoder, toLines } from "../table/lines.js";
import type { Echo } from "../table/progress.js";
import type { Batch, Entries, Matrix } from "./batch.js";

/** Cells written at a time: few enough to stay in the cache, and for their strings to die young. */
const CELLS = 2 ** 14;
/** Text that a spreadsheet would run as a formula. A lone sign, as in a column of DNA strands, is not. */
const FORMULA = /^[=@\t\r]|^[+-](?![\d.]*(e[+-]?\d+)?$)/i;
const NEEDS_CARE = /[",\r\n]|^[\s=@+-]|\s$/;

function toPlain(_key: string, part: unknown): unknown {
  if (typeof part === "bigint") return Number.isSafeInteger(Number(part)) ? Number(part) : `${part}`;
  return ArrayBuffer.isView(part) ? Array.from(part as Uint8Array) : part;
}

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");

function csvCell(cell: unknown): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string")
    return NEEDS_CARE.test(cell) ? Papa.unparse([[cell]], { escapeFormulae: FORMULA }) : cell;
  if (typeof cell !== "object") return `${cell}`;
  return cell instanceof Uint8Array ? toHex(cell) : csvCell(JSON.stringify(cell, toPlain));
}

function jsonCell(cell: unknown): string {
  if (typeof cell === "bigint") return `${cell}`;
  if (cell === Infinity || cell === -Infinity) return `"${cell}"`;
  return JSON.stringify(cell instanceof Uint8Array ? toHex(cell) : (cell ?? null), toPlain);
}

/** The cells, if they are a typed array of numbers that doubles hold exactly. */
function asNumbers(cells: Entries): Matrix | undefined {
  const type = typeName(cells);
  if (!type?.startsWith("Big")) return type ? (cells as Matrix) : undefined;
  const { buffer, byteOffset, length } = cells as BigInt64Array;
  const halves = new (type === "BigInt64Array" ? Int32Array : Uint32Array)(
    buffer as ArrayBuffer,
    byteOffset,
    2 * length,
  );
  const numbers = new Float64Array(length).map((_, i) => halves[2 * i + 1] * 2 ** 32 + (halves[2 * i] >>> 0));
  return numbers.every(Number.isSafeInteger) ? numbers : undefined;
}

function csvColumn(cells: Entries): string[] {
  const numbers = asNumbers(cells);
  return numbers ? toLines(printMatrix(numbers, 1).bytes) : Array.from(cells, csvCell);
}

const part = (cells: Entries, from: number, to: number): Entries => (cells as unknown[]).slice(from, to);

const joined = (columns: string[][], between: string): string[] =>
  columns.reduce((left, right) => left.map((text, i) => text + between + right[i]));

/** A function that prints some of the batch's rows. */
function printerOf({ columns, cellsOf, matrix }: Batch, keys?: string[]): (from: number, to: number) => Echo {
  const width = columns.length;
  const numbers = matrix && !keys && asNumbers(matrix());
  if (numbers) return (from, to) => printMatrix(numbers.subarray(from * width, to * width), width);
  const table = columns.map(cellsOf);
  const textsOf = (cells: Entries, j: number): string[] =>
    keys ? Array.from(cells, (cell) => keys[j] + jsonCell(cell)) : csvColumn(cells);
  return (from, to) => {
    const texts = table.map((cells, j) => textsOf(part(cells, from, to), j));
    return keys ? echoOf(joined(texts, ""), "}") : echoOf(joined(texts, ","));
  };
}

export interface RowOptions {
  json: boolean;
  /** The header has been written by another. */
  headed?: boolean;
  /** Is told the names of the appended columns. */
  onNames?(names: string[]): void;
}

export async function* writeRows(
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  labeller: Labeller,
  { json, headed, onNames }: RowOptions,
): AsyncGenerator<Uint8Array, void> {
  let names: string[] | undefined;
  let keys: string[] | undefined;
  for await (const batch of batches) {
    const { columns, values } = batch;
    if (!names) {
      const own = (): string[] => columns.map((column) => nameOf(column, columns.length));
      names = freeNames(
        labeller.names,
        columns.flatMap(({ name }) => name || []),
      );
      onNames?.(names);
      if (json) keys = keysOf(own());
      else if (!headed) yield encoder.encode(`${[...own(), ...names].map(csvCell).join()}\n`);
    }
    const style = json ? asFields(names) : delimited(",", ".", names.length);
    const [print, labels] = [printerOf(batch, keys), labeller.label(batch)];
    const step = Math.ceil(CELLS / (columns.length + names.length));
    for (let from = 0; from < values.length; from += step) {
      const some = labels.map((column) => column.subarray(from, from + step));
      yield appendCells(print(from, from + step), some, style);
    }
  }
}
