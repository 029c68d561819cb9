// Stage 2: the noise share p̂ is where S(p) = ∫ (p·f0 − f̂)⁺ has its greatest curvature.
import { clamp } from "../numeric.js";
import { type Masses, type ShareCurve, type ShareGrid, sharpestShare, traceShares } from "../wasm/share.js";

const STEP = 0.002;
const FINEST_STEP = 1e-8;
const ZOOM = 10;

/**
 * The reach of the finite differences, in steps. A kernel estimate's own noise puts small kinks in S, which
 * differences about 0.5·n^−0.3 wide pass over. The mixture is smooth.
 */
export const lagFor = (smooth: boolean, n: number): number =>
  smooth ? 1 : clamp(Math.round((0.5 * n ** -0.3) / STEP), 1, 0.25 / STEP);

const wholeRange = (lag: number): ShareGrid => ({ from: 0, step: STEP, points: 1 + 1 / STEP, lag });

export function curvatureShare(masses: Masses, lag: number): number {
  let share = sharpestShare(masses, wholeRange(lag));
  // Zoom in on the bend, or a signal share below the step would round to nothing.
  for (let step = STEP / ZOOM; lag === 1 && step > FINEST_STEP; step /= ZOOM) {
    const from = clamp(share - ZOOM * step, 0, 1 - 2 * ZOOM * step);
    share = sharpestShare(masses, { from, step, points: 2 * ZOOM + 1, lag });
  }
  return clamp(share, 0, 1);
}

export const shareCurve = (masses: Masses, lag: number): ShareCurve => traceShares(masses, wholeRange(lag));
