// S(p) and its finite differences.
import { borrow, borrowBytes, copyIn, exported, withScratch } from "../../wasm/instance.js";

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

export interface ShareTracer {
  /** The share on the grid at which S has its greatest curvature. */
  sharpest(grid: ShareGrid): number;
  trace(grid: ShareGrid): ShareCurve;
}

interface Exports {
  excessCurve(
    mass: number,
    noiseMass: number,
    logRatio: number,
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

/** Runs `job` with a tracer of S, which must not outlive it. `logRatio` is log(f̂/f0) at both ends of each piece. */
export function withShareTracer<Result>(
  masses: Masses,
  logRatio: Float64Array,
  job: (tracer: ShareTracer) => Result,
): Result {
  return withScratch(() => {
    const wasm = exported<Exports>();
    const inputs = [copyIn(masses.mass), copyIn(masses.noiseMass), copyIn(logRatio), masses.mass.length] as const;
    const run = (
      { from, step, points, lag }: ShareGrid,
      excess: number,
      slope: number,
      bend: number,
      curvature: number,
    ): number => {
      const reach = points + 2 * lag;
      wasm.excessCurve(...inputs, from - lag * step, step, reach, borrowBytes(16 * reach), excess);
      return wasm.differences(excess, points, lag, lag * step, slope, bend, curvature);
    };
    return job({
      sharpest(grid) {
        const column = (): number => borrowBytes(8 * (grid.points + 2 * grid.lag));
        return grid.from + grid.step * run(grid, column(), column(), column(), column());
      },
      trace(grid) {
        const { from, step, points, lag } = grid;
        const [excess, slope, bend, curvature] = [2 * lag, 0, 0, 0].map((more) => borrow(Float64Array, points + more));
        run(grid, excess.byteOffset, slope.byteOffset, bend.byteOffset, curvature.byteOffset);
        const share = slope.map((_, i) => from + i * step);
        return {
          share,
          excess: excess.slice(lag, lag + points),
          slope: slope.slice(),
          bend: bend.slice(),
          curvature: curvature.slice(),
        };
      },
    });
  });
}
