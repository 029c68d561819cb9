export { clumpsOfCells, coarsen, mergeAlike, sumOfSquares, totalWeight, valueOfRank } from "./clumps";
export { binOnLattice, clumpsOfLattice } from "./lattice";
export { kernelMass, sumGaussiansOnGrid, sumKernels, widen, widenByPilot } from "./sums";
export { pairHistogram, ucvObjective } from "./ucv";
