// Where an image's surface jumps between blocks, each cell nearby is given to the plateau above or below the cliff.
// A cell's own value and its neighbours' sides decide, as in the mean field of an Ising model. The result replaces the
// smooth surface wherever it explains the cells better.
import type { Grid } from "../../grid.js";
import { median } from "../../statistics.js";
import { address, briefly, copyOf, floats, loops, zeros } from "../../wasm.js";
import { paint } from "../picture.js";
import type { CellLikelihood } from "../read/shifts.js";
import type { Estimate } from "./readings.js";

/** Cells whose surface is that of a plateau, with its value and its variance. */
export interface Patch {
  cells: number[];
  values: number[];
  variances: number[];
}

/** A block on a cliff, and the plateaus on its two sides. */
interface Cliff {
  block: number;
  row: number;
  column: number;
  low: number;
  high: number;
}

/** The rise over three blocks must give one cell this χ². */
const LEAST_CONTRAST = 0.7;
/** Over five blocks a slope rises twice as far as over three, and a cliff less than this many times. */
const MOST_WIDENING = 1.7;
/** The plateaus are read this many blocks each way. */
const PLATEAU_REACH = 3;
const VOTING_ROUNDS = 3;
/** A block is patched if that loses it less than this, and it and its neighbours together gain this. */
const MOST_LOSS = 10;
const LEAST_GAIN = 8;

/** Calls `visit` on each block within `reach` of one. */
function around({ down, across }: Grid, row: number, column: number, reach: number, visit: (i: number) => void): void {
  for (let r = Math.max(0, row - reach); r <= Math.min(down.blocks - 1, row + reach); r++) {
    for (let c = Math.max(0, column - reach); c <= Math.min(across.blocks - 1, column + reach); c++)
      visit(r * across.blocks + c);
  }
}

function rangeAround(grid: Grid, surface: Float32Array, row: number, column: number, reach: number): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  around(grid, row, column, reach, (i) => {
    least = Math.min(least, surface[i]);
    most = Math.max(most, surface[i]);
  });
  return [least, most];
}

function isAbrupt(grid: Grid, surface: Float32Array, row: number, column: number): boolean {
  const [inner, outer] = [1, 2].map((reach) => rangeAround(grid, surface, row, column, reach));
  return outer[1] - outer[0] < MOST_WIDENING * (inner[1] - inner[0]);
}

/** The blocks where the surface is steep. */
function steepBlocks({ down, across }: Grid, surface: Float32Array, precision: Float32Array): number[] {
  const [rows, columns] = [down.blocks, across.blocks];
  const least = LEAST_CONTRAST * down.block * across.block;
  const steep: number[] = [];
  for (let row = 0, i = 0; row < rows; row++) {
    const up = row > 0 ? columns : 0;
    const under = row + 1 < rows ? columns : 0;
    for (let column = 0; column < columns; column++, i++) {
      const left = column > 0 ? i - 1 : i;
      const right = column + 1 < columns ? i + 1 : i;
      const east = surface[right] - surface[left];
      const south = surface[i + under] - surface[i - up];
      const needed = least / (east * east + south * south);
      if (
        precision[left] > needed ||
        precision[right] > needed ||
        precision[i - up] > needed ||
        precision[i + under] > needed
      ) {
        steep.push(i);
      }
    }
  }
  return steep;
}

/** The blocks on a cliff or beside one. */
function findCliffs(grid: Grid, surface: Float32Array, precision: Float32Array): Cliff[] {
  const columns = grid.across.blocks;
  const near = new Set<number>();
  for (const i of steepBlocks(grid, surface, precision)) {
    const [row, column] = [Math.floor(i / columns), i % columns];
    if (isAbrupt(grid, surface, row, column)) around(grid, row, column, 1, (j) => near.add(j));
  }
  return Array.from(Int32Array.from(near).sort()).map((i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    const [least, most] = rangeAround(grid, surface, row, column, 2);
    const sides: number[][] = [[], []];
    around(grid, row, column, PLATEAU_REACH, (j) => sides[Number(surface[j] > (least + most) / 2)].push(surface[j]));
    return { block: i, row, column, low: median(sides[0]), high: median(sides[1]) };
  });
}

/** Calls `visit` on each cell of a block. */
function within({ down, across, pitch }: Grid, { row, column }: Cliff, visit: (cell: number) => void): void {
  const [bottom, right] = [
    Math.min(down.cells, (row + 1) * down.block),
    Math.min(across.cells, (column + 1) * across.block),
  ];
  for (let r = row * down.block; r < bottom; r++)
    for (let c = column * across.block; c < right; c++) visit(r * pitch + c);
}

/** Gives the cliffs' cells their sides in `field`. Returns, for each block, the log-likelihood that this gains. */
function takeSides(grid: Grid, cliffs: Cliff[], field: Float32Array, likelihood: CellLikelihood): Float32Array {
  const { down, across, pitch } = grid;
  const size = down.block * across.block;
  // For each cell, the log odds of the high side: by its own value, and by its neighbours' votes.
  const [odds, votes] = [zeros(cliffs.length * size), zeros(cliffs.length * size)];
  const gains = zeros(down.blocks * across.blocks);
  for (const [j, cliff] of cliffs.entries()) {
    let k = j * size;
    within(grid, cliff, (cell) => {
      const asLow = likelihood(cell, cliff.low);
      gains[cliff.block] += asLow - likelihood(cell, field[cell]);
      odds[k++] = likelihood(cell, cliff.high) - asLow;
    });
  }
  for (let round = 0; round < VOTING_ROUNDS; round++) {
    for (const [j, { row, column, low, high }] of cliffs.entries()) {
      const block = [row * down.block, column * across.block, down.block, across.block];
      const arrays = [address(odds, j * size), address(votes, j * size)];
      loops().vote(address(field), pitch, down.cells, across.cells, ...block, low, high, ...arrays);
    }
  }
  for (const [j, { block }] of cliffs.entries()) {
    for (let k = j * size; k < (j + 1) * size; k++) {
      gains[block] += Math.log1p(Math.expm1(odds[k]) / (1 + Math.exp(-votes[k])));
    }
  }
  return gains;
}

/** `precision` is that of each block's cells together. */
export function patchCliffs(grid: Grid, surface: Estimate, precision: Float32Array, likelihood: CellLikelihood): Patch {
  const patch: Patch = { cells: [], values: [], variances: [] };
  const cliffs = findCliffs(grid, surface.value, precision);
  if (cliffs.length === 0) return patch;
  briefly(() => {
    const plain = floats(grid.length);
    paint(plain, grid.down, grid.across, { surface: surface.value }, "curved");
    const field = copyOf(plain);
    const gains = takeSides(grid, cliffs, field, likelihood);
    for (const cliff of cliffs) {
      let [together, variance] = [0, Infinity];
      around(grid, cliff.row, cliff.column, 1, (i) => {
        together += gains[i];
        variance = Math.min(variance, surface.variance[i]);
      });
      if (!(together > LEAST_GAIN && gains[cliff.block] > -MOST_LOSS)) continue;
      within(grid, cliff, (cell) => {
        const isHigh = field[cell] > (cliff.low + cliff.high) / 2;
        patch.cells.push(cell);
        patch.values.push((isHigh ? cliff.high : cliff.low) - plain[cell]);
        patch.variances.push(variance / 2 + Math.max(0, (field[cell] - cliff.low) * (cliff.high - field[cell])));
      });
    }
  });
  return patch;
}
