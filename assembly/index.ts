// Every function that TypeScript calls. Arrays are raw addresses in scratch memory that the caller owns.
export { atomsOfCells, coarsen, mergeAlike, sumOfSquares, totalWeight, valueOfRank } from "./kde/atoms";
export { atomsOfLattice, binOnLattice } from "./kde/lattice";
export { kernelMass, sumGaussiansOnGrid, sumKernels, widen, widenByPilot } from "./kde/sums";
export { pairHistogram, ucvObjective } from "./kde/ucv";
export { logUpperTail, zOfLogUpperTail } from "./math/normal";
export { widenFloat32, widenInt16, widenInt32, widenUint16 } from "./widen";

/** The first byte past the module's own constants. */
export function heapBase(): usize {
  return __heap_base;
}
