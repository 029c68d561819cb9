// The two ways to read how far a field is off: by medians, which need no good start, and by pulls, which are efficient.
import { type Form, QUARTILE_Z } from "../form.js";
import { type Grid, LEAST_LINE } from "../grid.js";
import { placesIn } from "../statistics.js";
import { address, floats, loops, zeros } from "../wasm.js";
import type { Part, Shifts } from "./field.js";
import { type Cells, type Groups, MOST_SAMPLES, medians } from "./medians.js";

/** The cells of a block that its median reads. */
const BLOCK_SAMPLES = 16;
/** The precision that each cell gives a median, and the logarithm of a median size. */
const MEDIAN_PRECISION = { level: 0.55, spread: 0.45 };
const TALLIES = { gain: "tallyLevel", offset: "tallySpread", rate: "tallyCounts" } as const;

/** The cells that stand for each block, row or column. */
export function groupsOf({ down, across, pitch }: Grid, part: Part): Groups {
  if (part === "down") return { offsets: placesIn(across.cells, MOST_SAMPLES), groups: down.cells, pitch };
  if (part === "across") {
    return { offsets: placesIn(down.cells, MOST_SAMPLES).map((row) => row * pitch), groups: across.cells, pitch: 1 };
  }
  // Diagonals, so that each row and column of the block has its say.
  const every = Math.ceil((down.block * across.block) / BLOCK_SAMPLES);
  const offsets: number[] = [];
  for (let row = 0; row < down.block; row++) {
    for (let column = row % every; column < across.block; column += every) offsets.push(row * pitch + column);
  }
  return { offsets, groups: across.blocks, pitch: across.block, bands: down.blocks, bandPitch: down.block * pitch };
}

/** How far the level is off, by each group's median residual. */
export function levelByMedians(cells: Cells, groups: Groups): Shifts {
  const { middle: shift, count: weight, spread } = medians(cells, false, groups);
  for (let i = 0; i < shift.length; i++) {
    const unit = cells.logSpread ? spread[i] : 1;
    shift[i] *= unit;
    weight[i] *= MEDIAN_PRECISION.level / (unit * unit);
  }
  return { shift, weight };
}

/** How far the spread's logarithm is off, by each group's median size of residual. No spread is below `least`. */
export function spreadByMedians(cells: Cells, groups: Groups, least: number): Shifts {
  const { middle: shift, count: weight, spread } = medians(cells, true, groups);
  for (let i = 0; i < shift.length; i++) {
    shift[i] = weight[i] > 0 ? Math.log(Math.max(least / spread[i], shift[i] / QUARTILE_Z)) : 0;
    weight[i] *= MEDIAN_PRECISION.spread;
  }
  return { shift, weight };
}

/** Sums of pulls and weights: four floats for each block and row, and four arrays for the columns. */
export type Tally = Record<Part, Float32Array>;

export function tally({ down, across, pitch }: Grid, kind: Form["kind"], cells: Cells, table: Float32Array): Tally {
  const withColumns = down.cells >= LEAST_LINE;
  const sums = {
    blocks: zeros(4 * down.blocks * across.blocks),
    down: floats(4 * down.cells),
    across: zeros(withColumns ? 4 * pitch : 0),
  };
  const tallyRow = loops()[TALLIES[kind]];
  for (let row = 0; row < down.cells; row++) {
    tallyRow(
      address(cells.y, row * pitch),
      address(cells.level, row * pitch),
      address(cells.logSpread, row * pitch),
      pitch,
      across.block,
      address(table),
      address(sums.blocks, 4 * Math.floor(row / down.block) * across.blocks),
      address(sums.down, 4 * row),
      withColumns ? address(sums.across) : 0,
    );
  }
  return sums;
}

/** Newton's steps from a tally: for the level from its sums 0 and 1, and for the spread from 2 and 3. */
export function pulledShifts(sums: Tally, part: Part, first: 0 | 2): Shifts {
  const all = sums[part];
  const length = all.length / 4;
  const [pitch, apart] = part === "across" ? [1, length] : [4, 1];
  const [shift, weight] = [floats(length), floats(length)];
  for (let i = 0, at = first * apart; i < length; i++, at += pitch) {
    weight[i] = all[at + apart];
    shift[i] = weight[i] > 0 ? all[at] / weight[i] : 0;
  }
  return { shift, weight };
}
