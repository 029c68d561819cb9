// One stratum's likelihood, to second order in its five parameters.
import { PARTS, type Shape, STRENGTHS } from "./shape.js";

/** The log odds of signal; its tilt towards the strong, and towards the upper side; the noise's shift and log stretch. */
export const [SHARE, STRENGTH, SIDE, SHIFT, STRETCH] = [0, 1, 2, 3, 4];
export const PARAMETERS = 5;

/**
 * Where a stratum's sums lie: the gradient; the information, row by row; and each part's count of values, as seen and
 * as expected.
 */
export const GRADIENT = 0;
export const INFORMATION: number = PARAMETERS;
export const SEEN: number = INFORMATION + PARAMETERS * PARAMETERS;
export const EXPECTED: number = SEEN + PARTS;
export const SUMS: number = EXPECTED + PARTS;

/** For each bin, the noise's scores for the shift and for the stretch. */
export type LevelScores = readonly Float64Array[];

export interface Scoring {
  shape: Shape;
  /** The tilts are measured from these, so that they say nothing of the share. */
  pivots: readonly [strength: number, side: number];
  levels?: LevelScores;
}

const [score, mean, seen, squares] = [0, 0, 0, 0].map(() => new Float64Array(PARAMETERS));

/** Fills the stratum's `sums`, given its counts in the bins and its weights of the parts. */
export function scoreStratum(
  { shape, pivots, levels }: Scoring,
  counts: Float64Array,
  weights: Float64Array,
  sums: Float64Array,
): void {
  const { x, noise, signal, split } = shape;
  const size = levels ? PARAMETERS : SHIFT;
  for (const list of [mean, seen, squares, sums]) list.fill(0);
  let [total, n] = [0, 0];
  for (let j = 0; j < noise.length; j++) {
    const first = x[j] < split.parting ? 0 : STRENGTHS;
    const weak = weights[first] * signal[STRENGTHS * j];
    const middling = weights[first + 1] * signal[STRENGTHS * j + 1];
    const strong = weights[first + 2] * signal[STRENGTHS * j + 2];
    const mass = noise[j] + weak + middling + strong;
    if (!(mass > 1e-300)) continue;
    const [count, inverse] = [counts[j], 1 / mass];
    const probability = (weak + middling + strong) * inverse;
    score[SHARE] = probability;
    score[STRENGTH] = (strong - weak) * inverse - pivots[0] * probability;
    score[SIDE] = ((first ? 1 : -1) - pivots[1]) * probability;
    if (levels) {
      score[SHIFT] = (1 - probability) * levels[0][j];
      score[STRETCH] = (1 - probability) * levels[1][j];
    }
    total += mass;
    n += count;
    for (let k = 0; k < STRENGTHS; k++) {
      const part = k === 0 ? weak : k === 1 ? middling : strong;
      sums[SEEN + first + k] += count * inverse * part;
      sums[EXPECTED + first + k] += part;
    }
    for (let d = 0; d < size; d++) {
      const u = score[d];
      mean[d] += mass * u;
      seen[d] += count * u;
      squares[d] += count * u * u;
      for (let e = 0; e <= d; e++) sums[INFORMATION + PARAMETERS * d + e] += mass * u * score[e];
    }
  }
  for (let k = 0; k < PARTS; k++) sums[EXPECTED + k] *= n / total;
  for (let d = 0; d < size; d++) {
    mean[d] /= total;
    sums[GRADIENT + d] = seen[d] - n * mean[d];
    for (let e = 0; e <= d; e++) {
      const at = INFORMATION + PARAMETERS * d + e;
      sums[at] = sums[INFORMATION + PARAMETERS * e + d] = n * (sums[at] / total - mean[d] * mean[e]);
    }
    // Where the values' own scores vary more than expected, that is the information. A lone value is then no evidence.
    const at = INFORMATION + (PARAMETERS + 1) * d;
    sums[at] = Math.max(sums[at], squares[d] - mean[d] * (2 * seen[d] - n * mean[d]));
  }
}
