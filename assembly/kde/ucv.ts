// Unbiased cross-validation (Rudemo 1982) for the Gaussian kernel, from a histogram of the distances between values.
import { expLanes } from "../math/elementary";
import { get, get2, set, set2, sumLanes } from "../math/lanes";
import { INVERSE_ROOT_2PI } from "../math/normal";
import { clumpAt } from "./clumps";

/** Quadratic B-spline binning blurs every value by this variance, in steps², wherever it lies between nodes. */
const BLUR: f64 = 0.25;
const NODES_PER_CLUMP = 3;

/**
 * Bins the clumps on a lattice and sets pairs[lag] = Σ node[i]·node[i + lag] for an even number of `lags`.
 *
 * The lattice is never stored, so a far outlier costs no more than a near one. Nodes pass, newest first, through
 * `recent`: a ring of `lags` doubles that is written twice over, so that it always reads as one straight run.
 */
export function pairHistogram(clumps: usize, length: i32, step: f64, lags: i32, recent: usize, pairs: usize): void {
  memory.fill(recent, 0, lags << 4);
  memory.fill(pairs, 0, lags << 3);
  const perStep = 1 / step;
  const forgotten = (lags + NODES_PER_CLUMP) as f64;
  let head = 0;
  let node = floor(clumpAt(clumps, 0).position * perStep);
  let left: f64 = 0;
  let middle: f64 = 0;
  let right: f64 = 0;
  for (let i = 0; i <= length; i++) {
    const clump = clumpAt(clumps, i);
    const at = i < length ? clump.position * perStep : Infinity;
    const gap = floor(at) - node;
    for (let moves = min(gap, forgotten) as i32; moves > 0; moves--) {
      head = (head > 0 ? head : lags) - 1;
      if (left !== 0) {
        set(pairs, 0, get(pairs, 0) + left * left);
        const finished = f64x2.splat(left);
        // Oldest first, which gives the last node's store time to land.
        for (let lag = lags - 1; lag > 0; lag -= 2) {
          set2(pairs, lag, f64x2.add(get2(pairs, lag), f64x2.mul(finished, get2(recent, head + lag))));
        }
      }
      set(recent, head, left);
      set(recent, head + lags, left);
      left = middle;
      middle = right;
      right = 0;
    }
    // Three weights with the clump's mean, and its variance plus the blur. A clump too wide for them is narrowed.
    // Nodes lie at the middles of `coarsen`'s cells, so that the weights of a full cell have no skew.
    node = floor(at);
    const offset = at - node - 0.5;
    const variance = clump.variance * perStep * perStep;
    const moment = offset * offset + BLUR + min(variance, 0.5);
    left += 0.5 * clump.weight * (moment - offset);
    middle += clump.weight * (1 - moment);
    right += 0.5 * clump.weight * (moment + offset);
  }
}

/** Σᵢ Σⱼ φ(xᵢ − xⱼ; variance), less the blur that binning gave both values. */
function pairSum(pairs: usize, lags: i32, variance: f64): f64 {
  const sharpened = variance - 2 * BLUR;
  const exponent = f64x2.splat(-0.5 / sharpened);
  let distance = f64x2(0, 1);
  let sum = f64x2.splat(0);
  for (let lag = 0; lag < lags; lag += 2) {
    const kernel = inline.always(expLanes(f64x2.mul(exponent, f64x2.mul(distance, distance))));
    sum = f64x2.add(sum, f64x2.mul(kernel, get2(pairs, lag)));
    distance = f64x2.add(distance, f64x2.splat(2));
  }
  return ((2 * sumLanes(sum) - get(pairs, 0)) * INVERSE_ROOT_2PI) / sqrt(sharpened);
}

/** UCV(h) = Σᵢⱼ φ(xᵢ − xⱼ; 2h²)/n² − 2·Σᵢ≠ⱼ φ(xᵢ − xⱼ; h²)/(n(n − 1)), with h in steps of the lattice. */
export function ucvObjective(pairs: usize, lags: i32, n: f64, h: f64): f64 {
  const others = pairSum(pairs, lags, h * h) - (n * INVERSE_ROOT_2PI) / h;
  return pairSum(pairs, lags, 2 * h * h) / n / n - (2 * others) / n / (n - 1);
}
