// EM for the weights that the signal's parts have in all the strata. A stock signal takes its shape from these.
import { columns } from "../../numeric.js";
import { LEAST_MASS } from "./scores.js";
import { noiseShareUnder, PARTS, type Shape, STRENGTHS, signalIn, totalsOf } from "./shape.js";

/** Added to a part's count as seen and as expected, so that an empty part keeps its weight. */
const LEAST_COUNT = 0.1;
/** Weak signal and wider noise look alike. So that noise wins a tie, the weak part must show this much more than expected. */
const WEAK_COST = { values: 1, share: 0.05 };
/** EM creeps where parts overlap. It still converges if its steps are lengthened by less than 2. */
const OVERSTEP = 1.6;

/** Takes one step of the `common` weights, given each stratum's counts and its own weights. Returns its squared length. */
export function reshape(
  shape: Shape,
  counts: Float64Array,
  weightsOf: (s: number) => Float64Array,
  common: Float64Array,
): number {
  const { x, noise, signal, split } = shape;
  const totals = totalsOf(shape);
  const [seen, expected] = columns(PARTS, PARTS);
  for (let s = 0; s < counts.length / noise.length; s++) {
    const weights = weightsOf(s);
    let size = 0;
    for (let j = 0; j < noise.length; j++) {
      const count = counts[s * noise.length + j];
      const first = x[j] < split.parting ? 0 : STRENGTHS;
      const perMass = count / (noise[j] + signalIn(shape, j, weights, 0) + LEAST_MASS);
      for (let k = 0; k < STRENGTHS; k++) seen[first + k] += perMass * (weights[first + k] * signal[STRENGTHS * j + k]);
      size += count;
    }
    const scale = (size * noiseShareUnder(totals, weights, 0)) / totals[PARTS];
    for (let k = 0; k < PARTS; k++) expected[k] += scale * weights[k] * totals[k];
  }
  const costly = expected.map((due, k) => (k % STRENGTHS ? due : due + WEAK_COST.values + WEAK_COST.share * due));
  // The cost must leave the whole amount of signal alone, or the strata's shares would make up for it for ever.
  const [due, charged] = [expected, costly].map((some) => some.reduce((a, b) => a + b, LEAST_MASS));
  let length = 0;
  for (let k = 0; k < PARTS; k++) {
    const change = OVERSTEP * Math.log((seen[k] + LEAST_COUNT) / ((costly[k] * due) / charged + LEAST_COUNT));
    common[k] *= Math.exp(change);
    length += expected[k] * change * change;
  }
  return length;
}
