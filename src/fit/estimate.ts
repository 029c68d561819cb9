// What every stage 1 gives.
import type { WeightedComponent } from "./mixture/fitter.js";

/** f̂ as expected counts on the z axis: the sum of whichever of the first three fields it has. */
export interface Estimate {
  /** A mixture's own count of noise, with its posterior standard deviation. */
  noiseCount?: { mean: number; sd: number };
  components?: readonly WeightedComponent[];
  countsBetween?(edges: Float64Array): Float64Array;
  /** The values that a mixture left to the background, which then counts them as signal. */
  strayCount?: number;
  /** Stretches of the z axis where the estimate has detail that needs groups of cells no wider than `spacing`. */
  details: readonly { from: number; to: number; spacing: number }[];
  /** Set if a mixture ran out of components, with the usual width of those that it has. */
  overflow?: { lineWidth: number };
  /** A kernel estimate's bandwidth, and whether UCV found no minimum. */
  bandwidth?: { value: number; fellBack: boolean };
}
