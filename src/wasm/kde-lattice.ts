// One pass from a caller's values to atoms, in memory that does not grow with their number.
import { borrow, kernels, withScratch } from "./instance.js";
import { ATOM_FIELDS, type Atoms } from "./kde-atoms.js";
import { CHUNK, forEachChunk, type Values } from "./values.js";

/** The axis u = (x − origin)/step, and `cells` unit cells on it that start at the integer u = `first`. */
export interface Lattice {
  origin: number;
  step: number;
  first: number;
  cells: number;
}

interface Exports {
  binOnLattice(
    values: number,
    length: number,
    origin: number,
    perStep: number,
    first: number,
    cells: number,
    lattice: number,
    spill: number,
    spilled: number,
  ): number;
  atomsOfLattice(lattice: number, first: number, cells: number, atoms: number): number;
}

const CELL_FIELDS = 4;
const SPILL_BATCH = 2 ** 16;

/** An atom for each occupied cell. The u of values outside the cells go to `onSpill`, in sorted batches. */
export function binValues(where: string, values: Values, lattice: Lattice, onSpill: (u: Float64Array) => void): Atoms {
  return withScratch(() => {
    const { binOnLattice, atomsOfLattice } = kernels<Exports>();
    const { origin, step, first, cells } = lattice;
    const table = borrow(Float64Array, cells * CELL_FIELDS).fill(0).byteOffset;
    const spill = borrow(Float64Array, SPILL_BATCH + CHUNK);
    const spillAddress = spill.byteOffset;
    let spilled = 0;
    const flush = (): void => {
      if (spilled > 0) onSpill(spill.subarray(0, spilled).sort());
      spilled = 0;
    };
    forEachChunk(where, values, (address, length) => {
      spilled = binOnLattice(address, length, origin, 1 / step, first, cells, table, spillAddress, spilled);
      if (spilled >= SPILL_BATCH) flush();
    });
    flush();
    const atoms = borrow(Float64Array, cells * ATOM_FIELDS);
    return atoms.slice(0, atomsOfLattice(table, first, cells, atoms.byteOffset) * ATOM_FIELDS);
  });
}
