// One pass from a caller's values to clumps, in memory that does not grow with their number.

import type { Values } from "../../values.js";
import { CHUNK, forEachChunk } from "../../wasm/chunks.js";
import { borrow, exported, withScratch } from "../../wasm/instance.js";
import { CLUMP_FIELDS, type Clumps } from "./clumps.js";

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
  clumpsOfLattice(lattice: number, first: number, cells: number, clumps: number): number;
}

const CELL_FIELDS = 4;
const SPILL_BATCH = 2 ** 16;

/** A clump for each occupied cell. The u of values outside the cells go to `onSpill`, in sorted batches. */
export function binValues(where: string, values: Values, lattice: Lattice, onSpill: (u: Float64Array) => void): Clumps {
  return withScratch(() => {
    const { binOnLattice, clumpsOfLattice } = exported<Exports>();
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
    const clumps = borrow(Float64Array, cells * CLUMP_FIELDS);
    return clumps.slice(0, clumpsOfLattice(table, first, cells, clumps.byteOffset) * CLUMP_FIELDS);
  });
}
