// A sample as atoms: groups of neighbouring values, each reduced to its mean, count and variance.
import { borrow, copyIn, kernels, withScratch } from "./instance.js";

/** One atom after another, each as position, weight and variance, in ascending order of position. */
export type Atoms = Float64Array;

export const ATOM_FIELDS = 3;
export const WEIGHT = 1;
export const VARIANCE = 2;
export const atomCount = (atoms: Atoms): number => atoms.length / ATOM_FIELDS;

/** A view of the atoms that lie from `low` to `high`, both included. */
export function atomsBetween(atoms: Atoms, low: number, high: number): Atoms {
  const offsetOfFirst = (holds: (position: number) => boolean): number => {
    let [from, to] = [0, atomCount(atoms)];
    while (from < to) {
      const middle = (from + to) >> 1;
      if (holds(atoms[middle * ATOM_FIELDS])) to = middle;
      else from = middle + 1;
    }
    return from * ATOM_FIELDS;
  };
  return atoms.subarray(
    offsetOfFirst((position) => position >= low),
    offsetOfFirst((position) => position > high),
  );
}

interface Exports {
  atomsOfCells(edges: number, counts: number, cells: number, widest: number, atoms: number): number;
  coarsen(atoms: number, length: number, step: number): number;
  mergeAlike(atoms: number, length: number, closeness: number): number;
  totalWeight(atoms: number, length: number): number;
  sumOfSquares(atoms: number, length: number, total: number): number;
  valueOfRank(atoms: number, length: number, rank: number): number;
}

/** Spreads each cell's count over it in proportion to the standard normal density, in pieces up to `widest`. */
export function atomsOfCells(z: Float64Array, counts: Float64Array, widest: number): Atoms {
  return withScratch(() => {
    const room = counts.length + Math.ceil((z[counts.length] - z[0]) / widest);
    const atoms = borrow(Float64Array, room * ATOM_FIELDS);
    const length = kernels<Exports>().atomsOfCells(copyIn(z), copyIn(counts), counts.length, widest, atoms.byteOffset);
    return atoms.slice(0, length * ATOM_FIELDS);
  });
}

function mergeBy(rule: "coarsen" | "mergeAlike", atoms: Atoms, distance: number): Atoms {
  return withScratch(() => {
    const merged = borrow(Float64Array, atoms.length);
    merged.set(atoms);
    return merged.slice(0, kernels<Exports>()[rule](merged.byteOffset, atomCount(atoms), distance) * ATOM_FIELDS);
  });
}

/** Merges the atoms that lie between the same two multiples of `step`. */
export const coarsen = (atoms: Atoms, step: number): Atoms => mergeBy("coarsen", atoms, step);

/** Merges kernels of like width that lie within `closeness` standard deviations of each other. */
export const mergeAlike = (atoms: Atoms, closeness: number): Atoms => mergeBy("mergeAlike", atoms, closeness);

export const totalWeight = (atoms: Atoms): number =>
  withScratch(() => kernels<Exports>().totalWeight(copyIn(atoms), atomCount(atoms)));

export interface Spread {
  count: number;
  sd: number;
  lowerQuartile: number;
  upperQuartile: number;
}

export function spreadOf(atoms: Atoms): Spread {
  return withScratch(() => {
    const { totalWeight, sumOfSquares, valueOfRank } = kernels<Exports>();
    const address = copyIn(atoms);
    const length = atomCount(atoms);
    const count = totalWeight(address, length);
    const lastRank = Math.max(count - 1, 0);
    return {
      count,
      sd: Math.sqrt(sumOfSquares(address, length, count) / Math.max(lastRank, 1)),
      lowerQuartile: valueOfRank(address, length, 0.25 * lastRank),
      upperQuartile: valueOfRank(address, length, 0.75 * lastRank),
    };
  });
}
