// How far the bins' counts can be trusted, going by how well each follows from its neighbours.
//
// Under any level of noise, and any signal that grows outwards, log(f/f0) is smooth. A bin that stands out from the
// cubic through four neighbours holds a pile or a dip. Where many do, the values are a comb or the like, and every count
// has an error in proportion to its size, as in a negative binomial law.

import type { Tail } from "../../noise/law.js";
import { outwardZ } from "../tail.js";

export interface Roughness {
  /** The bins that stand out, with their excess over what their neighbours foretell. */
  outliers: { bin: number; excess: number }[];
  /** The relative error of the other counts, beyond chance. */
  error: number;
}

/** A bin stands out at this many standard errors, and this many may before they are taken for a comb. */
const OUTLYING = 4;
const MOST_OUTLIERS = 6;
/** The rest are rough if their mean square is this many times that of chance. */
const ROUGH = 3;
/** A count under this foretells nothing. */
const LEAST_COUNT = 5;
/**
 * A cubic misses a smooth ratio by this much, by this part of its rise from one neighbour to the other, and by this
 * part of any sudden rise outwards, as at the edge of a band of signal.
 */
const CUBIC_ERROR = { level: 0.01, rise: 0.08, step: 0.25 };

/** Over more than this much of z, as with coarse rounding, no cubic follows the ratio. */
const WIDEST_SPAN = 2.7;

interface Miss {
  bin: number;
  foretold: number;
  /** The squared miss and its variance by chance, in the logarithm; `gain` is what an error in each count adds. */
  square: number;
  variance: number;
  gain: number;
}

const scoreOf = ({ square, variance, gain }: Miss, error = 0): number => square / (variance + gain * error * error);

/** How much more a run of values rises than it would at its least slope. */
function suddenRise(run: readonly number[]): number {
  let least = Infinity;
  for (let k = 1; k < run.length; k++) least = Math.min(least, run[k] - run[k - 1]);
  return Math.max(0, run[run.length - 1] - run[0] - (run.length - 1) * Math.max(0, least));
}

/** `mass` is the noise's in each bin. The bins that are `ignored`, and the first and last, take no part. */
export function roughnessOf(
  edges: readonly number[],
  counts: readonly number[],
  mass: Float64Array,
  ignored: readonly number[],
  tail: Tail,
): Roughness {
  const logRatio = counts.map((count, j) => Math.log(count / mass[j]));
  const middle = counts.map((_, j) => (edges[j] + edges[j + 1]) / 2);

  function missesWithout(left: readonly number[]): Miss[] {
    const usable: number[] = [];
    for (let j = 1; j < counts.length - 1; j++) if (counts[j] >= LEAST_COUNT && !left.includes(j)) usable.push(j);
    const misses: Miss[] = [];
    for (let bin = usable[1] + 1, after = 2; bin < usable[usable.length - 2]; bin++) {
      if (left.includes(bin)) continue;
      while (usable[after] <= bin) after++;
      const before = after - (usable[after - 1] === bin ? 2 : 1);
      const around = [usable[before - 1], usable[before], usable[after], usable[after + 1]];
      if (middle[around[3]] - middle[around[0]] > WIDEST_SPAN) continue;
      let [log, variance, gain] = [0, 0, 1];
      for (const k of around) {
        let weight = 1;
        for (const other of around)
          if (other !== k) weight *= (middle[bin] - middle[other]) / (middle[k] - middle[other]);
        log += weight * logRatio[k];
        variance += (weight * weight) / counts[k];
        gain += weight * weight;
      }
      const foretold = mass[bin] * Math.exp(log);
      const rise = CUBIC_ERROR.rise * (logRatio[around[2]] - logRatio[around[1]]);
      const run = around.toSpliced(2, 0, bin).map((k) => logRatio[k]);
      const isAscending = outwardZ(middle[around[3]], tail) > outwardZ(middle[around[0]], tail);
      const step = CUBIC_ERROR.step * suddenRise(isAscending ? run : run.reverse());
      // Square roots steady a Poisson count's variance, and give an empty bin a finite miss.
      const miss = 2 * (Math.sqrt(counts[bin] / foretold) - 1);
      variance += 1 / foretold + rise * rise + step * step + gain * CUBIC_ERROR.level ** 2;
      if (foretold >= 1) misses.push({ bin, foretold, square: miss * miss, variance, gain });
    }
    return misses;
  }

  const left = [...ignored];
  const found: Miss[] = [];
  let misses = missesWithout(left);
  const first = misses;
  while (misses.length && found.length <= MOST_OUTLIERS) {
    const worst = misses.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
    if (scoreOf(worst) < OUTLYING ** 2) break;
    found.push(worst);
    left.push(worst.bin);
    misses = missesWithout(left);
  }
  const meanScore = (some: Miss[], error: number): number =>
    some.reduce((sum, miss) => sum + Math.min(scoreOf(miss, error), OUTLYING ** 2), 0) / some.length;
  let error = 0;
  if (found.length > MOST_OUTLIERS || meanScore(misses, 0) > ROUGH) {
    for (error = CUBIC_ERROR.level; meanScore(first, error) > 1; ) error *= Math.SQRT2;
  }
  const outliers = found.filter((miss) => scoreOf(miss, error) >= OUTLYING ** 2);
  return { outliers: outliers.map(({ bin, foretold }) => ({ bin, excess: counts[bin] - foretold })), error };
}
