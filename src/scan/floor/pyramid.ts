// The smoother. Readings are averaged in pairs, or fours, up to one. On the way back each level is foretold from the
// one above, and keeps as much of its own detail as that stands out from noise: there, nearby, or everywhere.
import { briefly, floats, zeros } from "../wasm.js";

/** Noisy readings on a grid, row by row. */
export interface Readings {
  rows: number;
  columns: number;
  /** The readings, and their precisions. A reading of precision 0 equals its guess. */
  value: Float32Array;
  weight: Float32Array;
  /** The last estimate. Averages are taken of what it leaves, so that uneven weights on a slope do not bias them. */
  guess: Float32Array;
}

export interface Estimate {
  value: Float32Array;
  variance: Float32Array;
}

/** The quartic whose means over five neighbours are theirs gives each half of the middle one these shares of their rises. */
const NEAR_RISE = 22 / 128;
const FAR_RISE = -3 / 128;
/** A group hands on at most this much energy for each degree of freedom, and this much besides. */
const MOST_ENERGY = { each: 4, besides: 8 };
/** The evidence, in nats, at which a group counts towards the prior odds of the others. */
const PLAIN_EVIDENCE = 8;
/** The prior odds that a level has detail somewhere. */
const PRIOR_ODDS = 0.05;
const LEAST_WEIGHT = 1e-20;

const half = (length: number): number => (length + 1) >> 1;

/** Sums over pairs along each axis. */
function sumPairs(source: Float32Array, rows: number, columns: number): Float32Array {
  const width = half(columns);
  const out = zeros(half(rows) * width);
  for (let row = 0; row < rows; row++) {
    const from = row * columns;
    const to = (row >> 1) * width;
    for (let c = 0; c < columns >> 1; c++) out[to + c] += source[from + 2 * c] + source[from + 2 * c + 1];
    if (columns & 1) out[to + width - 1] += source[from + columns - 1];
  }
  return out;
}

/** Means over pairs along the middle axis of `outer × length × inner`. An odd line first goes on straight. */
function halve(source: Float32Array, outer: number, length: number, inner: number): Float32Array {
  if (length === 1) return source;
  const out = floats(outer * half(length) * inner);
  for (let o = 0, to = 0; o < outer; o++) {
    for (let k = 0; k < length; k += 2) {
      const from = (o * length + k) * inner;
      if (k + 1 < length) for (let i = from; i < from + inner; i++) out[to++] = (source[i] + source[i + inner]) / 2;
      else for (let i = from; i < from + inner; i++) out[to++] = (3 * source[i] - source[i - inner]) / 2;
    }
  }
  return out;
}

/** The way back from `halve`, to `length`. Near the ends it falls back on a parabola, and then on a line. */
function double(source: Float32Array, outer: number, length: number, inner: number): Float32Array {
  if (length === 1) return source;
  const out = floats(outer * length * inner + inner);
  const last = half(length) - 1;
  for (let o = 0; o < outer; o++) {
    for (let k = 0; k <= last; k++) {
      const room = Math.min(k, last - k);
      const before = k > 0 ? inner : 0;
      const after = k < last ? inner : 0;
      const near = room > 1 ? NEAR_RISE : room > 0 ? 1 / 8 : 1 / 4;
      const far = room > 1 ? 2 * inner : 0;
      const from = (o * (last + 1) + k) * inner;
      for (let i = from, to = (o * length + 2 * k) * inner; i < from + inner; i++, to++) {
        const rise = near * (source[i + after] - source[i - before]) + FAR_RISE * (source[i + far] - source[i - far]);
        out[to] = source[i] - rise;
        out[to + inner] = source[i] + rise;
      }
    }
  }
  return out;
}

function coarser({ rows, columns, value, weight, guess }: Readings): Readings {
  const pulls = floats(rows * columns);
  for (let i = 0; i < pulls.length; i++) pulls[i] = weight[i] * (value[i] - guess[i]);
  const [sums, weights] = [sumPairs(pulls, rows, columns), sumPairs(weight, rows, columns)];
  const guesses = halve(halve(guess, rows, columns, 1), 1, rows, half(columns));
  for (let i = 0; i < sums.length; i++) sums[i] = guesses[i] + sums[i] / (weights[i] + LEAST_WEIGHT);
  return { rows: half(rows), columns: half(columns), value: sums, weight: weights, guess: guesses };
}

/** The evidence, in nats, that χ² of `freedom` degrees is larger than noise. */
const evidenceOf = (energy: number, freedom: number): number =>
  (energy - freedom * (1 + Math.log(energy / freedom))) / 2;

/** The variance of the true detail in each group: the most that it, or any larger group around it, gives evidence of. */
function detailVariances(
  energy: Float32Array,
  freedom: Float32Array,
  weight: Float32Array,
  rows: number,
  columns: number,
): Float32Array {
  const groups = rows * columns;
  const variances = floats(groups);
  let plain = 0;
  for (let i = 0; i < groups; i++) {
    // The evidence is below (energy − freedom)²/(4·freedom), which spares most groups the logarithm.
    const excess = energy[i] - freedom[i];
    variances[i] = excess > 0 && excess * excess > 12 * freedom[i] ? evidenceOf(energy[i], freedom[i]) : 0;
    if (variances[i] > PLAIN_EVIDENCE) plain++;
  }
  const oddsAgainst = groups / (PRIOR_ODDS + plain / 2);
  for (let i = 0; i < groups; i++) {
    if (variances[i] === 0) continue;
    variances[i] = (energy[i] - freedom[i]) / weight[i] / (1 + oddsAgainst * Math.exp(-variances[i]));
    energy[i] = Math.min(energy[i], MOST_ENERGY.each * freedom[i] + MOST_ENERGY.besides);
  }
  if (groups === 1) return variances;
  const [energies, freedoms, weights] = [energy, freedom, weight].map((sums) => sumPairs(sums, rows, columns));
  const around = detailVariances(energies, freedoms, weights, half(rows), half(columns));
  for (let row = 0, i = 0; row < rows; row++) {
    const above = (row >> 1) * half(columns);
    for (let c = 0; c < columns; c++, i++)
      if (around[above + (c >> 1)] > variances[i]) variances[i] = around[above + (c >> 1)];
  }
  return variances;
}

/** Writes the smoothed readings and their variances to `out`, whose `value` may be the readings' `guess`. */
export function smooth(readings: Readings, out: Estimate): void {
  const { rows, columns, value, weight } = readings;
  if (rows * columns === 1) {
    out.value[0] = value[0];
    out.variance[0] = 1 / (weight[0] + LEAST_WEIGHT);
    return;
  }
  briefly(() => {
    const parents = coarser(readings);
    const above = { value: floats(parents.value.length), variance: floats(parents.value.length) };
    smooth(parents, above);
    const foretold = double(double(above.value, 1, rows, parents.columns), rows, columns, 1);

    const [energy, freedom] = [zeros(parents.value.length), zeros(parents.value.length)];
    for (let row = 0, i = 0; row < rows; row++) {
      for (let c = 0; c < columns; c++, i++) {
        const parent = (row >> 1) * parents.columns + (c >> 1);
        energy[parent] += weight[i] * (value[i] - foretold[i]) ** 2;
        // What the parent has taken from this reading is missing from its detail.
        if (weight[i] > 0) freedom[parent] += Math.max(0.5, 1 - above.variance[parent] * weight[i]);
      }
    }
    const detail = detailVariances(energy, freedom, parents.weight, parents.rows, parents.columns);
    for (let row = 0, i = 0; row < rows; row++) {
      for (let c = 0; c < columns; c++, i++) {
        const parent = (row >> 1) * parents.columns + (c >> 1);
        const dropped = 1 / (1 + detail[parent] * weight[i]);
        out.value[i] = value[i] + dropped * (foretold[i] - value[i]);
        out.variance[i] = dropped * (detail[parent] + dropped * above.variance[parent]);
      }
    }
  });
}
