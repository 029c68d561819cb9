// Reads the values from the rows below the header. Plain rows come from WASM; every judgement is made here.
import { foldName } from "./columns.js";
import type { TableFormat } from "./format.js";
import { isRemark } from "./header.js";
import { after, concat, isLineEnd, MAX_LINE_BYTES, NO_BYTES, toText } from "./lines.js";
import { readNumber } from "./numbers.js";
import { type Lines, splitLines, textOf } from "./plain.js";
import type { Plan } from "./plan.js";
import { chunkOf, type EchoChunk, type Other, type Progress } from "./progress.js";
import { cellFault, checkSwallowing, quoteFault, widthFault } from "./refusals.js";
import { aligned, isBlank, type Split, splitRows } from "./rows.js";
import { readSideNumber } from "./side.js";
import { isTotal, tally } from "./totals.js";

type TablePlan = Plan<TableFormat>;
/** A row's cell for each field, or what the row is instead. */
type Verdict = (number | string)[] | Other["kind"] | "no row";

const SPACE = 32;

/** Files that were joined end to end repeat their header. */
function repeatsHeader({ header }: TableFormat, cells: string[]): boolean {
  const names = header?.cells;
  return names?.length === cells.length && names.every((name, j) => foldName(name) === foldName(cells[j]));
}

function readRow(plan: TablePlan, { notations, totals }: Progress, cells: string[], line: number): Verdict {
  const { format, fields } = plan;
  const width = format.columns.length;
  const index = fields[0].column.position - 1;
  // An empty line is an empty cell if there is only one column.
  if (isBlank(cells)) return width === 1 ? [Number.NaN] : cells.length === width ? "unlabelled" : "no row";
  const value = cells.length === width ? readNumber(cells[index], notations[0]) : undefined;
  if (value === undefined) {
    if (repeatsHeader(format, cells)) return "header";
    if (isRemark(cells, width, index)) return "no row";
    if (cells.length !== width) throw widthFault(plan, line, cells);
    const mayBeHeader = line === format.bodyLine && !/\d/.test(cells[index]);
    const hint = mayBeHeader ? `; if this line is the header, set header to ${line}` : "";
    throw cellFault(plan, line, cells[index], fields[0], notations[0], hint);
  }
  if (index > 0 && format.delimiter === " " && cells[0] === "#") return "no row";
  if (index > 0 && isTotal(totals, cells[0], value)) return "unlabelled";
  return fields.map((field, k) => {
    const cell = cells[field.column.position - 1];
    if (k === 0 || field.kind === "groups") return k === 0 ? value : cell;
    const number = (field.role === "by" ? readSideNumber : readNumber)(cell, notations[k]);
    if (number === undefined) throw cellFault(plan, line, cell, field, notations[k]);
    return number;
  });
}

/** Rows that WASM left, with the first and the last line of each. */
interface HardRows extends Pick<Split, "cells" | "quote"> {
  first: number[];
  last: number[];
  /** How many of the block's lines lie above a quote's fault. */
  count: number;
}

/** It is enough to parse the hard lines, unless a quote among them runs on into lines that were taken for plain. */
function hardRows(bytes: Uint8Array, { ends, hard }: Lines, format: TableFormat): HardRows {
  if (2 * hard.length < ends.length) {
    const { cells, lines, quote } = splitRows(textOf(bytes, ends, hard), format);
    const [first, last] = [cells.map((_, i) => hard[lines[i]]), cells.map((_, i) => hard[lines[i + 1] - 1])];
    const unbroken = cells.every((_, i) => last[i] - first[i] === lines[i + 1] - 1 - lines[i]);
    if (unbroken && !quote) return { cells, first, last, count: ends.length };
  }
  const { cells, lines, quote } = splitRows(toText(bytes), format);
  return { cells, quote, first: lines, last: lines.slice(1).map((line) => line - 1), count: lines[cells.length] };
}

/** Where the empty lines at the end of a block start. At the end of a table they are no rows, so they must wait. */
function startOfEmptyLines(bytes: Uint8Array): number {
  let end = 1 + bytes.findLastIndex((byte) => byte > SPACE);
  if (bytes.length - end > MAX_LINE_BYTES) return bytes.length;
  if (end === 0) return 0;
  while (end < bytes.length && !isLineEnd(bytes[end])) end++;
  return Math.min(after(bytes, end), bytes.length);
}

export function readRows(plan: TablePlan, progress: Progress, block: Uint8Array): EchoChunk {
  const { format, fields } = plan;
  const width = format.columns.length;
  const all = progress.held.length > 0 ? concat([progress.held, block]) : block;
  const bytes = width === 1 ? all.subarray(0, startOfEmptyLines(all)) : all;
  const wanted = fields.map(({ column, kind }, k) => ({
    index: column.position - 1,
    mark: progress.notations[k].mark,
    names: kind === "groups",
  }));
  const split = splitLines(bytes, format, width, wanted);
  const values = split.cells[0] as Float64Array;
  const rows = hardRows(bytes, split, format);
  const { count } = rows;
  const first = progress.line;

  const dropped = new Uint8Array(rows.cells.length > 0 ? count : 0);
  const others: Other[] = [];
  let tallied = 0;
  for (const [i, raw] of rows.cells.entries()) {
    const [start, last] = [rows.first[i], rows.last[i]];
    if (last > start) checkSwallowing(plan, first + start, raw);
    tally(progress.totals, values, tallied, start);
    const verdict = readRow(plan, progress, aligned(raw, format.delimiter, width), first + start);
    tallied = typeof verdict === "string" ? last + 1 : last;
    if (tallied > start) dropped.fill(1, start, tallied);
    if (typeof verdict !== "string") for (const [k, cell] of verdict.entries()) split.cells[k][last] = cell;
    else if (verdict !== "no row") others.push({ end: split.ends[last], kind: verdict });
  }
  tally(progress.totals, values, tallied, count);

  if (rows.quote === "stray") {
    throw quoteFault(plan, first + count, "a quoted cell goes on after its closing quote, or has none");
  }
  const done = rows.quote ? count && after(bytes, split.ends[count - 1]) : bytes.length;
  progress.line += count;
  progress.held = done < all.length ? all.slice(done) : NO_BYTES;
  if (rows.quote && progress.held.length > MAX_LINE_BYTES) {
    throw quoteFault(plan, progress.line, "a quote is not closed within the limit of 1 MiB", "over-limit");
  }

  return { ...chunkOf(plan, split, first, count, dropped), bytes: bytes.subarray(0, done), others };
}

/** The empty lines that end a table. Anything else that is still held is a fault. */
export function finishRows(plan: Plan, { held, line }: Progress): Uint8Array {
  if (held.some((byte) => byte > SPACE)) throw quoteFault(plan, line, "a quote is not closed");
  return held;
}
