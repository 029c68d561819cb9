// A stratum's gradient and information, against finite differences of its likelihood.
import { expect, test } from "vitest";
import { GRADIENT, INFORMATION, PARAMETERS, SHARE, SIDE, STRENGTH, SUMS, scorer } from "../../src/fit/side/scores.js";
import { binned, signalIn, totalsOf } from "../../src/fit/side/shape.js";
import { stockShape } from "../../src/fit/side/stock.js";
import { unit } from "./samples.js";

const shape = binned(stockShape(unit));
const totals = totalsOf(shape);
const start = Float64Array.of(3, 1, 0.5, 8, 6, 2);
const [N, PIVOT, STEP] = [1000, 0.3, 1e-5];
const FREE = [SHARE, STRENGTH, SIDE];
const sum = (xs) => xs.reduce((a, b) => a + b);

/** The log probability of each bin, once parameter d has moved by `change`. */
function logMasses(d, change) {
  const lever = (k) => [1, (k % 3) - 1 - PIVOT, k < 3 ? -1 : 1][d];
  const signalOf = (weights) => sum(weights.map((weight, k) => weight * totals[k]));
  const tilted = start.map((weight, k) => weight * Math.exp(change * lever(k)));
  const weights = d === SIDE ? tilted.map((weight) => (weight * signalOf(start)) / signalOf(tilted)) : tilted;
  const masses = shape.noise.map((noise, j) => noise + signalIn(shape, j, weights, 0));
  return masses.map((mass) => Math.log(mass / sum(masses)));
}

test("the sums are the likelihood's gradient, and the scores' covariance where that is the greater", () => {
  const masses = logMasses(SHARE, 0).map(Math.exp);
  const counts = masses.map((mass, j) => N * mass * (1 + 0.8 * Math.sin(j)));
  const scores = FREE.map((d) => logMasses(d, STEP).map((log, j) => (log - logMasses(d, -STEP)[j]) / (2 * STEP)));
  const sums = new Float64Array(SUMS);
  scorer({ shape, totals, pivot: PIVOT }, FREE)(counts, start, sums, 0);
  for (const d of FREE) {
    expect(sums[GRADIENT + d]).toBeCloseTo(sum(counts.map((count, j) => count * scores[d][j])), 4);
    for (const e of FREE.slice(d)) {
      const over = (weights) => sum(weights.map((weight, j) => weight * scores[d][j] * scores[e][j]));
      const wanted = Math.max(sum(counts) * over(masses), d === e ? over(counts) : -Infinity);
      expect(sums[INFORMATION + PARAMETERS * d + e]).toBeCloseTo(wanted, 4);
    }
  }
});
