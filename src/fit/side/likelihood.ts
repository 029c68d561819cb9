// The log likelihood of the values in their own units, so that climbs to different levels compare.
import type { Climb } from "./climb.js";
import { PARTS, type Shape, signalIn, totalsOf } from "./shape.js";

/** The density, in the noise's `unit`, of a value beyond all the bins. */
const STRAY_DENSITY = 1e-6;

/** `fine` is the climb's shape in bins so narrow that the density is even in each. */
export function logLikelihood(climb: Climb, fine: Shape, unit: number): number {
  const { x, noise } = fine;
  const counts = climb.countsIn(fine, new Float64Array(climb.sizes.length * noise.length));
  const noiseMass = totalsOf(fine)[PARTS];
  let sum = 0;
  for (const [s, share] of climb.noiseShares().entries()) {
    const weights = climb.weights(s);
    sum += climb.sizes[s] * Math.log((share / noiseMass) * climb.level(s).gain);
    for (let j = 0; j < noise.length; j++) {
      const count = counts[s * noise.length + j];
      if (count === 0) continue;
      sum += count * Math.log((noise[j] + signalIn(fine, j, weights, 0)) / (x[j + 1] - x[j]) + STRAY_DENSITY / unit);
    }
  }
  return sum;
}
