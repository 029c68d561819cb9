// Counting values into cells.
import { show, ValueError } from "../check.js";
import { cellCount, type Layout, useLayout } from "../noise/layout.js";
import { columns } from "../numeric.js";
import type { Values } from "../values.js";
import { CHUNK, chunkFiller, forEachChunk } from "../wasm/chunks.js";
import { borrow, borrowBytes, copyIn, exported, withScratch } from "../wasm/instance.js";

/** The occupied cells, in ascending order. Nothing changes these arrays once they are made. */
export interface Cells {
  cell: Float64Array;
  count: Float64Array;
  min: Float64Array;
  max: Float64Array;
}

export function totalOf({ count }: Cells): number {
  let total = 0;
  for (let i = 0; i < count.length; i++) total += count[i];
  return total;
}

type List = [cell: number, count: number, min: number, max: number];

interface Exports {
  clearTable(table: number, records: number): void;
  binValues(values: number, length: number, table: number, spareStride: number): void;
  binWeighted(values: number, weights: number, length: number, table: number): number;
  addCells(table: number, length: number, ...list: List): void;
  foldTable(table: number, other: number, records: number): void;
  slotCount(table: number, slot: number): number;
  gatherCells(table: number, cells: number, ...list: List): number;
  cumulate(cell: number, count: number, length: number, cells: number, below: number): void;
}

const RECORD_BYTES = 32;
/** From this many values on, spare tables for tied and sorted values repay their clearing. */
const SPARE_TABLES_FROM = 100_000;

function binUnweighted(where: string, values: Values, table: number, records: number): void {
  const wasm = exported<Exports>();
  const spares = values.length >= SPARE_TABLES_FROM ? 3 : 0;
  const stride = records * RECORD_BYTES;
  wasm.clearTable(table + stride, spares * records);
  forEachChunk(where, values, (chunk, length) => wasm.binValues(chunk, length, table, spares ? stride : 0));
  for (let spare = 1; spare <= spares; spare++) wasm.foldTable(table, table + spare * stride, records);
}

function binWeighted(where: string, values: Values, weights: Values, table: number): void {
  const weightChunk = borrow(Float64Array, CHUNK);
  const fill = chunkFiller(`${where} (weights)`, weights, weightChunk);
  forEachChunk(where, values, (chunk, length, start) => {
    fill(start, start + length);
    const bad = exported<Exports>().binWeighted(chunk, weightChunk.byteOffset, length, table);
    if (bad < 0) return;
    throw new ValueError(where, start + bad, `the weight ${show(weights[start + bad])} is not a count of 0 or more`);
  });
}

/** The union of some lists of cells and, if given, of new values; and how many of those were missing. */
export function countCells(
  layout: Layout,
  lists: readonly Cells[],
  input?: { where: string; values: Values; weights?: Values },
): { cells: Cells; missing: number } {
  return withScratch(() => {
    const wasm = exported<Exports>();
    const total = cellCount(layout);
    const table = borrowBytes(4 * (total + 1) * RECORD_BYTES);
    useLayout(layout);
    wasm.clearTable(table, total + 1);
    for (const { cell, count, min, max } of lists) {
      wasm.addCells(table, cell.length, copyIn(cell), copyIn(count), copyIn(min), copyIn(max));
    }
    if (input?.weights) binWeighted(input.where, input.values, input.weights, table);
    else if (input) binUnweighted(input.where, input.values, table, total + 1);

    const gathered = [0, 1, 2, 3].map(() => borrow(Float64Array, total));
    const length = wasm.gatherCells(table, total, ...(gathered.map((list) => list.byteOffset) as List));
    const [cell, count, min, max] = columns(length, length, length, length);
    for (const [i, column] of [cell, count, min, max].entries()) column.set(gathered[i].subarray(0, length));
    return { cells: { cell, count, min, max }, missing: wasm.slotCount(table, 0) };
  });
}

/** For each of the `total` + 1 edges, the count in the cells before it. */
export function countsBelow({ cell, count }: Pick<Cells, "cell" | "count">, total: number): Float64Array {
  return withScratch(() => {
    const below = borrow(Float64Array, total + 1);
    exported<Exports>().cumulate(copyIn(cell), copyIn(count), cell.length, total, below.byteOffset);
    return below.slice();
  });
}
