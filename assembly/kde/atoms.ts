// A sample as atoms: groups of neighbouring values, each reduced to its mean, count and variance.
// A kernel widened by an atom's variance matches the sum of its values' kernels up to third order.
import { get } from "../math/lanes";

/** Kernels whose variances differ by this share sum to one of the same shape, to about 1e-3. */
const LIKE_VARIANCE: f64 = 0.2;

/** Arrays of atoms ascend by position. */
@unmanaged
export class Atom {
  position: f64;
  weight: f64;
  variance: f64;
}

export function atomAt(atoms: usize, i: i32): Atom {
  return changetype<Atom>(atoms + (i as usize) * offsetof<Atom>());
}

export function setAtom(atoms: usize, i: i32, position: f64, weight: f64, variance: f64): void {
  const atom = atomAt(atoms, i);
  atom.position = position;
  atom.weight = weight;
  atom.variance = variance;
}

/**
 * Cuts each occupied cell of the z axis into pieces no wider than `widest`, and spreads its count over them in
 * proportion to the standard normal density. Returns the number of atoms.
 */
export function atomsOfCells(edges: usize, counts: usize, cells: i32, widest: f64, atoms: usize): i32 {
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
      inline.always(setAtom(atoms, length++, middle - middle * variance, weight, variance));
      total += weight;
    }
    if (pieces > 1) for (let i = length - pieces; i < length; i++) atomAt(atoms, i).weight *= count / total;
  }
  return length;
}

/** Writes at `target` the one atom with the weight, mean and variance of atoms `from` up to `to`. */
function merge(atoms: usize, from: i32, to: i32, target: i32): void {
  const origin = atomAt(atoms, from).position;
  let weight: f64 = 0;
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let i = from; i < to; i++) {
    const atom = atomAt(atoms, i);
    const offset = atom.position - origin;
    weight += atom.weight;
    sum += atom.weight * offset;
    squares += atom.weight * (offset * offset + atom.variance);
  }
  const mean = sum / weight;
  setAtom(atoms, target, origin + mean, weight, abs(squares / weight - mean * mean));
}

/** Merges, in place, the atoms that lie between the same two multiples of `step`. Returns how many are left. */
export function coarsen(atoms: usize, length: i32, step: f64): i32 {
  const perStep = 1 / step;
  let merged = 0;
  for (let from = 0, to = 0; from < length; from = to) {
    const cell = floor(atomAt(atoms, to++).position * perStep);
    while (to < length && floor(atomAt(atoms, to).position * perStep) === cell) to++;
    merge(atoms, from, to, merged++);
  }
  return merged;
}

/** Merges, in place, kernels of like width that lie within `closeness` standard deviations of each other. */
export function mergeAlike(kernels: usize, length: i32, closeness: f64): i32 {
  let merged = 0;
  for (let from = 0, to = 0; from < length; from = to) {
    const first = atomAt(kernels, to++);
    const end = first.position + closeness * sqrt(first.variance);
    for (; to < length && atomAt(kernels, to).position < end; to++) {
      if (abs(atomAt(kernels, to).variance - first.variance) > LIKE_VARIANCE * first.variance) break;
    }
    merge(kernels, from, to, merged++);
  }
  return merged;
}

export function totalWeight(atoms: usize, length: i32): f64 {
  let total: f64 = 0;
  for (let i = 0; i < length; i++) total += atomAt(atoms, i).weight;
  return total;
}

/** Σ (x − x̄)² over the values that the atoms stand for. */
export function sumOfSquares(atoms: usize, length: i32, total: f64): f64 {
  const origin = atomAt(atoms, length >> 1).position;
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += atomAt(atoms, i).weight * (atomAt(atoms, i).position - origin);
  const mean = origin + sum / total;
  let squares: f64 = 0;
  for (let i = 0; i < length; i++) {
    const atom = atomAt(atoms, i);
    squares += atom.weight * ((atom.position - mean) * (atom.position - mean) + atom.variance);
  }
  return squares;
}

/** Where an atom's values, taken as evenly spread, have `share` of them below. */
function within(atom: Atom, share: f64): f64 {
  return atom.position + (min(share, 1) - 0.5) * sqrt(12 * atom.variance);
}

/** The order statistic of a fractional `rank`, counted from 0: Hyndman and Fan's type 7, which is R's default. */
export function valueOfRank(atoms: usize, length: i32, rank: f64): f64 {
  const whole = floor(rank);
  let i = 0;
  let rest = whole + 0.5;
  while (i < length - 1 && rest > atomAt(atoms, i).weight) rest -= atomAt(atoms, i++).weight;
  const below = within(atomAt(atoms, i), rest / atomAt(atoms, i).weight);
  rest += 1;
  while (i < length - 1 && rest > atomAt(atoms, i).weight) rest -= atomAt(atoms, i++).weight;
  const above = within(atomAt(atoms, i), rest / atomAt(atoms, i).weight);
  return below + (rank - whole) * (above - below);
}
