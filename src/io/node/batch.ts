// What the readers of binary files have in common.

import type { SideKind } from "../../counts/strata/side.js";
import type { Values } from "../../values.js";
import { type Located, located } from "../stream/chunks.js";
import { type Column, type ColumnOptions, chooseColumns } from "../table/columns.js";
import { type SideCells, toSide } from "../table/side.js";

/** Some rows of a file. */
export interface FileChunk extends Located {
  column: Column;
  by?: SideCells;
  byKind?: SideKind;
}

export type Entries = ArrayLike<unknown>;
/** A typed array of any kind, with the cells row by row. */
export type Matrix = Float64Array;

/** Even a file with no rows gives a batch, to name its columns. */
export interface Batch extends FileChunk {
  /** The columns that were read. */
  columns: Column[];
  cellsOf(column: Column): Entries;
  /** All of their cells at once, where the file holds them so. */
  matrix?(): Matrix;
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

export interface Batcher {
  /** The columns to read. */
  wanted: Column[];
  /** The batch of the rows from `firstRow` on. */
  toBatch(firstRow: number, cellsOf: Batch["cellsOf"]): Batch;
}

/** A column is `ordered` if its type is one of numbers or times. A value that is no number is refused when it is used. */
export function batcher(
  name: string,
  columns: Column[],
  options: BatchOptions,
  ordered: (column: Column) => boolean,
): Batcher {
  const { values, weights, by } = chooseColumns(name, columns, options);
  const wanted = options.whole ? columns : [...new Set([values, weights ?? values, by ?? values])];
  const byKind = by && (options.byKind ?? (ordered(by) ? "numbers" : "groups"));
  function toBatch(firstRow: number, cellsOf: Batch["cellsOf"]): Batch {
    const locate = (position: number): string => `${name}, row ${firstRow + position + 1}`;
    return {
      column: values,
      values: cellsOf(values) as Values,
      weights: weights && (cellsOf(weights) as Values),
      by: by && byKind && located(locate, () => toSide(cellsOf(by), byKind)),
      byKind,
      locate,
      columns: wanted,
      cellsOf,
    };
  }
  return { wanted, toBatch };
}
