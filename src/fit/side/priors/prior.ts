// What the priors over strata share. A parameter is in units of a typical effect, so they need no scale of their own.

/** Stratum s has the log likelihood −½·precision[s]·(θ − value[s])². */
export interface Observations {
  value: Float64Array;
  precision: Float64Array;
}

/** For ordered strata, the share of the values below each one's middle, and the normal score of that. */
export type Ranks = readonly [share: Float64Array, score: Float64Array];

export interface Prior {
  /** The log of its marginal likelihood, times its weight among the priors. */
  evidence: number;
  /** Adds `weight` times each stratum's posterior mean, and mean square. */
  addTo(weight: number, mean: Float64Array, square: Float64Array): void;
}

/** The variance of the strata's common level, around that of the pooled fit. */
export const LEVEL_VARIANCE = 25;

/** The posterior of one level for all strata: its precision, its mean, and the log marginal likelihood. */
export function commonLevel({ value, precision }: Observations): { weight: number; level: number; evidence: number } {
  let [weight, sum, squares] = [1 / LEVEL_VARIANCE, 0, 0];
  for (let s = 0; s < value.length; s++) {
    weight += precision[s];
    sum += precision[s] * value[s];
    squares += precision[s] * value[s] * value[s];
  }
  const level = sum / weight;
  return { weight, level, evidence: -0.5 * (squares - level * sum + Math.log(weight * LEVEL_VARIANCE)) };
}

/** The same everywhere. */
export function single(observations: Observations): Prior {
  const { level, evidence, weight: precision } = commonLevel(observations);
  return {
    evidence,
    addTo(weight, mean, square) {
      for (let s = 0; s < mean.length; s++) {
        mean[s] += weight * level;
        square[s] += weight * (level * level + 1 / precision);
      }
    },
  };
}
