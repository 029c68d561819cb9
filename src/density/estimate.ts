// What every stage 1 gives.

export interface Estimate {
  /** The expected count between each pair of increasing edges on the z axis. */
  counts(edges: Float64Array, noiseMass: Float64Array): Float64Array;
  /** Stretches of the z axis where the estimate has detail that needs groups of cells no wider than `spacing`. */
  details: readonly { from: number; to: number; spacing: number }[];
  /** A mixture's own weight of noise, with its posterior standard deviation. */
  noiseWeight?: { mean: number; sd: number };
  /** A kernel estimate's bandwidth, and whether UCV found no minimum. */
  bandwidth?: { value: number; fellBack: boolean };
}
