// How much of f̂ and of f0 ranks at least as high as each end of each piece: q-values with no sort of the data.
import { get, set } from "../math/lanes";
import { countBelow } from "../math/sorted";

/**
 * `ranks` has two entries for each piece, and `sorted` the same in ascending order. Within a piece f̂'s mass is spread
 * evenly over the ranks, and f0's in proportion to exp(−rank). `work` holds 3·(2·pieces + 1) doubles.
 */
export function massesAbove(
  ranks: usize,
  sorted: usize,
  pieces: i32,
  mass: usize,
  noiseMass: usize,
  work: usize,
  massAbove: usize,
  noiseAbove: usize,
): void {
  const length = 2 * pieces;
  // Step k holds the mass ranked from sorted[k] up to sorted[k + 1]; equal ranks share the first of their steps.
  const massSteps = work;
  const noiseSteps = work + ((length + 1) << 3);
  const steps = noiseSteps + ((length + 1) << 3);
  memory.fill(work, 0, (length + 1) << 4);
  for (let i = 0; i < length; i++) store<i32>(steps + (i << 2), countBelow(sorted, length, get(ranks, i)));

  for (let j = 0; j < pieces; j++) {
    const first = min(load<i32>(steps + (j << 3)), load<i32>(steps + (j << 3), 4));
    const last = max(first + 1, max(load<i32>(steps + (j << 3)), load<i32>(steps + (j << 3), 4)));
    const low = get(sorted, first);
    const span = abs(get(ranks, 2 * j + 1) - get(ranks, 2 * j));
    let massLeft: f64 = 1;
    let noiseLeft: f64 = 1;
    for (let k = first; k < last; k++) {
      const rest = k + 1 < last ? low + span - get(sorted, k + 1) : 0;
      const massRest = rest > 0 ? min(rest / span, massLeft) : 0;
      const noiseRest = rest > 0 ? min(Math.expm1(min(rest, 700)) / Math.expm1(min(span, 700)), noiseLeft) : 0;
      set(massSteps, k, get(massSteps, k) + get(mass, j) * (massLeft - massRest));
      set(noiseSteps, k, get(noiseSteps, k) + get(noiseMass, j) * (noiseLeft - noiseRest));
      massLeft = massRest;
      noiseLeft = noiseRest;
    }
  }
  for (let k = length - 1; k >= 0; k--) {
    set(massSteps, k, get(massSteps, k) + get(massSteps, k + 1));
    set(noiseSteps, k, get(noiseSteps, k) + get(noiseSteps, k + 1));
  }
  for (let i = 0; i < length; i++) {
    set(massAbove, i, get(massSteps, load<i32>(steps + (i << 2))));
    set(noiseAbove, i, get(noiseSteps, load<i32>(steps + (i << 2))));
  }
}
