// Reads how far a field is off by the medians of small groups of cells, with assembly/scan/medians.ts.
import { QUARTILE_Z } from "../../form.js";
import type { Grid } from "../../grid.js";
import { placesIn } from "../../statistics.js";
import { address, floats, integers, loops } from "../../wasm.js";
import type { Cells, Part, Shifts } from "./shifts.js";

/** As in assembly/scan/medians.ts. */
const MOST_SAMPLES = 32;
/** The cells of a block that its median reads. */
const BLOCK_SAMPLES = 16;
/** The precision that each cell gives a median, and the logarithm of a median size. */
const MEDIAN_PRECISION = { level: 0.55, spread: 0.45 };

const networks: number[][] = [];

/** Batcher's odd-even merge sort of `count` items, as pairs of places to put in order. */
function networkFor(count: number): number[] {
  const pairs: number[] = [];
  for (let p = 1; p < count; p *= 2) {
    for (let k = p; k >= 1; k >>= 1) {
      for (let j = k % p; j + k < count; j += 2 * k) {
        for (let i = j; i < Math.min(j + k, count - k); i++) {
          if (Math.floor(i / (2 * p)) === Math.floor((i + k) / (2 * p))) pairs.push(i, i + k);
        }
      }
    }
  }
  return pairs;
}

/** Group g of band b is the cells `b·bandPitch + g·pitch + offsets[k]`. */
export interface Groups {
  offsets: number[];
  groups: number;
  pitch: number;
  bands?: number;
  bandPitch?: number;
}

/** Each group's median residual, or median size of residual; how many are not NaN; and its typical spread, if any. */
export function medians(
  { y, level, logSpread }: Cells,
  of: "signed" | "sizes",
  { offsets, groups, pitch, bands = 1, bandPitch = 0 }: Groups,
): Record<"middle" | "count" | "spread", Float32Array> {
  networks[offsets.length] ??= networkFor(offsets.length);
  const network = networks[offsets.length];
  const [places, pairs] = [integers(offsets.length), integers(network.length)];
  places.set(offsets);
  pairs.set(network);
  const [middle, count, spread] = [floats(bands * groups), floats(bands * groups), floats(bands * groups)];
  for (let band = 0; band < bands; band++) {
    loops().medians(
      address(y, band * bandPitch),
      address(level, band * bandPitch),
      address(logSpread, band * bandPitch),
      groups,
      pitch,
      places.byteOffset,
      places.length,
      pairs.byteOffset,
      pairs.length / 2,
      Number(of === "sizes"),
      address(middle, band * groups),
      address(count, band * groups),
      address(spread, band * groups),
    );
  }
  return { middle, count, spread };
}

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
  const { middle: shift, count: weight, spread } = medians(cells, "signed", groups);
  for (let i = 0; i < shift.length; i++) {
    const unit = cells.logSpread ? spread[i] : 1;
    shift[i] *= unit;
    weight[i] *= MEDIAN_PRECISION.level / (unit * unit);
  }
  return { shift, weight };
}

/** How far the spread's logarithm is off, by each group's median size of residual. No spread is below `least`. */
export function spreadByMedians(cells: Cells, groups: Groups, least: number): Shifts {
  const { middle: shift, count: weight, spread } = medians(cells, "sizes", groups);
  for (let i = 0; i < shift.length; i++) {
    shift[i] = weight[i] > 0 ? Math.log(Math.max(least / spread[i], shift[i] / QUARTILE_Z)) : 0;
    weight[i] *= MEDIAN_PRECISION.spread;
  }
  return { shift, weight };
}
