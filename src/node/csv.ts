// Writes the rows of a binary file as CSV, with their labels.
import Papa from "papaparse";
import type { Labels } from "../stream/label.js";
import { LABEL_NAMES, labelCells } from "../table/label.js";
import type { Batch } from "./batch.js";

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
  return Buffer.from(`${[...table.map(({ name }) => name), ...LABEL_NAMES].map(csvCell).join()}\n`);
}

/** The rows from `first` on, as many as there are labels. */
export function csvRows(table: Batch["table"], first: number, labels: Labels): Uint8Array {
  const cellsOf = labelCells(labels, ",", ".");
  let text = "";
  for (let i = 0; i < labels.signal.length; i++) {
    text += csvCell(table[0].cells[first + i]);
    for (let j = 1; j < table.length; j++) text += `,${csvCell(table[j].cells[first + i])}`;
    text += `${cellsOf(i)}\n`;
  }
  return Buffer.from(text);
}
