// A z map through given points, with the slopes of Fritsch and Butland (1984), which keep it rising.
import { asinh, type Warp, warp } from "../../noise/warp.js";
import type { ZMap } from "../../noise/z-map.js";

export interface Point {
  x: number;
  z: number;
}

/** Beside a piece this many times steeper, such as a recurring value's, a piece keeps its own slope. */
const CORNER = 6;

/** The points ascend. One that doubles cannot tell from the one before is left out. */
export function splineThrough(frame: Warp, points: Point[]): ZMap {
  const [s, w]: number[][] = [[], []];
  for (const { x, z } of points) {
    const [nextS, nextW] = [warp(frame, x), asinh(z)];
    if (!Number.isFinite(nextS + nextW) || nextS <= s[s.length - 1] || nextW <= w[w.length - 1]) continue;
    s.push(nextS);
    w.push(nextW);
  }
  const secant = (i: number): number => (w[i + 1] - w[i]) / (s[i + 1] - s[i]);
  const slope = s.map((_, i) => {
    if (i === 0 || i === s.length - 1) return secant(Math.max(0, i - 1));
    const [before, after] = [secant(i - 1), secant(i)];
    if (before > CORNER * after || after > CORNER * before) return Math.min(before, after);
    const weight = (1 + (s[i + 1] - s[i]) / (s[i + 1] - s[i - 1])) / 3;
    return 1 / (weight / before + (1 - weight) / after);
  });
  return { ...frame, s, w, slope };
}
