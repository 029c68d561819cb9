// A sample as clumps: groups of neighbouring values, each reduced to its mean, count and variance.
import { borrow, copyIn, exported, withScratch } from "../../wasm/instance.js";

/** One clump after another, each as position, weight and variance, in ascending order of position. */
export type Clumps = Float64Array;

export const CLUMP_FIELDS = 3;
export const WEIGHT = 1;
export const VARIANCE = 2;
export const clumpCount = (clumps: Clumps): number => clumps.length / CLUMP_FIELDS;

/** A view of the clumps that lie from `low` to `high`, both included. */
export function clumpsBetween(clumps: Clumps, low: number, high: number): Clumps {
  const offsetOfFirst = (holds: (position: number) => boolean): number => {
    let [from, to] = [0, clumpCount(clumps)];
    while (from < to) {
      const middle = (from + to) >> 1;
      if (holds(clumps[middle * CLUMP_FIELDS])) to = middle;
      else from = middle + 1;
    }
    return from * CLUMP_FIELDS;
  };
  return clumps.subarray(
    offsetOfFirst((position) => position >= low),
    offsetOfFirst((position) => position > high),
  );
}

interface Exports {
  clumpsOfCells(edges: number, counts: number, cells: number, widest: number, clumps: number): number;
  coarsen(clumps: number, length: number, step: number): number;
  mergeAlike(clumps: number, length: number, closeness: number): number;
  totalWeight(clumps: number, length: number): number;
  sumOfSquares(clumps: number, length: number, total: number): number;
  valueOfRank(clumps: number, length: number, rank: number): number;
}

/** Spreads each cell's count over it in proportion to the standard normal density, in pieces up to `widest`. */
export function clumpsOfCells(z: Float64Array, counts: Float64Array, widest: number): Clumps {
  return withScratch(() => {
    const room = counts.length + Math.ceil((z[counts.length] - z[0]) / widest);
    const clumps = borrow(Float64Array, room * CLUMP_FIELDS);
    const length = exported<Exports>().clumpsOfCells(
      copyIn(z),
      copyIn(counts),
      counts.length,
      widest,
      clumps.byteOffset,
    );
    return clumps.slice(0, length * CLUMP_FIELDS);
  });
}

function mergeBy(rule: "coarsen" | "mergeAlike", clumps: Clumps, distance: number): Clumps {
  return withScratch(() => {
    const merged = borrow(Float64Array, clumps.length);
    merged.set(clumps);
    return merged.slice(0, exported<Exports>()[rule](merged.byteOffset, clumpCount(clumps), distance) * CLUMP_FIELDS);
  });
}

/** Merges the clumps that lie between the same two multiples of `step`. */
export const coarsen = (clumps: Clumps, step: number): Clumps => mergeBy("coarsen", clumps, step);

/** Merges kernels of like width that lie within `closeness` standard deviations of each other. */
export const mergeAlike = (clumps: Clumps, closeness: number): Clumps => mergeBy("mergeAlike", clumps, closeness);

export const totalWeight = (clumps: Clumps): number =>
  withScratch(() => exported<Exports>().totalWeight(copyIn(clumps), clumpCount(clumps)));

export interface Spread {
  count: number;
  sd: number;
  lowerQuartile: number;
  upperQuartile: number;
}

export function spreadOf(clumps: Clumps): Spread {
  return withScratch(() => {
    const { totalWeight, sumOfSquares, valueOfRank } = exported<Exports>();
    const address = copyIn(clumps);
    const length = clumpCount(clumps);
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
