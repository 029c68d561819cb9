// Kernel sums. A kernel is an atom whose variance includes the bandwidth's square.
import { borrow, copyIn, kernels, withScratch } from "./instance.js";
import { ATOM_FIELDS, type Atoms, atomCount, VARIANCE } from "./kde-atoms.js";

/** In the order of `Shape` in assembly/kde/shapes.ts. */
export const KERNELS = ["gaussian", "epanechnikov", "biweight"] as const;
export type Kernel = (typeof KERNELS)[number];

/** A weighted sum of kernels of one shape. */
export interface KernelSum {
  kernel: Kernel;
  atoms: Atoms;
}

interface Exports {
  sumKernels(shape: number, atoms: number, length: number, reach: number, at: number, count: number, out: number): void;
  sumGaussiansOnGrid(atoms: number, length: number, from: number, spacing: number, count: number, out: number): void;
  kernelMass(shape: number, atoms: number, length: number, at: number, count: number, flow: number, out: number): void;
  widen(atoms: number, length: number, h: number): void;
  widenByPilot(shape: number, atoms: number, length: number, h: number, fixed: number, at: number, pilot: number): void;
}

/** Standard deviations out, a Gaussian is less than the least double. */
const FULL_REACH = 38;

const room = (length: number): number => borrow(Float64Array, length).byteOffset;

/** Puts a kernel on each atom: all of one `bandwidth` or, if `variable`, scaled by Abramson's square-root law. */
export function placeKernels(atoms: Atoms, kernel: Kernel, bandwidth: number, variable: boolean): KernelSum {
  return withScratch(() => {
    const { widen, widenByPilot } = kernels<Exports>();
    const length = atomCount(atoms);
    const placed = borrow(Float64Array, atoms.length);
    placed.set(atoms);
    const fixed = variable ? copyIn(atoms) : placed.byteOffset;
    widen(fixed, length, bandwidth);
    if (variable) {
      widenByPilot(KERNELS.indexOf(kernel), placed.byteOffset, length, bandwidth, fixed, room(length), room(length));
    }
    return { kernel, atoms: placed.slice() };
  });
}

/** A distance past which none of the kernels adds anything. */
export function reachOf({ atoms }: KernelSum): number {
  let widest = 0;
  for (let i = VARIANCE; i < atoms.length; i += ATOM_FIELDS) if (atoms[i] > widest) widest = atoms[i];
  return FULL_REACH * Math.sqrt(widest);
}

/** The sum's height at ascending `points`, with no tail cut off. */
export function heightsAt({ kernel, atoms }: KernelSum, points: ArrayLike<number>): Float64Array {
  return withScratch(() => {
    const heights = borrow(Float64Array, points.length);
    kernels<Exports>().sumKernels(
      KERNELS.indexOf(kernel),
      copyIn(atoms),
      atomCount(atoms),
      FULL_REACH,
      copyIn(points),
      points.length,
      heights.byteOffset,
    );
    return heights.slice();
  });
}

/** The sum's height at `count` points a positive `spacing` apart. Gaussians are cut off at 1.5e-8 of their peak. */
export function heightsOnGrid(sum: KernelSum, from: number, spacing: number, count: number): Float64Array {
  return withScratch(() => {
    const { kernel, atoms } = sum;
    const grid = borrow(Float64Array, count);
    if (kernel === "gaussian") {
      kernels<Exports>().sumGaussiansOnGrid(copyIn(atoms), atomCount(atoms), from, spacing, count, grid.byteOffset);
      return grid.slice();
    }
    for (let j = 0; j < count; j++) grid[j] = from + j * spacing;
    return heightsAt(sum, grid);
  });
}

/** The sum's weight between each pair of ascending `edges`, which may be infinite. */
export function massBetween({ kernel, atoms }: KernelSum, edges: Float64Array): Float64Array {
  return withScratch(() => {
    const mass = borrow(Float64Array, edges.length);
    kernels<Exports>().kernelMass(
      KERNELS.indexOf(kernel),
      copyIn(atoms),
      atomCount(atoms),
      copyIn(edges),
      edges.length,
      room(edges.length),
      mass.byteOffset,
    );
    return mass.slice(0, -1);
  });
}
