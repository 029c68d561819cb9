// A sample as clumps: groups of neighbouring values, each reduced to its mean, count and variance.
// A kernel widened by a clump's variance matches the sum of its values' kernels up to third order.
import { get } from "../math/lanes";

/** Kernels whose variances differ by this share sum to one of the same shape, to about 1e-3. */
const LIKE_VARIANCE: f64 = 0.2;

/** Arrays of clumps ascend by position. */
@unmanaged
export class Clump {
  position: f64;
  weight: f64;
  variance: f64;
}

export function clumpAt(clumps: usize, i: i32): Clump {
  return changetype<Clump>(clumps + (i as usize) * offsetof<Clump>());
}

export function setClump(clumps: usize, i: i32, position: f64, weight: f64, variance: f64): void {
  const clump = clumpAt(clumps, i);
  clump.position = position;
  clump.weight = weight;
  clump.variance = variance;
}

/**
 * Cuts each occupied cell of the z axis into pieces no wider than `widest`, and spreads its count over them in
 * proportion to the standard normal density. Returns the number of clumps.
 */
export function clumpsOfCells(edges: usize, counts: usize, cells: i32, widest: f64, clumps: usize): i32 {
  let length = 0;
  for (let cell = 0; cell < cells; cell++) {
    const count = get(counts, cell);
    if (count === 0) continue;
    const from = get(edges, cell);
    const span = get(edges, cell + 1) - from;
    const pieces = span > widest ? (ceil(span / widest) as i32) : 1;
    const width = pieces > 1 ? span / pieces : span;
    const variance = width * width * (1.0 / 12);
    let total: f64 = 0;
    for (let piece = 0; piece < pieces; piece++) {
      const middle = from + (piece + 0.5) * width;
      const weight = pieces > 1 ? Math.exp(-0.5 * middle * middle) : count;
      // The density's slope moves a piece's mean towards zero.
      inline.always(setClump(clumps, length++, middle - middle * variance, weight, variance));
      total += weight;
    }
    if (pieces > 1) for (let i = length - pieces; i < length; i++) clumpAt(clumps, i).weight *= count / total;
  }
  return length;
}

/** Writes at `target` the one clump with the weight, mean and variance of clumps `from` up to `to`. */
function merge(clumps: usize, from: i32, to: i32, target: i32): void {
  const origin = clumpAt(clumps, from).position;
  let weight: f64 = 0;
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let i = from; i < to; i++) {
    const clump = clumpAt(clumps, i);
    const offset = clump.position - origin;
    weight += clump.weight;
    sum += clump.weight * offset;
    squares += clump.weight * (offset * offset + clump.variance);
  }
  const mean = sum / weight;
  setClump(clumps, target, origin + mean, weight, abs(squares / weight - mean * mean));
}

/** Merges, in place, the clumps that lie between the same two multiples of `step`. Returns how many are left. */
export function coarsen(clumps: usize, length: i32, step: f64): i32 {
  const perStep = 1 / step;
  let merged = 0;
  for (let from = 0, to = 0; from < length; from = to) {
    const cell = floor(clumpAt(clumps, to++).position * perStep);
    while (to < length && floor(clumpAt(clumps, to).position * perStep) === cell) to++;
    merge(clumps, from, to, merged++);
  }
  return merged;
}

/** Merges, in place, kernels of like width that lie within `closeness` standard deviations of each other. */
export function mergeAlike(kernels: usize, length: i32, closeness: f64): i32 {
  let merged = 0;
  for (let from = 0, to = 0; from < length; from = to) {
    const first = clumpAt(kernels, to++);
    const end = first.position + closeness * sqrt(first.variance);
    for (; to < length && clumpAt(kernels, to).position < end; to++) {
      if (abs(clumpAt(kernels, to).variance - first.variance) > LIKE_VARIANCE * first.variance) break;
    }
    merge(kernels, from, to, merged++);
  }
  return merged;
}

export function totalWeight(clumps: usize, length: i32): f64 {
  let total: f64 = 0;
  for (let i = 0; i < length; i++) total += clumpAt(clumps, i).weight;
  return total;
}

/** Σ (x − x̄)² over the values that the clumps stand for. */
export function sumOfSquares(clumps: usize, length: i32, total: f64): f64 {
  const origin = clumpAt(clumps, length >> 1).position;
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += clumpAt(clumps, i).weight * (clumpAt(clumps, i).position - origin);
  const mean = origin + sum / total;
  let squares: f64 = 0;
  for (let i = 0; i < length; i++) {
    const clump = clumpAt(clumps, i);
    squares += clump.weight * ((clump.position - mean) * (clump.position - mean) + clump.variance);
  }
  return squares;
}

/** Where a clump's values, taken as evenly spread, have `share` of them below. */
function within(clump: Clump, share: f64): f64 {
  return clump.position + (min(share, 1) - 0.5) * sqrt(12 * clump.variance);
}

/** The order statistic of a fractional `rank`, counted from 0: Hyndman and Fan's type 7, which is R's default. */
export function valueOfRank(clumps: usize, length: i32, rank: f64): f64 {
  const whole = floor(rank);
  let i = 0;
  let rest = whole + 0.5;
  while (i < length - 1 && rest > clumpAt(clumps, i).weight) rest -= clumpAt(clumps, i++).weight;
  const below = within(clumpAt(clumps, i), rest / clumpAt(clumps, i).weight);
  rest += 1;
  while (i < length - 1 && rest > clumpAt(clumps, i).weight) rest -= clumpAt(clumps, i++).weight;
  const above = within(clumpAt(clumps, i), rest / clumpAt(clumps, i).weight);
  return below + (rank - whole) * (above - below);
}
