// A rising piecewise cubic through given points (Fritsch and Butland, 1984).
import { countAtMost } from "../numeric.js";

export interface Spline {
  value(x: number): number;
  slope(x: number): number;
}

/** Where the slopes of two pieces differ by more than this factor, they meet in a corner. */
const CORNER = 6;
/** A cubic rises throughout if neither end's slope is more than this times its mean slope. */
const STEEPEST = 3;

/** Both arrays ascend strictly. `endSlopes` are followed as far as the curve's rise allows. */
export function risingSpline(xs: number[], ys: number[], endSlopes: readonly [number, number]): Spline {
  const widths = xs.slice(1).map((x, i) => x - xs[i]);
  const secants = widths.map((width, i) => (ys[i + 1] - ys[i]) / width);

  /** The slope of piece i where it meets piece j, over its own mean slope. */
  function relativeSlope(i: number, j: number): number {
    if (j < 0 || j === widths.length) return Math.min(STEEPEST, endSlopes[j < 0 ? 0 : 1] / secants[i]);
    const ratio = secants[i] / secants[j];
    if (ratio > CORNER || ratio < 1 / CORNER) return 1;
    const ownWeight = (1 + widths[j] / (widths[i] + widths[j])) / 3;
    return 1 / (ownWeight + (1 - ownWeight) * ratio);
  }
  const starts = widths.map((_, i) => relativeSlope(i, i - 1) - 1);
  const ends = widths.map((_, i) => relativeSlope(i, i + 1) - 1);

  const pieceOf = (x: number): number => Math.max(0, Math.min(countAtMost(xs, x), widths.length) - 1);
  return {
    value(x) {
      const i = pieceOf(x);
      const t = (x - xs[i]) / widths[i];
      return ys[i] + (ys[i + 1] - ys[i]) * t * (1 + (1 - t) * ((1 - t) * starts[i] - t * ends[i]));
    },
    slope(x) {
      const i = pieceOf(x);
      const t = (x - xs[i]) / widths[i];
      return Math.max(0, secants[i] * (1 + (1 - t) * (1 - 3 * t) * starts[i] + t * (3 * t - 2) * ends[i]));
    },
  };
}
