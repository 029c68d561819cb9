// The published stage 1 on the noise's z axis: a kernel estimate at the UCV bandwidth, fixed or variable.
import { clamp } from "../../numeric.js";
import { type Bandwidth, type ChosenBandwidth, chooseBandwidth } from "./bandwidth.js";
import { clumpsOfCells, coarsen, mergeAlike } from "./clumps.js";
import { TRAITS } from "./kernels.js";
import { type Kernel, massBetween, placeKernels } from "./sums.js";

export { type Bandwidth, checkBandwidth } from "./bandwidth.js";
export { KERNELS, type Kernel } from "./sums.js";

export interface KernelEstimate extends ChosenBandwidth {
  /** The expected count between each pair of increasing `edges`, which may be infinite. */
  mass(edges: Float64Array): Float64Array;
}

/** The width of most of a summary's cells. */
const RESOLUTION = 1 / 256;
const WIDEST_PIECE = 2 * RESOLUTION;
/** Gaussians this far apart sum without ripple, even where Abramson's law halves their width. */
const CLUMPS_PER_BANDWIDTH = 2;
/** Past this factor either side of 1 a bandwidth changes nothing more, and its square might leave the doubles. */
const EXTREME_BANDWIDTH = 1e30;

/** `z` holds the finite edges of the cells, one more than `counts`. */
export function kernelEstimate(
  cells: { z: Float64Array; counts: Float64Array },
  options: { variable: boolean; bandwidth: Bandwidth; kernel: Kernel },
): KernelEstimate {
  const { variable, kernel } = options;
  const clumps = clumpsOfCells(cells.z, cells.counts, WIDEST_PIECE);
  const chosen = chooseBandwidth({ clumps, resolution: RESOLUTION, defaultScale: 1 }, options.bandwidth, kernel);
  const h = clamp(chosen.bandwidth, 1 / EXTREME_BANDWIDTH, EXTREME_BANDWIDTH);
  const closeness = 1 / (CLUMPS_PER_BANDWIDTH * TRAITS[kernel].fineness);
  const placed = placeKernels(coarsen(clumps, h * closeness), kernel, h, variable);
  // In the tails Abramson's law widens the kernels, so that fewer will do.
  const sum = { kernel, clumps: variable ? mergeAlike(placed.clumps, closeness) : placed.clumps };
  return { ...chosen, mass: (edges) => massBetween(sum, edges) };
}
