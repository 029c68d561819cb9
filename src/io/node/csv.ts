// Writes the rows of a binary file as CSV, with their labels.
import Papa from "papaparse";
import type { Labels } from "../stream/label.js";
import { LABEL_NAMES, LabelCells, printNumbers } from "../table/cells.js";
import { LF } from "../table/lines.js";
import type { Batch, Entries } from "./batch.js";

/** Text that a spreadsheet would run as a formula. A lone sign, as in a column of DNA strands, is not. */
const FORMULA = /^[=@\t\r]|^[+-](?![\d.]*(e[+-]?\d+)?$)/i;
const NEEDS_CARE = /[",\r\n]|^[\s=@+-]|\s$/;

function toPlain(_key: string, part: unknown): unknown {
  if (typeof part === "bigint") return Number.isSafeInteger(Number(part)) ? Number(part) : `${part}`;
  return ArrayBuffer.isView(part) ? Array.from(part as Uint8Array) : part;
}

function csvCell(cell: unknown): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string")
    return NEEDS_CARE.test(cell) ? Papa.unparse([[cell]], { escapeFormulae: FORMULA }) : cell;
  if (typeof cell !== "object") return `${cell}`;
  return cell instanceof Uint8Array ? Buffer.from(cell).toString("hex") : csvCell(JSON.stringify(cell, toPlain));
}

export function csvHeader(table: Batch["table"]): Uint8Array {
  return new TextEncoder().encode(`${[...table.map(({ name }) => name), ...LABEL_NAMES].map(csvCell).join()}\n`);
}

function csvColumn(cells: Entries, from: number, to: number): string[] {
  const some = (cells as unknown[] | Float64Array).slice(from, to);
  const floats = some instanceof Float64Array || some instanceof Float32Array;
  if (!floats) return Array.from(some, csvCell);
  return printNumbers(some)
    .split(",")
    .map((text, i) => (text === "null" ? `${some[i]}` : text));
}

/** The rows from `first` on, as many as there are labels. */
export function csvRows(table: Batch["table"], first: number, labels: Labels): Uint8Array {
  const rows = table
    .map(({ cells }) => csvColumn(cells, first, first + labels.signal.length))
    .reduce((left, right) => left.map((text, i) => `${text},${right[i]}`));
  const cells = new LabelCells(labels, ",", ".");
  const out = Buffer.alloc(Buffer.byteLength(rows.join()) + 1 + cells.size);
  let at = 0;
  for (const row of rows) {
    at = cells.write(out, at + out.write(row, at));
    out[at++] = LF;
  }
  return out.subarray(0, at);
}
