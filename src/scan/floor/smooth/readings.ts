// Noisy readings of a field in its blocks, and what must be mended in them before they are smoothed.
import { QUARTILE_Z } from "../../form.js";
import type { Grid } from "../../grid.js";
import { median, placesIn } from "../../statistics.js";

/** Row by row. */
export interface Readings {
  rows: number;
  columns: number;
  /** The readings, and their precisions. */
  value: Float32Array;
  weight: Float32Array;
  /** The last estimate. */
  guess: Float32Array;
}

export interface Estimate {
  value: Float32Array;
  variance: Float32Array;
}

const SAMPLE = 2048;
/**
 * Half the relative standard error of a squared median of n sizes, times √n. Any excess that is missed passes for
 * detail.
 */
const DOUBT = 1.2;
const FOURTH_DIFFERENCE = [1, -4, 6, -4, 1];
/** One spike, or one tone's main lobe, could be the median of this many cells. */
const TOO_FEW_CELLS = 4;

/** Gives each reading that has no weight the value of the one before it, or at the start, of the first. */
export function fillGaps({ value, weight }: Readings): void {
  let last = value[weight.findIndex((w) => w > 0)] ?? value[0];
  for (let i = 0; i < value.length; i++) last = value[i] = weight[i] > 0 ? value[i] : last;
}

/**
 * The last block along an axis may be part filled. Its cells then lie short of its middle, so their reading is carried
 * on to there. If they are very few, the line through the two blocks before them stands in.
 */
export function mendLastBlocks({ value, weight, guess }: Readings, { down, across }: Grid): void {
  const axes = [
    { side: across, other: down, pitch: 1, apart: across.blocks },
    { side: down, other: across, pitch: across.blocks, apart: 1 },
  ];
  for (const { side, other, pitch, apart } of axes) {
    const filled = side.cells % side.block;
    if (side.blocks < 2 || filled === 0) continue;
    const tooFew = side.blocks > 2 && 2 * filled <= side.block && filled * other.block <= TOO_FEW_CELLS;
    const distance = (1 + filled / side.block) / 2;
    for (let line = 0, i = (side.blocks - 1) * pitch; line < other.blocks; line++, i += apart) {
      if (!(weight[i - pitch] > 0)) continue;
      if (tooFew) {
        value[i] = 2 * value[i - pitch] - value[i - 2 * pitch];
        weight[i] = 1 / (4 / weight[i - pitch] + 1 / weight[i - 2 * pitch]);
      } else if (weight[i] > 0) {
        const before = value[i - pitch] - guess[i - pitch];
        value[i] = guess[i] + before + (value[i] - guess[i] - before) / distance;
        weight[i] *= distance * distance;
      }
    }
  }
}

/**
 * How many times the variance of readings this many blocks apart is what their weights say; at least 1. It is more
 * where cells are correlated, the noise is wider than its law, or the floor is rough at that scale. Fourth differences
 * show it, as they hardly see a smooth floor.
 */
export function dispersionOf({ rows, columns, value, weight }: Readings, down: number, across: number): number {
  const places = placesIn(value.length, SAMPLE);
  const sizes = new Float64Array(places.length);
  const along = (length: number, pitch: number, stride: number): number => {
    let count = 0;
    for (const i of places) {
      const k = Math.floor(i / pitch) % length;
      if (k < 2 * stride || k + 2 * stride >= length) continue;
      let difference = 0;
      let variance = 0;
      for (let tap = 0, j = i - 2 * stride * pitch; tap < FOURTH_DIFFERENCE.length; tap++, j += stride * pitch) {
        difference += FOURTH_DIFFERENCE[tap] * value[j];
        variance += (FOURTH_DIFFERENCE[tap] * FOURTH_DIFFERENCE[tap]) / weight[j];
      }
      if (variance < Infinity) sizes[count++] = Math.abs(difference) / Math.sqrt(variance);
    }
    return count ? (median(sizes, count) / QUARTILE_Z) ** 2 / (1 + DOUBT / Math.sqrt(count)) : Infinity;
  };
  const least = Math.min(along(columns, 1, across), along(rows, columns, down));
  return least < Infinity ? Math.max(1, least) : 1;
}

/**
 * The dispersion that is the noise's own. Adjacent blocks share correlated cells, which hides up to half of it. Blocks
 * two apart share none, but they see more of the floor.
 */
export function noiseDispersionOf(readings: Readings): number {
  const apart = dispersionOf(readings, 2, 2);
  return apart > 2 ? Math.min(apart, 2 * dispersionOf(readings, 1, 1)) : apart;
}
