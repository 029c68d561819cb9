// The one pass over the values: each cell of a lattice gathers the count, mean and variance of those in it.
import { get2, set } from "../math/lanes";
import { setClump } from "./clumps";

// A cell is 32 bytes: Σt and Σt² as doubles, then the count as an integer. t in [0, 1) is a value's place in the cell.
const CELL_SHIFT: usize = 5;
const COUNT_OFFSET: usize = 16;
const BITS_OF_2_TO_52: i64 = 0x4330000000000000;

function addToCell(lattice: usize, index: i32, moments: v128): void {
  const cell = lattice + ((index as usize) << CELL_SHIFT);
  v128.store(cell, f64x2.add(v128.load(cell), moments));
  store<u64>(cell, load<u64>(cell, COUNT_OFFSET) + 1, COUNT_OFFSET);
}

/**
 * Bins u = (x − origin)·perStep into the `cells` unit cells that start at u = `first`. A u outside them is appended to
 * `spill`, which holds `spilled` already, and a NaN is dropped. Returns the spill's new length.
 */
export function binOnLattice(
  values: usize,
  length: i32,
  origin: f64,
  perStep: f64,
  first: f64,
  cells: i32,
  lattice: usize,
  spill: usize,
  spilled: i32,
): i32 {
  set(values, length, NaN);
  const origins = f64x2.splat(origin);
  const perSteps = f64x2.splat(perStep);
  // Adding 2^52 leaves an index in the low bits. Any other u, NaN included, leaves bits that are no index.
  const toIndex = f64x2.splat(reinterpret<f64>(BITS_OF_2_TO_52) - first);
  for (let i = 0; i < length; i += 2) {
    const u = f64x2.mul(f64x2.sub(get2(values, i), origins), perSteps);
    const whole = f64x2.floor(u);
    const t = f64x2.sub(u, whole);
    const t2 = f64x2.mul(t, t);
    const index = f64x2.add(whole, toIndex);
    const a = (i64x2.extract_lane(index, 0) - BITS_OF_2_TO_52) as u64;
    const b = (i64x2.extract_lane(index, 1) - BITS_OF_2_TO_52) as u64;
    if (a < (cells as u64)) inline.always(addToCell(lattice, a as i32, i64x2.shuffle(t, t2, 0, 2)));
    else if (!Number.isNaN(f64x2.extract_lane(u, 0))) set(spill, spilled++, f64x2.extract_lane(u, 0));
    if (b < (cells as u64)) inline.always(addToCell(lattice, b as i32, i64x2.shuffle(t, t2, 1, 3)));
    else if (!Number.isNaN(f64x2.extract_lane(u, 1))) set(spill, spilled++, f64x2.extract_lane(u, 1));
  }
  return spilled;
}

/** One clump for each occupied cell. Returns their number. */
export function clumpsOfLattice(lattice: usize, first: f64, cells: i32, clumps: usize): i32 {
  let length = 0;
  for (let index = 0; index < cells; index++) {
    const cell = lattice + ((index as usize) << CELL_SHIFT);
    const count = load<u64>(cell, COUNT_OFFSET) as f64;
    if (count === 0) continue;
    const mean = load<f64>(cell) / count;
    setClump(clumps, length++, first + index + mean, count, abs(load<f64>(cell, 8) / count - mean * mean));
  }
  return length;
}
