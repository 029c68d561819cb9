// Ordered strata with one feature: θ = level + amplitude·φ, where φ is a slope, a step or a bump.
import { commonLevel, type Observations, type Prior } from "./prior.js";

/** The weight of each family among the priors for ordered strata. */
const WEIGHTS = { slopes: 0.36, steps: 0.08, bumps: 0.12 };
/** The variance of the amplitude, over the range of φ. */
const AMPLITUDE_VARIANCE = 9;
/** Normal scores run over about this range. */
const SCORE_RANGE = 3.5;
/** Bumps are Gaussian in the stratum's index. Their widths grow by this factor, and they end this many widths out. */
const WIDENING = Math.SQRT2;
const BUMP_REACH = 3.5;
/** A feature that trails "the same everywhere" by this many nats is left out. */
const HOPELESS = 12;

export function trendPriors(observations: Observations): Prior[] {
  const { value, precision, ranks } = observations;
  const { length } = value;
  const common = commonLevel(observations);
  const priors: Prior[] = [];

  /** φ is `form[s + offset]` in the strata from `from` up to `to`, and 0 in the rest. */
  function consider(form: Float64Array, offset: number, from: number, to: number, logWeight: number): void {
    let [sum, squares, product] = [0, 0, 0];
    for (let s = from; s < to; s++) {
      const weighted = precision[s] * form[s + offset];
      sum += weighted;
      squares += weighted * form[s + offset];
      product += weighted * (value[s] - common.level);
    }
    const centre = sum / common.weight;
    const variance = 1 / (squares - centre * sum + 1 / AMPLITUDE_VARIANCE);
    const amplitude = variance * product;
    const gain = logWeight + 0.5 * (amplitude * product + Math.log(variance / AMPLITUDE_VARIANCE));
    if (gain < -HOPELESS) return;
    const addTo: Prior["addTo"] = (weight, mean, square) => {
      for (let s = 0; s < length; s++) {
        const lever = (s >= from && s < to ? form[s + offset] : 0) - centre;
        const estimate = common.level + amplitude * lever;
        mean[s] += weight * estimate;
        square[s] += weight * (estimate * estimate + variance * lever * lever);
      }
    };
    priors.push({ evidence: common.evidence + gain, addTo });
  }

  const [rank, score] = ranks as readonly Float64Array[];
  for (const form of [rank, score.map((z) => z / SCORE_RANGE)])
    consider(form, 0, 0, length, Math.log(WEIGHTS.slopes / 2));
  const ones = new Float64Array(length).fill(1);
  for (let s = 1; s < length; s++) {
    const logWeight = Math.log(WEIGHTS.steps / (length - 1));
    if (2 * s < length) consider(ones, 0, 0, s, logWeight);
    else consider(ones, 0, s, length, logWeight);
  }
  const widths = Math.floor(Math.log(length / 3) / Math.log(WIDENING)) + 1;
  for (let k = 0, width = 1; k < widths; k++, width *= WIDENING) {
    const [reach, stride] = [Math.ceil(BUMP_REACH * width), Math.max(1, Math.floor(width / 3))];
    const form = new Float64Array(2 * reach + 1).map((_, i) => Math.exp(-0.5 * ((i - reach) / width) ** 2));
    const logWeight = Math.log((WEIGHTS.bumps * stride) / (widths * length));
    for (let s = 0; s < length; s += stride)
      consider(form, reach - s, Math.max(0, s - reach), Math.min(length, s + reach + 1), logWeight);
  }
  return priors;
}
