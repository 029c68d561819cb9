// Stage 2: the noise share p̂ is where S(p) = ∫ (p·f0 − f̂)⁺ has its greatest curvature.

import { clamp } from "../../numeric.js";
import type { Pieces } from "../pieces/pieces.js";
import { limitedEnds } from "../pieces/ratio.js";
import { type ShareCurve, withShareTracer } from "./tracer.js";

const POINTS = 501;
const STEP = 1 / (POINTS - 1);
const FINEST_STEP = 1e-8;
const ZOOM = 10;

/**
 * How far the finite differences reach, in steps. A kernel estimate's own noise puts small kinks in S, which
 * differences about 0.5·n^−0.3 wide pass over. The mixture is smooth.
 */
export const lagFor = (smooth: boolean, n: number): number =>
  smooth ? 1 : clamp(Math.round((0.5 * n ** -0.3) / STEP), 1, 0.25 / STEP);

/** f̂/f0 runs through a range within a rounded value's interval too. Taken as level, each would put a kink in S. */
function ratioRanges({ logRatio, atom, z }: Pieces): Float64Array {
  if (!atom.includes(1)) return logRatio;
  const middles = z.subarray(1).map((_, j) => (logRatio[2 * j] + logRatio[2 * j + 1]) / 2);
  return limitedEnds(middles, z, new Uint8Array(atom.length));
}

export function curvatureShare(pieces: Pieces, lag: number): number {
  return withShareTracer(pieces, ratioRanges(pieces), ({ sharpest }) => {
    let share = sharpest({ from: 0, step: STEP, points: POINTS, lag });
    // Zoom in on the bend, or a signal share below the step would round to nothing.
    for (let step = STEP / ZOOM; lag === 1 && step > FINEST_STEP; step /= ZOOM) {
      const from = clamp(share - ZOOM * step, 0, 1 - 2 * ZOOM * step);
      share = sharpest({ from, step, points: 2 * ZOOM + 1, lag });
    }
    return clamp(share, 0, 1);
  });
}

/** S and its differences between two shares. */
export function shareCurve(pieces: Pieces, lag: number, from: number, to: number): ShareCurve {
  const step = (to - from) * STEP;
  const grid = {
    from,
    step,
    points: POINTS,
    lag: lag === 1 ? 1 : Math.min(Math.round((lag * STEP) / step), 100 * POINTS),
  };
  return withShareTracer(pieces, ratioRanges(pieces), ({ trace }) => trace(grid));
}
