// S(p) and its finite differences.
import { borrow, borrowBytes, copyIn, kernels, withScratch } from "./instance.js";

/** The probability of each piece of the axis under f̂ and under f0. */
export interface Masses {
  mass: Float64Array;
  noiseMass: Float64Array;
}

export interface ShareCurve {
  /** p */
  share: Float64Array;
  /** S(p) = ∫ (p·f0 − f̂)⁺ */
  excess: Float64Array;
  /** S′ */
  slope: Float64Array;
  /** S″ */
  bend: Float64Array;
  /** |S″|/(1 + S′²)^(3/2) */
  curvature: Float64Array;
}

/** The shares from, from + step, …, with differences that reach `lag` steps to each side. */
export interface ShareGrid {
  from: number;
  step: number;
  points: number;
  lag: number;
}

interface Exports {
  excessCurve(
    mass: number,
    noiseMass: number,
    pieces: number,
    from: number,
    step: number,
    points: number,
    work: number,
    excess: number,
  ): void;
  differences(
    excess: number,
    points: number,
    lag: number,
    h: number,
    slope: number,
    bend: number,
    curvature: number,
  ): number;
}

function trace(masses: Masses, { from, step, points, lag }: ShareGrid): { best: number; columns: Float64Array[] } {
  const wasm = kernels<Exports>();
  const reach = points + 2 * lag;
  const all = borrow(Float64Array, reach + 3 * (points + 1));
  const [excess, slope, bend, curvature] = [0, reach, reach + points + 1, reach + 2 * points + 2];
  const at = (index: number): number => all.byteOffset + 8 * index;
  const [mass, noiseMass, work] = [copyIn(masses.mass), copyIn(masses.noiseMass), borrowBytes(16 * (reach + 1))];
  wasm.excessCurve(mass, noiseMass, masses.mass.length, from - lag * step, step, reach, work, at(excess));
  const best = wasm.differences(at(excess), points, lag, lag * step, at(slope), at(bend), at(curvature));
  return { best, columns: [excess + lag, slope, bend, curvature].map((start) => all.subarray(start, start + points)) };
}

/** The share on the grid at which S has its greatest curvature. */
export function sharpestShare(masses: Masses, grid: ShareGrid): number {
  return grid.from + grid.step * withScratch(() => trace(masses, grid).best);
}

export function traceShares(masses: Masses, grid: ShareGrid): ShareCurve {
  const [excess, slope, bend, curvature] = withScratch(() =>
    trace(masses, grid).columns.map((column) => column.slice()),
  );
  return { share: excess.map((_, i) => grid.from + i * grid.step), excess, slope, bend, curvature };
}
