// What the readers of binary files have in common.
import type { Chunk } from "../stream/chunks.js";
import { type Column, type ColumnOptions, chooseColumns } from "../table/columns.js";

/** Some rows of a file. */
export interface FileChunk extends Chunk {
  column: Column;
  locate(position: number): string;
}

export type Cells = ArrayLike<unknown>;

/** A file with no rows gives one empty batch, to name its columns. */
export interface Batch extends FileChunk {
  /** The columns that were read. */
  table: { name: string; cells: Cells }[];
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
function toValues(cells: Cells): Chunk["values"] {
  const big = Array.isArray(cells) && typeof cells.find((cell) => cell !== null) === "bigint";
  return (big ? cells.map((cell) => cell ?? Number.NaN).map(Number) : cells) as Chunk["values"];
}

/** Makes the batch of the rows from `firstRow` on, from a function that reads one column of them. */
export type Batcher = (firstRow: number, read: (column: Column) => Cells | Promise<Cells>) => Promise<Batch>;

export function batcher(name: string, columns: Column[], options: BatchOptions): Batcher {
  const [column, weights] = chooseColumns(name, columns, options);
  const wanted = options.whole ? columns : weights ? [column, weights] : [column];
  const names = wanted.map((each) => each.name || (columns.length > 1 ? `column_${each.position}` : "value"));
  return async (firstRow, read) => {
    const table: Batch["table"] = [];
    for (const [j, each] of wanted.entries()) table.push({ name: names[j], cells: await read(each) });
    const numbers = (of: Column): Chunk["values"] => toValues(table[wanted.indexOf(of)].cells);
    const locate = (position: number): string => `${name}, row ${firstRow + position + 1}`;
    return { column, values: numbers(column), weights: weights && numbers(weights), locate, table };
  };
}
