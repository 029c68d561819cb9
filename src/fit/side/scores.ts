// One stratum's likelihood, to second order in its five parameters.
import { columns } from "../../numeric.js";
import { PARTS, type Shape, STRENGTHS } from "./shape.js";

/** The log odds of signal; its tilt towards the strong, and towards the upper side; the noise's shift and log stretch. */
export const [SHARE, STRENGTH, SIDE, SHIFT, STRETCH] = [0, 1, 2, 3, 4];
export const PARAMETERS = 5;

/** Where a stratum's sums lie: the gradient, and the information's upper triangle, in rows of `PARAMETERS`. */
export const GRADIENT = 0;
export const INFORMATION: number = PARAMETERS;
export const SUMS: number = INFORMATION + PARAMETERS * PARAMETERS;

/** For each bin, the noise's scores for the shift and for the stretch. */
export type LevelScores = readonly Float64Array[];

export interface Scoring {
  shape: Shape;
  /** The mass of each of the shape's parts. */
  totals: Float64Array;
  /** The tilt towards the strong is measured from this, so that it says nothing of the share. */
  pivot: number;
  levels?: LevelScores;
}

/** Keeps a count over its bin's mass finite. */
export const LEAST_MASS = 1e-280;

/** Writes each bin's mass under a stratum's weights, and then its score for each parameter. */
function scoreBins(
  { shape, totals, pivot, levels }: Scoring,
  weights: Float64Array,
  table: readonly Float64Array[],
): void {
  const { x, noise, signal, split } = shape;
  const [masses, share, strength, side, shift, stretch] = table;
  const onSide = (first: number): number =>
    weights[first] * totals[first] + weights[first + 1] * totals[first + 1] + weights[first + 2] * totals[first + 2];
  const meanSide = (onSide(STRENGTHS) - onSide(0)) / (onSide(STRENGTHS) + onSide(0) + LEAST_MASS);
  for (let j = 0; j < noise.length; j++) {
    const first = x[j] < split.parting ? 0 : STRENGTHS;
    const weak = weights[first] * signal[STRENGTHS * j];
    const strong = weights[first + 2] * signal[STRENGTHS * j + 2];
    const all = weak + weights[first + 1] * signal[STRENGTHS * j + 1] + strong;
    const inverse = 1 / (noise[j] + all + LEAST_MASS);
    masses[j] = noise[j] + all;
    share[j] = all * inverse;
    strength[j] = (strong - weak - pivot * all) * inverse;
    side[j] = ((first ? 1 : -1) - meanSide) * all * inverse;
    if (!levels) continue;
    shift[j] = noise[j] * inverse * levels[0][j];
    stretch[j] = noise[j] * inverse * levels[1][j];
  }
}

/**
 * Returns a function that writes a stratum's sums from `sums[at]` on, given its counts in the bins and its weights. Only
 * those of the `free` parameters, which ascend, are written.
 */
export function scorer(
  scoring: Scoring,
  free: readonly number[],
): (counts: Float64Array, weights: Float64Array, sums: Float64Array, at: number) => void {
  const table = columns(...Array(1 + PARAMETERS).fill(scoring.shape.noise.length));
  const means = new Float64Array(PARAMETERS);
  return (counts, weights, sums, at) => {
    scoreBins(scoring, weights, table);
    const masses = table[0];
    for (let k = 0; k < free.length; k++) {
      const d = free[k];
      const score = table[1 + d];
      // Sums of 1, the score and its square: over the masses, and over the values.
      let [total, first, second, n, seen, squares] = [0, 0, 0, 0, 0, 0];
      for (let j = 0; j < masses.length; j++) {
        const u = score[j];
        total += masses[j];
        first += masses[j] * u;
        second += masses[j] * u * u;
        n += counts[j];
        seen += counts[j] * u;
        squares += counts[j] * u * u;
      }
      const mean = first / total;
      means[d] = mean;
      sums[at + GRADIENT + d] = seen - n * mean;
      // Where the values' own scores vary more than expected, that is the information. A lone value is then no evidence.
      sums[at + INFORMATION + (PARAMETERS + 1) * d] = Math.max(
        n * (second / total - mean * mean),
        squares - mean * (2 * seen - n * mean),
      );
      for (let before = 0; before < k; before++) {
        const e = free[before];
        const other = table[1 + e];
        let product = 0;
        for (let j = 0; j < masses.length; j++) product += masses[j] * score[j] * other[j];
        sums[at + INFORMATION + PARAMETERS * e + d] = n * (product / total - mean * means[e]);
      }
    }
  };
}

/** The pivot under which the tilt towards the strong and the share have no information in common, at equal weights. */
export function pivotOf(shape: Shape, totals: Float64Array): number {
  const [few, sums] = [shape.noise.map(() => LEAST_MASS), new Float64Array(SUMS)];
  scorer({ shape, totals, pivot: 0 }, [SHARE, STRENGTH])(few, new Float64Array(PARTS).fill(1), sums, 0);
  return sums[INFORMATION + PARAMETERS * SHARE + STRENGTH] / sums[INFORMATION] || 0;
}
