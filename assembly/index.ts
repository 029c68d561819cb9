// Every function that TypeScript calls. Arrays are raw addresses in scratch memory that the caller owns.
export { atomsOfCells, coarsen, mergeAlike, sumOfSquares, totalWeight, valueOfRank } from "./kde/atoms";
export { atomsOfLattice, binOnLattice } from "./kde/lattice";
export { kernelMass, sumGaussiansOnGrid, sumKernels, widen, widenByPilot } from "./kde/sums";
export { pairHistogram, ucvObjective } from "./kde/ucv";
export { findCrossings, tabulateCurve } from "./label/curve";
export { labelIntervals, labelScores } from "./label/intervals";
export { massesAbove } from "./label/ranking";
export { logUpperTail, zOfLogUpperTail } from "./math/normal";
export { useAxis } from "./mixture/axis";
export { buildDictionary, proposeKernels } from "./mixture/dictionary";
export { addKernel } from "./mixture/kernel";
export { useCounts } from "./mixture/likelihood";
export { evaluate, refine } from "./mixture/refine";
export { binValues, evaluateCurve } from "./pass";
export { differences, excessCurve } from "./share";
export {
  addCells,
  anyOutside,
  binWeighted,
  clearTable,
  foldTable,
  gatherCells,
  slotCount,
} from "./summary/bin";
export { cumulate, markPeaks } from "./summary/cumulate";
export { cellEdges, positionOf, slotOf, useLayout, valueAt, valueNear } from "./summary/layout";
export { widenFloat32, widenInt16, widenInt32, widenUint16 } from "./widen";

/** The first byte past the module's own constants. */
export function heapBase(): usize {
  return __heap_base;
}
