// The smoother of assembly/scan/pyramid.ts.
import { address, freeMemory, loops } from "../../wasm.js";
import type { Estimate, Readings } from "./readings.js";

/** Writes the smooth and its variance to `out`. A `thorough` one is the mean of three, with their blocks staggered. */
export function smooth({ rows, columns, value, weight, guess }: Readings, out: Estimate, thorough: boolean): void {
  const readings = [address(value), address(weight), address(guess), rows, columns];
  loops().smooth(...readings, thorough ? 3 : 1, address(out.value), address(out.variance), freeMemory());
}
