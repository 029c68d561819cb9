// The smoother of assembly/scan/pyramid.ts.
import { address, freeMemory, loops } from "../wasm.js";

/** Noisy readings on a grid, row by row. */
export interface Readings {
  rows: number;
  columns: number;
  /** The readings, and their precisions. A reading of precision 0 equals its guess. */
  value: Float32Array;
  weight: Float32Array;
  /** The last estimate. */
  guess: Float32Array;
}

export interface Estimate {
  value: Float32Array;
  variance: Float32Array;
}

/** Writes the smooth and its variance to `out`. A `thorough` one is the mean of three, with their blocks staggered. */
export function smooth({ rows, columns, value, weight, guess }: Readings, out: Estimate, thorough: boolean): void {
  const readings = [address(value), address(weight), address(guess), rows, columns];
  loops().smooth(...readings, thorough ? 3 : 1, address(out.value), address(out.variance), freeMemory());
}
