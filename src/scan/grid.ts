// How the cells lie in memory: row by row, filled out with NaN to whole blocks.
import { clamp } from "../numeric.js";
import { briefly, copyOf } from "./wasm.js";

/** One axis. */
export interface Side {
  cells: number;
  /** The cells along a block, and the blocks along the axis. */
  block: number;
  blocks: number;
  /** A bump of up to this many blocks is signal. */
  reach: number;
}

export interface Grid {
  down: Side;
  across: Side;
  /** The distance between rows, and the length of an array of cells. */
  pitch: number;
  length: number;
  /** Whether the caller's columns are the rows here. */
  turned: boolean;
}

/** The loops run along rows, so a tall array with fewer columns than this is turned. */
const LEAST_COLUMNS = 32;
/** With fewer rows than this, a block spans them all, and a column is too short to have a level of its own. */
export const LEAST_LINE = 4;
/** Past this many cells, some finesse is given up for speed: blocks are twice as wide, and cliffs are placed once. */
export const MOST_FINE: number = 1 << 18;

function sideOf(cells: number, block: number, width: number): Side {
  return { cells, block, blocks: Math.ceil(cells / block), reach: Math.ceil(Math.min(width, cells) / block + 0.5) };
}

export function gridOf(shape: readonly number[], widths: readonly [number, number]): Grid {
  const given = [shape.length > 1 ? shape[0] : 1, shape[shape.length - 1]];
  const turned = given[0] > given[1] && given[1] < LEAST_COLUMNS;
  const [rows, columns] = turned ? given.toReversed() : given;
  const [height, width] = turned ? widths.toReversed() : widths;
  const widest = (rows < LEAST_LINE ? 8 : 4) * (rows * columns > MOST_FINE ? 2 : 1);
  const blockFor = (cells: number, bump: number): number =>
    clamp(2 ** Math.floor(Math.log2(Math.min(bump / 2, cells / 4))), 4, widest);
  const down = sideOf(rows, rows < LEAST_LINE ? rows : blockFor(rows, height), height);
  const across = sideOf(columns, blockFor(columns, width), width);
  const pitch = across.blocks * across.block;
  return { down, across, pitch, length: pitch * down.blocks * down.block, turned };
}

/** Moves cells that fill the front of `cells`, in the caller's order, to their places. */
export function layOut({ down, across, pitch, turned }: Grid, cells: Float32Array): void {
  const [rows, columns] = [down.cells, across.cells];
  briefly(() => {
    const given = turned ? copyOf(cells.subarray(0, rows * columns)) : undefined;
    for (let row = rows - 1; row >= 0; row--) {
      if (given)
        for (let column = 0; column < columns; column++) cells[row * pitch + column] = given[column * rows + row];
      else if (row > 0 && pitch > columns) cells.copyWithin(row * pitch, row * columns, (row + 1) * columns);
      cells.fill(Number.NaN, row * pitch + columns, (row + 1) * pitch);
    }
  });
  cells.fill(Number.NaN, rows * pitch);
}

/** A copy of the cells in the caller's order. */
export function takeOut({ down, across, pitch, turned }: Grid, cells: Float32Array): Float32Array {
  const [rows, columns] = [down.cells, across.cells];
  if (!turned && (rows === 1 || pitch === columns)) return cells.slice(0, rows * columns);
  const out = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    if (turned) for (let column = 0; column < columns; column++) out[column * rows + row] = cells[row * pitch + column];
    else out.set(cells.subarray(row * pitch, row * pitch + columns), row * columns);
  }
  return out;
}
