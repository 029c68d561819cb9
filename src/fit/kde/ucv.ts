// The unbiased cross-validation objective of the Gaussian kernel.
import { borrowBytes, copyIn, exported, withScratch } from "../../wasm/instance.js";
import { type Clumps, clumpCount } from "./clumps.js";

interface Exports {
  coarsen(clumps: number, length: number, step: number): number;
  pairHistogram(clumps: number, length: number, step: number, lags: number, recent: number, pairs: number): void;
  ucvObjective(pairs: number, lags: number, n: number, h: number): number;
}

/** Pairs further apart than this many bandwidths hold under 1e-10 of the wider kernel, whose sd is √2·h. */
const REACH = 6.5 * Math.SQRT2;

/**
 * Bins the values on a lattice of this `step`, and returns UCV(h) for h from about two steps up to `widest`.
 * Steps must not shrink from one call to the next, since each call merges the clumps for those that follow.
 */
export type UcvAtStep = (step: number, widest: number) => (h: number) => number;

/** Runs a `search` over the UCV objective of `count` values. The functions that it is given die with it. */
export function withUcv<Result>(clumps: Clumps, count: number, search: (atStep: UcvAtStep) => Result): Result {
  return withScratch(() => {
    const { coarsen, pairHistogram, ucvObjective } = exported<Exports>();
    const address = copyIn(clumps);
    let length = clumpCount(clumps);
    return search((step, widest) => {
      const lags = 2 * Math.ceil((REACH * widest) / step / 2);
      const pairs = borrowBytes(lags * Float64Array.BYTES_PER_ELEMENT);
      const recent = borrowBytes(2 * lags * Float64Array.BYTES_PER_ELEMENT);
      length = coarsen(address, length, step);
      pairHistogram(address, length, step, lags, recent, pairs);
      return (h) => ucvObjective(pairs, lags, count, h / step) / step;
    });
  });
}
