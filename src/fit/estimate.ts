// What stage 1 gives: f̂ as expected counts on the z axis.
import type { WeightedComponent } from "./mixture/fitter.js";

/** A stretch of the z axis where an estimate needs pieces no wider than `spacing`. */
export interface Detail {
  from: number;
  to: number;
  spacing: number;
}

export interface MixtureEstimate {
  estimator: "mixture";
  /** The count of noise, with its posterior standard deviation. */
  noiseCount: { mean: number; sd: number };
  components: readonly WeightedComponent[];
  /** The values left to the background, which then counts them as signal. */
  strayCount: number;
  details: readonly Detail[];
}

export interface PublishedEstimate {
  estimator: "variable" | "fixed";
  countsBetween(edges: Float64Array): Float64Array;
  /** None if no value lies near the noise. `fellBack` is set if UCV found no minimum. */
  bandwidth?: { value: number; fellBack: boolean };
  details: readonly Detail[];
}

export type Estimate = MixtureEstimate | PublishedEstimate;
