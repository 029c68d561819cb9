// From a caller's values to clumps on a lattice's axis. The lattice's cells take the bulk; the rest is sorted and merged.

import type { Values } from "../../values.js";
import { CLUMP_FIELDS, type Clumps, clumpCount, coarsen, totalWeight, WEIGHT } from "./clumps.js";
import { binValues, type Lattice } from "./lattice.js";

/** The most clumps kept outside the lattice's cells. */
const MOST_OUTLYING_CLUMPS = 2 ** 17;
/** A value this many steps from the origin counts as infinite, so that squared distances stay finite. */
const INFINITELY_FAR = 1e140;

export interface Gathered {
  clumps: Clumps;
  /** The width of the widest cells, in steps: 1, unless the outlying clumps had to be merged further. */
  resolution: number;
  /** The values that were not missing. Infinite ones count, though no clump holds them. */
  count: number;
}

/** With no cells in the lattice, each value stays a clump of its own. */
export function gather(where: string, values: Values, lattice: Lattice): Gathered {
  let outlying: Clumps = new Float64Array(0);
  let resolution = 1;
  let infinite = 0;
  const bulk = binValues(where, values, lattice, (sorted) => {
    const near = clumpsOfValues(sorted);
    infinite += sorted.length - clumpCount(near);
    outlying = interleave(outlying, near);
    if (lattice.cells > 0) outlying = coarsen(outlying, resolution);
    while (clumpCount(outlying) > MOST_OUTLYING_CLUMPS) {
      resolution *= 2;
      outlying = coarsen(outlying, resolution);
    }
  });
  const clumps = interleave(bulk, outlying);
  return { clumps, resolution, count: totalWeight(clumps) + infinite };
}

function clumpsOfValues(sorted: Float64Array): Clumps {
  const clumps = new Float64Array(sorted.length * CLUMP_FIELDS);
  let end = 0;
  for (let i = 0; i < sorted.length; i++) {
    if (Math.abs(sorted[i]) > INFINITELY_FAR) continue;
    clumps[end] = sorted[i];
    clumps[end + WEIGHT] = 1;
    end += CLUMP_FIELDS;
  }
  return clumps.subarray(0, end);
}

function interleave(a: Clumps, b: Clumps): Clumps {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const both = new Float64Array(a.length + b.length);
  for (let i = 0, j = 0, end = 0; end < both.length; ) {
    const fromA = j === b.length || (i < a.length && a[i] <= b[j]);
    for (let field = 0; field < CLUMP_FIELDS; field++) both[end++] = fromA ? a[i++] : b[j++];
  }
  return both;
}
