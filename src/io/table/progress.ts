// What the reader of a table carries from one block to the next, and what it makes of each.

import type { SideKind } from "../../counts/strata/side.js";
import type { Column } from "./columns.js";
import { NO_BYTES } from "./lines.js";
import type { Notation } from "./numbers.js";
import type { Lines } from "./plain.js";
import type { Plan } from "./plan.js";
import { readName, type SideCells } from "./side.js";
import type { Totals } from "./totals.js";

/** The values on some lines of a table. */
export interface TableChunk {
  /** NaN where a value is missing. */
  values: Float64Array;
  weights?: Float64Array;
  /** Numbers with NaN for a missing one, or names with null, as `byKind` says. */
  by?: SideCells;
  byKind?: SideKind;
  column: Column;
  /** The table and line of `values[position]`. */
  locate(position: number): string;
}

/** Some lines, and the offsets in them at which each value's cells are to be appended. */
export interface Echo {
  bytes: Uint8Array;
  ends: Uint32Array;
}

/** The end of a row that has no value to label. */
export interface Other {
  end: number;
  kind: "header" | "unlabelled";
}

export interface EchoChunk extends TableChunk, Echo {
  others: Other[];
}

export interface Progress {
  /** The number of the next line. */
  line: number;
  /** Lines that only those after them can settle: a quote that is still open, or empty lines that may end the table. */
  held: Uint8Array;
  totals: Totals;
  /** One for each field. */
  notations: Notation[];
}

export function startOf({ fields }: Plan, line: number): Progress {
  const totals = { count: 0, sum: 0, size: 0, plausible: true, met: false };
  return { line, held: NO_BYTES, totals, notations: fields.map(({ notation }) => ({ ...notation })) };
}

/** The progress from which a part is read before the lines above it are. It takes no row for a total. */
export function aheadOf(plan: Plan): Progress {
  const progress = startOf(plan, 0);
  progress.totals.plausible = false;
  return progress;
}

/** Moves past a part that was read ahead, unless the lines above it would have changed how it reads. */
export function follow(progress: Progress, part: Progress): boolean {
  const { totals, notations } = progress;
  const clash = part.notations.some(({ mark }, k) => mark && (notations[k].mark ?? mark) !== mark);
  if (progress.held.length > 0 || clash || (part.totals.met && totals.plausible)) return false;
  for (const [k, { mark }] of part.notations.entries()) notations[k].mark ??= mark;
  for (const key of ["count", "sum", "size"] as const) totals[key] += part.totals[key];
  progress.line += part.line;
  progress.held = part.held;
  return true;
}

/** The indices of the lines before `count` that end a row with a value, unless those are all the block's lines. */
function keptLines(total: number, count: number, dropped: Uint8Array): number[] | undefined {
  if (count === total && !dropped.includes(1)) return undefined;
  const lines: number[] = [];
  for (let i = 0; i < count; i++) if (!dropped[i]) lines.push(i);
  return lines;
}

function pick<Cells extends Float64Array | Uint32Array | string[]>(cells: Cells, lines?: number[]): Cells {
  if (!lines) return cells;
  for (let i = 0; i < lines.length; i++) cells[i] = cells[lines[i]];
  return cells.slice(0, lines.length) as Cells;
}

/** The chunk of a block's first `count` lines, without those that are `dropped`. They start at line `first`. */
export function chunkOf(
  { name, fields }: Plan,
  split: Lines,
  first: number,
  count: number,
  dropped: Uint8Array,
): TableChunk & Pick<Echo, "ends"> {
  const lines = keptLines(split.ends.length, count, dropped);
  const cells = split.cells.map((all) => (Array.isArray(all) ? pick(all, lines).map(readName) : pick(all, lines)));
  const ends = pick(split.ends, lines);
  const [values, weights] = [cells[0], fields[1]?.role === "weights" ? cells[1] : undefined] as Float64Array[];
  for (let i = 0; weights && i < values.length; i++)
    if (Number.isNaN(weights[i]) && Number.isNaN(values[i])) weights[i] = 1;
  const side = fields.find(({ role }) => role === "by");
  const locate = locator(name, first, lines);
  return { values, weights, by: side && cells.at(-1), byKind: side?.kind, column: fields[0].column, locate, ends };
}

/** Made apart, so that it keeps only the line numbers alive. */
const locator =
  (name: string, first: number, lines?: number[]) =>
  (position: number): string =>
    `${name}, line ${first + (lines?.[position] ?? position)}`;
