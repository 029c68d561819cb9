// One stratum's likelihood, to second order in its five parameters.
import { columns } from "../../numeric.js";
import { type Shape, STRENGTHS } from "./shape.js";

/** The log odds of signal; its tilt towards the strong, and towards the upper side; the noise's shift and log stretch. */
export const [SHARE, STRENGTH, SIDE, SHIFT, STRETCH] = [0, 1, 2, 3, 4];
export const PARAMETERS = 5;

/** Where a stratum's sums lie: the gradient, and the information row by row. */
export const GRADIENT = 0;
export const INFORMATION: number = PARAMETERS;
export const SUMS: number = INFORMATION + PARAMETERS * PARAMETERS;

/** For each bin, the noise's scores for the shift and for the stretch. */
export type LevelScores = readonly Float64Array[];

export interface Scoring {
  shape: Shape;
  /** The tilts are measured from these, so that they say nothing of the share. */
  pivots: readonly [strength: number, side: number];
  levels?: LevelScores;
}

/** Keeps a count over its bin's mass finite. */
export const LEAST_MASS = 1e-280;

/** Returns a function that writes a stratum's sums from `sums[at]` on, given its counts in the bins and its weights. */
export function scorer({
  shape: { x, noise, signal, split },
  pivots,
  levels,
}: Scoring): (counts: Float64Array, weights: Float64Array, sums: Float64Array, at: number) => void {
  const bins = noise.length;
  const [masses, ...scores] = columns(...Array(1 + PARAMETERS).fill(bins));
  const [share, strength, side, shift, stretch] = scores;
  const free = [SHARE, STRENGTH, ...(split.parting > -Infinity ? [SIDE] : []), ...(levels ? [SHIFT, STRETCH] : [])];
  const means = new Float64Array(PARAMETERS);
  return (counts, weights, sums, at) => {
    let total = 0;
    let n = 0;
    for (let j = 0; j < bins; j++) {
      const first = x[j] < split.parting ? 0 : STRENGTHS;
      const weak = weights[first] * signal[STRENGTHS * j];
      const strong = weights[first + 2] * signal[STRENGTHS * j + 2];
      const all = weak + weights[first + 1] * signal[STRENGTHS * j + 1] + strong;
      masses[j] = noise[j] + all;
      const inverse = 1 / (masses[j] + LEAST_MASS);
      share[j] = all * inverse;
      strength[j] = (strong - weak) * inverse - pivots[0] * share[j];
      side[j] = ((first ? 1 : -1) - pivots[1]) * share[j];
      if (levels) {
        shift[j] = (1 - share[j]) * levels[0][j];
        stretch[j] = (1 - share[j]) * levels[1][j];
      }
      total += masses[j];
      n += counts[j];
    }
    for (const d of free) {
      const score = scores[d];
      let mean = 0;
      let seen = 0;
      let squares = 0;
      for (let j = 0; j < bins; j++) {
        mean += masses[j] * score[j];
        seen += counts[j] * score[j];
        squares += counts[j] * score[j] * score[j];
      }
      means[d] = mean /= total;
      sums[at + GRADIENT + d] = seen - n * mean;
      for (const e of free) {
        if (e > d) break;
        const other = scores[e];
        let product = 0;
        for (let j = 0; j < bins; j++) product += masses[j] * score[j] * other[j];
        const expected = n * (product / total - mean * means[e]);
        // Where the values' own scores vary more than expected, that is the information. A lone value is then no evidence.
        sums[at + INFORMATION + PARAMETERS * e + d] = sums[at + INFORMATION + PARAMETERS * d + e] =
          e === d ? Math.max(expected, squares - mean * (2 * seen - n * mean)) : expected;
      }
    }
  };
}
