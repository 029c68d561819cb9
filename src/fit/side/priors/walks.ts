// Ordered strata along any curve: a random walk of θ, or of its slope, which gives a smoothing spline (Wahba, 1978).
// Kalman's filter gives the evidence, and the backward recursions of Durbin and Koopman (2012, §4.4) the posterior.
import { LEVEL_VARIANCE, type Observations, type Prior, type Ranks } from "./prior.js";

/** The variances that θ and its slope gain over the whole range, and the one that the slope starts with. */
interface Walk {
  rough: number;
  bending: number;
  slope: number;
}

const SLOPE_VARIANCE = 9;
export const WALKS: readonly Walk[] = [
  ...[3, 15, 75, 400, 2e3, 1e4, 6e4, 4e5, 3e6].map((bending) => ({
    rough: 0,
    bending,
    slope: SLOPE_VARIANCE + bending / 10,
  })),
  ...[0.1, 0.5, 2.5, 12, 60, 300].map((rough) => ({ rough, bending: 0, slope: 0 })),
];
/** Their weight together among the priors for ordered strata. */
const WEIGHT = 0.36;
/** What the filter predicts for a stratum: θ, its variance, and its covariance with the slope. */
const STATE = 3;

function filter({ value, precision }: Observations, at: Float64Array, walk: Walk, states?: Float64Array): number {
  let [level, slope, p, c, q] = [0, 0, LEVEL_VARIANCE, 0, walk.slope];
  let [squares, logs, product] = [0, 0, 1];
  for (let s = 0; s < value.length; s++) {
    const step = s ? at[s] - at[s - 1] : 0;
    const bend = walk.bending * step;
    level += step * slope;
    p += step * (2 * c + step * (q + bend / 3) + walk.rough);
    c += step * (q + bend / 2);
    q += bend;
    if (states) {
      states[STATE * s] = level;
      states[STATE * s + 1] = p;
      states[STATE * s + 2] = c;
    }
    const growth = 1 + precision[s] * p;
    const gain = precision[s] / growth;
    const miss = value[s] - level;
    squares += gain * miss * miss;
    product *= growth;
    if (product > 1e100) {
      logs += Math.log(product);
      product = 1;
    }
    level += gain * p * miss;
    slope += gain * c * miss;
    q -= gain * c * c;
    c /= growth;
    p /= growth;
  }
  return -0.5 * (squares + logs + Math.log(product));
}

function walkPrior(observations: Observations, at: Float64Array, walk: Walk): Prior {
  const { value, precision } = observations;
  return {
    evidence: filter(observations, at, walk) + Math.log(WEIGHT / WALKS.length),
    addTo(weight, mean, square) {
      const states = new Float64Array(STATE * value.length);
      filter(observations, at, walk, states);
      // The later strata's log likelihood, as a function of the state: its gradient r and its curvature n.
      let [r0, r1, n00, n01, n11] = [0, 0, 0, 0, 0];
      for (let s = value.length - 1; s >= 0; s--) {
        const [level, p, c] = [states[STATE * s], states[STATE * s + 1], states[STATE * s + 2]];
        const gain = precision[s] / (1 + precision[s] * p);
        const [kept, passed] = [1 - gain * p, -gain * c];
        r0 = gain * (value[s] - level) + kept * r0 + passed * r1;
        n00 = gain + kept * kept * n00 + 2 * kept * passed * n01 + passed * passed * n11;
        n01 = kept * n01 + passed * n11;
        const estimate = level + p * r0 + c * r1;
        mean[s] += weight * estimate;
        square[s] += weight * (estimate * estimate + p - (p * p * n00 + 2 * p * c * n01 + c * c * n11));
        const step = s ? at[s] - at[s - 1] : 0;
        r1 += step * r0;
        n11 += step * (2 * n01 + step * n00);
        n01 += step * n00;
      }
    },
  };
}

export function walkPriors(observations: Observations, [rank]: Ranks): Prior[] {
  return WALKS.map((walk) => walkPrior(observations, rank, walk));
}
