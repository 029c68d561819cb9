// Ordered strata with one feature: θ = level + amplitude·φ, where φ is a slope, a step or a bump.
import { columns, logSum } from "../../../numeric.js";
import { commonLevel, type Observations, type Prior, type Ranks } from "./prior.js";

/** The weight of each family among the priors for ordered strata. */
const WEIGHTS = { slopes: 0.36, steps: 0.08, bumps: 0.12 };
/** The variance of the amplitude, over the range of φ. */
export const AMPLITUDE_VARIANCE = 9;
/** Normal scores run over about this range. */
const SCORE_RANGE = 3.5;
/** Bumps are Gaussian in the stratum's index. Their widths grow by this factor, and they end this many widths out. */
const WIDENING = Math.SQRT2;
const BUMP_REACH = 3.5;
/** A feature with less than this part of the posterior is left out of the average. */
const NEGLIGIBLE = 1e-5;

/** φ is `form[s + offset]` in the strata from `from` up to `to`, and 0 in the rest. */
interface Feature {
  form: Float64Array;
  offset: number;
  from: number;
  to: number;
  logWeight: number;
}

export function listFeatures([rank, score]: Ranks): Feature[] {
  const { length } = rank;
  const features: Feature[] = [];
  const add = (form: Float64Array, offset: number, from: number, to: number, weight: number): number =>
    features.push({ form, offset, from: Math.max(0, from), to: Math.min(length, to), logWeight: Math.log(weight) });
  for (const form of [rank, score.map((z) => z / SCORE_RANGE)]) add(form, 0, 0, length, WEIGHTS.slopes / 2);
  const ones = new Float64Array(length).fill(1);
  for (let s = 1; s < length; s++)
    add(ones, 0, 2 * s < length ? 0 : s, 2 * s < length ? s : length, WEIGHTS.steps / (length - 1));
  const widths = Math.floor(Math.log(length / 3) / Math.log(WIDENING)) + 1;
  for (let k = 0, width = 1; k < widths; k++, width *= WIDENING) {
    const [reach, stride] = [Math.ceil(BUMP_REACH * width), Math.max(1, Math.floor(width / 2))];
    const form = new Float64Array(2 * reach + 1).map((_, i) => Math.exp(-0.5 * ((i - reach) / width) ** 2));
    for (let s = 0; s < length; s += stride)
      add(form, reach - s, s - reach, s + reach + 1, (WEIGHTS.bumps * stride) / (widths * length));
  }
  return features;
}

const known = new WeakMap<Ranks, Feature[]>();

/** All the features as one prior. */
export function trendPrior(observations: Observations, ranks: Ranks): Prior {
  const { value, precision } = observations;
  const features = known.get(ranks) ?? listFeatures(ranks);
  known.set(ranks, features);
  const { level, weight: levelPrecision, evidence } = commonLevel(observations);
  const count = features.length;
  /** For each feature: the weighted mean of φ, the posterior of the amplitude, and the nats that it gains. */
  const [centre, amplitude, variance, gain] = columns(count, count, count, count);
  for (let i = 0; i < count; i++) {
    const { form, offset, from, to, logWeight } = features[i];
    let sum = 0;
    let squares = 0;
    let product = 0;
    for (let s = from; s < to; s++) {
      const weighted = precision[s] * form[s + offset];
      sum += weighted;
      squares += weighted * form[s + offset];
      product += weighted * (value[s] - level);
    }
    centre[i] = sum / levelPrecision;
    variance[i] = 1 / (squares - centre[i] * sum + 1 / AMPLITUDE_VARIANCE);
    amplitude[i] = variance[i] * product;
    gain[i] = logWeight + 0.5 * (amplitude[i] * product + Math.log(variance[i] / AMPLITUDE_VARIANCE));
  }
  const total = logSum(gain);
  return {
    evidence: evidence + total,
    addTo(weight, mean, square) {
      // θ − level = amplitude·(φ − centre). What that is where φ = 0 is summed once for all the strata.
      let [first, second] = [0, weight / levelPrecision];
      for (let i = 0; i < count; i++) {
        const share = weight * Math.exp(gain[i] - total);
        if (share < NEGLIGIBLE) continue;
        const { form, offset, from, to } = features[i];
        const power = amplitude[i] ** 2 + variance[i];
        first -= share * amplitude[i] * centre[i];
        second += share * power * centre[i] ** 2;
        for (let s = from; s < to; s++) {
          const part = share * form[s + offset];
          mean[s] += part * amplitude[i];
          square[s] += part * (2 * level * amplitude[i] + power * (form[s + offset] - 2 * centre[i]));
        }
      }
      for (let s = 0; s < mean.length; s++) {
        mean[s] += weight * level + first;
        square[s] += level * (weight * level + 2 * first) + second;
      }
    },
  };
}
