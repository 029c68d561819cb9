// Plain, slow versions of the WASM functions, written from the formulas.
import erfc from "@stdlib/math-base-special-erfc";
import { type Bins, type Component, SHAPES } from "../src/fit/mixture/fitter.js";
import type { Layout } from "../src/noise/layout.js";

export const Phi = (z) => erfc(-z / Math.SQRT2) / 2;

const view = new DataView(new ArrayBuffer(8));
function key(x) {
  view.setFloat64(0, x);
  return view.getInt32(0);
}
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

export function position({ origin, gain, mirror, clamps }: Layout, x) {
  const rising = (x - origin) * gain;
  return clamp(key(rising), clamps[0], clamps[1]) - clamp(key(mirror - rising), clamps[2], clamps[3]);
}

/** Counts the whole cells below x, zone by zone. */
export function cell(layout: Layout, x) {
  const { clamps, fineFrom, fineTo, fineShift } = layout;
  const at = position(layout, x);
  const low = (Math.min(at, fineFrom) - (clamps[0] - clamps[3])) / 2 ** 18;
  const fine = (clamp(at, fineFrom, fineTo) - fineFrom) / 2 ** fineShift;
  const high = (Math.max(at, fineTo) - fineTo) / 2 ** 18;
  return Math.floor(low) + Math.floor(fine) + Math.floor(high);
}

export function summarise(layout: Layout, values, weights?) {
  const cells = new Map();
  let missing = 0;
  Array.from(values, Number).forEach((x, i) => {
    const weight = weights ? weights[i] : 1;
    if (Number.isNaN(x)) missing += weight;
    else if (weight > 0) {
      const [count, min, max] = cells.get(cell(layout, x)) ?? [0, Infinity, -Infinity];
      cells.set(cell(layout, x), [count + weight, Math.min(min, x + 0), Math.max(max, x + 0)]);
    }
  });
  return { missing, rows: [...cells].sort(([a], [b]) => a - b).map(([index, rest]) => [index, ...rest]) };
}

/** The mean of Φ((u − v)/blur) over v from −1 to 1, by Simpson's rule. */
function flatTop(u, blur) {
  const steps = 400;
  let sum = 0;
  for (let i = 0; i <= steps; i++) sum += (i % steps ? 2 + 2 * (i % 2) : 1) * Phi((u + 1 - (2 * i) / steps) / blur);
  return sum / (3 * steps);
}

export function componentCdf({ kind, centre, logWidth, form }: Component, z) {
  const u = (z - centre) / Math.exp(logWidth);
  return {
    gaussian: () => Phi(u),
    skewed: () => Phi(u - Math.tanh(form) * (Math.hypot(1, u) - 1)),
    flatTopped: () => flatTop(u, Math.exp(form - logWidth)),
    heavyTailed: () => 0.5 + u / (2 * Math.sqrt(2 + u * u)),
    powerOfLower: () => Phi(z) ** Math.exp(form),
    powerOfUpper: () => 1 - Phi(-z) ** Math.exp(form),
    noise: () => Phi(z),
  }[SHAPES[kind.shape]]();
}

export const expectedCounts = (components: readonly Component[], edges) =>
  Array.from({ length: edges.length - 1 }, (_, j) =>
    components.reduce(
      (sum, k) => sum + Math.exp(k.logCount) * (componentCdf(k, edges[j + 1]) - componentCdf(k, edges[j])),
      0,
    ),
  );

export function means(components: readonly Component[], { edges, counts }: Bins) {
  const isFar = (j) => j === 0 || j === counts.length - 1;
  return expectedCounts(components, edges).map((mean, j) => (isFar(j) ? Math.max(mean, counts[j]) : mean) + 1e-12);
}

export const logLikelihood = (components: readonly Component[], bins: Bins) =>
  means(components, bins).reduce((sum, mean, j) => sum + bins.counts[j] * Math.log(mean) - mean, 0);

const SHAPE_PARAMETERS = ["centre", "logWidth", "form"] as const;

/** Each free parameter as [component index, name, prior]; a count has no prior. */
export const freeParameters = (mixture: readonly Component[]) =>
  mixture.flatMap(({ kind }, k) => [
    [k, "logCount", undefined],
    ...SHAPE_PARAMETERS.map((name, i) => [k, name, kind.priors.slice(3 * i, 3 * i + 3)]).filter(
      ([, , prior]) => prior[1] > 0,
    ),
  ]) as [number, "logCount" | (typeof SHAPE_PARAMETERS)[number], Float64Array | undefined][];

export const logPrior = (mixture: readonly Component[]) =>
  freeParameters(mixture).reduce((sum, [k, name, prior]) => {
    if (!prior) return sum + mixture[k].kind.priors[9] * mixture[k].logCount;
    return sum - ((prior[2] + 1) / 2) * Math.log(1 + ((mixture[k][name] - prior[0]) / prior[1]) ** 2 / prior[2]);
  }, 0);

/** By Gaussian elimination. */
export function logDeterminant(matrix: number[][]) {
  const rows = matrix.map((row) => [...row]);
  for (let i = 0; i < rows.length; i++) {
    for (let k = i + 1; k < rows.length; k++)
      rows[k] = rows[k].map((v, j) => v - (rows[k][i] / rows[i][i]) * rows[i][j]);
  }
  return rows.reduce((sum, row, i) => sum + Math.log(row[i]), 0);
}

/** Each piece as `parts` equal slices, at evenly spaced points between its two ends. */
export const slices = (ends, j, parts) =>
  Array.from({ length: parts }, (_, i) => ends[2 * j] + ((i + 0.5) / parts) * (ends[2 * j + 1] - ends[2 * j]));
