// What the readers of binary files have in common.
import type { Chunk, Located } from "../stream/chunks.js";
import { type Column, type ColumnOptions, chooseColumns } from "../table/columns.js";

/** Some rows of a file. */
export interface FileChunk extends Located {
  column: Column;
}

export type Entries = ArrayLike<unknown>;

/** Even a file with no rows gives a batch, to name its columns. */
export interface Batch extends FileChunk {
  /** The columns that were read. */
  table: { name: string; cells: Entries }[];
}

/** The `index`th of `count` nearly equal runs of a file's rows. */
export interface Part {
  index: number;
  count: number;
}

export interface BatchOptions extends ColumnOptions {
  part?: Part;
  /** Read every column, to echo it. */
  whole?: boolean;
}

export function rangeOf(total: number, { index, count }: Part = { index: 0, count: 1 }): [from: number, to: number] {
  return [Math.floor((total * index) / count), Math.floor((total * (index + 1)) / count)];
}

/** 64-bit integers with gaps come as an array of bigints. Any cell that is no number is refused by the summary. */
function toValues(cells: Entries): Chunk["values"] {
  const big = Array.isArray(cells) && typeof cells.find((cell) => cell !== null) === "bigint";
  return (big ? cells.map((cell) => cell ?? Number.NaN).map(Number) : cells) as Chunk["values"];
}

export interface Batcher {
  /** The columns to read. */
  wanted: Column[];
  /** The batch of the rows from `firstRow` on, from the cells of each wanted column. */
  toBatch(firstRow: number, cells: Entries[]): Batch;
}

export function batcher(name: string, columns: Column[], options: BatchOptions): Batcher {
  const [column, weights] = chooseColumns(name, columns, options);
  const wanted = options.whole ? columns : weights ? [column, weights] : [column];
  const names = wanted.map((each) => each.name || (columns.length > 1 ? `column_${each.position}` : "value"));
  const toBatch = (firstRow: number, cells: Entries[]): Batch => ({
    column,
    values: toValues(cells[wanted.indexOf(column)]),
    weights: weights && toValues(cells[wanted.indexOf(weights)]),
    locate: (position) => `${name}, row ${firstRow + position + 1}`,
    table: names.map((each, j) => ({ name: each, cells: cells[j] })),
  });
  return { wanted, toBatch };
}
