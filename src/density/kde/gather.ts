// From a caller's values to atoms on a lattice's axis. The lattice's cells take the bulk; the rest is sorted and merged.
import { ATOM_FIELDS, type Atoms, atomCount, coarsen, totalWeight, WEIGHT } from "../../wasm/kde-atoms.js";
import { binValues, type Lattice } from "../../wasm/kde-lattice.js";
import type { Values } from "../../wasm/values.js";

/** The most atoms kept outside the lattice's cells. */
const MOST_OUTLYING_ATOMS = 2 ** 17;
/** A value this many steps from the origin counts as infinite, so that squared distances stay finite. */
const INFINITELY_FAR = 1e140;

export interface Gathered {
  atoms: Atoms;
  /** The width of the widest cells, in steps: 1, unless the outlying atoms had to be merged further. */
  resolution: number;
  /** The values that were not missing. Infinite ones count, though no atom holds them. */
  count: number;
}

/** With no cells in the lattice, each value stays an atom of its own. */
export function gather(where: string, values: Values, lattice: Lattice): Gathered {
  let outlying: Atoms = new Float64Array(0);
  let resolution = 1;
  let infinite = 0;
  const bulk = binValues(where, values, lattice, (sorted) => {
    const near = atomsOfValues(sorted);
    infinite += sorted.length - atomCount(near);
    outlying = interleave(outlying, near);
    if (lattice.cells > 0) outlying = coarsen(outlying, resolution);
    while (atomCount(outlying) > MOST_OUTLYING_ATOMS) {
      resolution *= 2;
      outlying = coarsen(outlying, resolution);
    }
  });
  const atoms = interleave(bulk, outlying);
  return { atoms, resolution, count: totalWeight(atoms) + infinite };
}

function atomsOfValues(sorted: Float64Array): Atoms {
  const atoms = new Float64Array(sorted.length * ATOM_FIELDS);
  let end = 0;
  for (let i = 0; i < sorted.length; i++) {
    if (Math.abs(sorted[i]) > INFINITELY_FAR) continue;
    atoms[end] = sorted[i];
    atoms[end + WEIGHT] = 1;
    end += ATOM_FIELDS;
  }
  return atoms.subarray(0, end);
}

function interleave(a: Atoms, b: Atoms): Atoms {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const both = new Float64Array(a.length + b.length);
  for (let i = 0, j = 0, end = 0; end < both.length; ) {
    const fromA = j === b.length || (i < a.length && a[i] <= b[j]);
    for (let field = 0; field < ATOM_FIELDS; field++) both[end++] = fromA ? a[i++] : b[j++];
  }
  return both;
}
