// Splits a block of lines into rows of cells.
import Papa from "papaparse";
import type { Block } from "./lines.js";

export interface Split {
  cells: string[][];
  /** The line on which each row starts, and then the line after the last row. */
  lines: number[];
  /** Why the rows stop short of the block's end: a quote that is still open, or one in the middle of a cell. */
  quote?: "open" | "stray";
}

/** Splits a block into cells. The delimiter " " also matches a tab; see `closeUp` for runs of them. */
export function splitRows({ text, line, lineCount }: Omit<Block, "bytes">, delimiter: string): Split {
  const input = delimiter === " " ? text.replaceAll("\t", " ") : text;
  const { data: cells, errors } = Papa.parse<string[]>(input, { delimiter, newline: "\n" });
  const [fault] = errors;
  // Drop the rows from a fault on, or else the empty row after the last line end.
  cells.length = fault?.row ?? Math.max(0, cells.length - 1);
  const lines = [line];
  const oneLineEach = cells.length === lineCount;
  for (let i = 0; i < cells.length; i++) lines.push(lines[i] + (oneLineEach ? 1 : cells[i].join().split("\n").length));
  return { cells, lines, quote: fault && (fault.code === "MissingQuotes" ? "open" : "stray") };
}

/** In a space-separated row, a run of spaces is one separator. */
export function closeUp(cells: string[]): string[] {
  return cells.includes("") ? cells.filter((cell) => cell !== "") : cells;
}

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

/** The rows of a table that should be `width` cells wide. */
export interface Rows extends Pick<Split, "quote"> {
  count: number;
  /** The line on which row i starts. Row `count` is the one after the last. */
  line(i: number): number;
  /** Undefined in a row of another width. */
  cell(i: number, j: number): string | undefined;
  cells(i: number): string[];
}

export function parsedRows(block: Block, delimiter: string, width: number): Rows {
  const { cells, lines, quote } = splitRows(block, delimiter);
  // Runs of spaces align the columns, unless single spaces around an empty cell give just the right width.
  const rows = delimiter === " " ? cells.map((row) => (row.length === width ? row : closeUp(row))) : cells;
  return {
    count: rows.length,
    quote,
    line: (i) => lines[i],
    cell: (i, j) => (rows[i].length === width ? rows[i][j] : undefined),
    cells: (i) => rows[i],
  };
}

/**
 * The same rows, if no cell is quoted and every row is regular, as in most of a large table. Then it is enough to
 * note where the delimiters are, and only the cells that are asked for become strings.
 */
export function plainRows({ text, line, lineCount }: Block, delimiter: string, width: number): Rows | undefined {
  if (text.length < lineCount * width || text.includes('"') || (delimiter === " " && text.includes("\t"))) return;
  const starts = new Int32Array(lineCount * width + 1);
  let next = text.indexOf(delimiter);
  for (let at = 0, k = 0; at < text.length; starts[++k] = at) {
    const end = text.indexOf("\n", at);
    const rowEnd = k + width - 1;
    for (; next >= 0 && next < end; next = text.indexOf(delimiter, next + 1)) starts[++k] = next + 1;
    if (k !== rowEnd) return;
    at = end + 1;
  }
  const cell = (i: number, j: number): string => text.slice(starts[i * width + j], starts[i * width + j + 1] - 1);
  return {
    count: lineCount,
    line: (i) => line + i,
    cell,
    cells: (i) => Array.from({ length: width }, (_, j) => cell(i, j)),
  };
}
