// Where a fit looks for signal.
import type { Tail } from "../noise/law.js";
import type { Noise } from "../noise/noise.js";

/** A twentieth of the noise lies beyond this z. Nearer the centre, an excess that does not grow outwards is no signal. */
export const INNER_Z = 1.645;

/**
 * Noise leans upwards from its start by its skew, times the part of the way down to that start which it covers, both
 * within two standard deviations. This much is a Poisson mean of 19, a χ² of 76 degrees or a log-normal σ of 0.13.
 */
const LEANING = 0.07;

/** How far z lies in a direction where signal is looked for. */
export const outwardZ = (z: number, tail: Tail): number => (tail === "upper" ? z : tail === "lower" ? -z : Math.abs(z));

/** Outwards: down for p-values, up for skewed noise that starts at 0, and otherwise both ways. */
export function outwardTail(noise: Noise): Tail {
  const { pValues, step = 0, sampleSize } = noise.data;
  if (pValues) return "lower";
  const start = noise.support[0] === -Infinity && sampleSize ? -step / 2 : noise.support[0];
  if (start === -Infinity) return "both";
  const [low, median, high] = [-2, 0, 2].map((z) => noise.fromZ(z));
  const skew = (high - median) / (median - low) - 1;
  return low >= start && (skew * (median - low)) / (median - start) > LEANING ? "upper" : "both";
}
