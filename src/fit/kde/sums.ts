// Kernel sums. A kernel is a clump whose variance includes the bandwidth's square.
import { borrow, copyIn, exported, withScratch } from "../../wasm/instance.js";
import { CLUMP_FIELDS, type Clumps, clumpCount, VARIANCE } from "./clumps.js";

/** In the order of `Shape` in assembly/kde/shapes.ts. */
export const KERNELS = ["gaussian", "epanechnikov", "biweight"] as const;
export type Kernel = (typeof KERNELS)[number];

/** A weighted sum of kernels of one shape. */
export interface KernelSum {
  kernel: Kernel;
  clumps: Clumps;
}

interface Exports {
  sumKernels(
    shape: number,
    clumps: number,
    length: number,
    reach: number,
    at: number,
    count: number,
    out: number,
  ): void;
  sumGaussiansOnGrid(clumps: number, length: number, from: number, spacing: number, count: number, out: number): void;
  kernelMass(shape: number, clumps: number, length: number, at: number, count: number, flow: number, out: number): void;
  widen(clumps: number, length: number, h: number): void;
  widenByPilot(
    shape: number,
    clumps: number,
    length: number,
    h: number,
    fixed: number,
    at: number,
    pilot: number,
  ): void;
}

/** Standard deviations out, a Gaussian is less than the least double. */
const FULL_REACH = 38;

const room = (length: number): number => borrow(Float64Array, length).byteOffset;

/** Puts a kernel on each clump: all of one `bandwidth` or, if `variable`, scaled by Abramson's square-root law. */
export function placeKernels(clumps: Clumps, kernel: Kernel, bandwidth: number, variable: boolean): KernelSum {
  return withScratch(() => {
    const { widen, widenByPilot } = exported<Exports>();
    const length = clumpCount(clumps);
    const placed = borrow(Float64Array, clumps.length);
    placed.set(clumps);
    const fixed = variable ? copyIn(clumps) : placed.byteOffset;
    widen(fixed, length, bandwidth);
    if (variable) {
      widenByPilot(KERNELS.indexOf(kernel), placed.byteOffset, length, bandwidth, fixed, room(length), room(length));
    }
    return { kernel, clumps: placed.slice() };
  });
}

/** A distance past which none of the kernels adds anything. */
export function reachOf({ clumps }: KernelSum): number {
  let widest = 0;
  for (let i = VARIANCE; i < clumps.length; i += CLUMP_FIELDS) if (clumps[i] > widest) widest = clumps[i];
  return FULL_REACH * Math.sqrt(widest);
}

/** The sum's height at ascending `points`, with no tail cut off. */
export function heightsAt({ kernel, clumps }: KernelSum, points: ArrayLike<number>): Float64Array {
  return withScratch(() => {
    const heights = borrow(Float64Array, points.length);
    exported<Exports>().sumKernels(
      KERNELS.indexOf(kernel),
      copyIn(clumps),
      clumpCount(clumps),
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
    const { kernel, clumps } = sum;
    const grid = borrow(Float64Array, count);
    if (kernel === "gaussian") {
      exported<Exports>().sumGaussiansOnGrid(copyIn(clumps), clumpCount(clumps), from, spacing, count, grid.byteOffset);
      return grid.slice();
    }
    for (let j = 0; j < count; j++) grid[j] = from + j * spacing;
    return heightsAt(sum, grid);
  });
}

/** The sum's weight between each pair of ascending `edges`, which may be infinite. */
export function massBetween({ kernel, clumps }: KernelSum, edges: Float64Array): Float64Array {
  return withScratch(() => {
    const mass = borrow(Float64Array, edges.length);
    exported<Exports>().kernelMass(
      KERNELS.indexOf(kernel),
      copyIn(clumps),
      clumpCount(clumps),
      copyIn(edges),
      edges.length,
      room(edges.length),
      mass.byteOffset,
    );
    return mass.slice(0, -1);
  });
}
