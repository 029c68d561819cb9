// Each stratum its own: θ = level + e, where e is normal, and in some of the strata much wider.
import { LEVEL_VARIANCE, type Observations, type Prior } from "./prior.js";

const DEVIATIONS = [0.1, 0.2, 0.35, 0.6, 0.9, 1.3, 2, 3.5];
/** The variance that an outlying stratum has besides, and the share of those among strata that differ anyway. */
const OUTLYING = 6;
const USUAL_OUTLIERS = 0.02;
/** Shares of outliers among strata that are otherwise alike. */
const LONE_OUTLIERS = [0.002, 0.03, 0.25];
/** The variance of e, and the share of outliers. */
const KINDS = [
  ...DEVIATIONS.map((deviation) => [deviation ** 2, USUAL_OUTLIERS]),
  ...LONE_OUTLIERS.map((outliers) => [0, outliers]),
];

function groupPrior({ value, precision }: Observations, variance: number, outliers: number, logWeight: number): Prior {
  const { length } = value;
  const wide = variance + OUTLYING;
  /** Each stratum's posterior probability of being an outlier. */
  const outlying = new Float64Array(length).fill(outliers);
  let level = 0;
  let evidence = 0;
  for (let round = 0; round < 2; round++) {
    let weight = 1 / LEVEL_VARIANCE;
    let sum = 0;
    for (let s = 0; s < length; s++) {
      const h = precision[s];
      const share = (h * (1 - outlying[s])) / (1 + h * variance) + (h * outlying[s]) / (1 + h * wide);
      weight += share;
      sum += share * value[s];
    }
    level = sum / weight;
    evidence = logWeight - 0.5 * (Math.log(weight * LEVEL_VARIANCE) + (level * level) / LEVEL_VARIANCE);
    for (let s = 0; s < length; s++) {
      const h = precision[s];
      const usual = 1 / (1 + h * variance);
      const rare = 1 / (1 + h * wide);
      const square = h * (value[s] - level) ** 2;
      const a = (1 - outliers) * Math.sqrt(usual) * Math.exp(-0.5 * square * (usual - rare));
      const b = outliers * Math.sqrt(rare);
      outlying[s] = b / (a + b);
      if (round) evidence += Math.log(a + b) - 0.5 * square * rare;
    }
  }
  return {
    evidence,
    addTo(weight, mean, square) {
      for (let s = 0; s < length; s++) {
        for (let kind = 0; kind < 2; kind++) {
          const prior = kind ? wide : variance;
          const share = weight * (kind ? outlying[s] : 1 - outlying[s]);
          const posterior = prior / (1 + precision[s] * prior);
          const estimate = level + posterior * precision[s] * (value[s] - level);
          mean[s] += share * estimate;
          square[s] += share * (estimate * estimate + posterior);
        }
      }
    },
  };
}

/** One in `stride` of the priors. */
export function groupPriors(observations: Observations, stride = 1): Prior[] {
  const kinds = KINDS.filter((_, i) => i % stride === 0);
  return kinds.map(([variance, outliers]) => groupPrior(observations, variance, outliers, -Math.log(kinds.length)));
}
