// Signal that grows outwards is no copy of the noise, so less and less of the noise shares each higher value of f̂/f0: S
// bends at p̂, and ever less after it. Where S bends again, much of the noise's range has one higher ratio. That plateau
// is the noise's true height, and what lies under it is a stretch where values are missing.
import type { Masses } from "./tracer.js";

/** S′ may sag this far under its concave hull. It is the share of the noise that a plateau must span. */
const MOST_SAG = 0.045;
/** Pieces with less of the noise than this cannot matter to that. */
const LEAST_MASS = 1e-4;
/**
 * Where this much of the noise lies under a rise, the rise may be the edge of a band of signal. It leads to a plateau
 * only if the ratio then stays level, to within this part of the rise.
 */
const MOST_NOISE = 2 / 3;
const LEVEL = 0.1;

/** The height of the last plateau of f̂/f0 above its least value, if there is one. */
export function lastPlateau({ mass, noiseMass }: Masses): number | undefined {
  const points: { ratio: number; slope: number }[] = [];
  for (let j = 0; j < mass.length; j++) {
    if (noiseMass[j] > LEAST_MASS) points.push({ ratio: mass[j] / noiseMass[j], slope: noiseMass[j] });
  }
  points.sort((a, b) => a.ratio - b.ratio);
  // S′(p) is the noise's mass where f̂/f0 is at most p.
  for (let i = 1; i < points.length; i++) points[i].slope += points[i - 1].slope;
  const sag = (a: number, i: number, b: number): number => {
    const part = (points[i].ratio - points[a].ratio) / (points[b].ratio - points[a].ratio) || 0;
    return points[a].slope + part * (points[b].slope - points[a].slope) - points[i].slope;
  };
  const hull: number[] = [];
  for (let i = 0; i < points.length; i++) {
    while (hull.length > 1 && sag(hull[hull.length - 2], hull[hull.length - 1], i) > 0) hull.pop();
    hull.push(i);
  }
  const isLevelUpTo = (b: number): boolean => {
    const foot = points[b].ratio - LEVEL * (points[b].ratio - points[0].ratio);
    return points[b].slope - (points.findLast(({ ratio }) => ratio < foot)?.slope ?? 0) > MOST_SAG;
  };
  for (let k = hull.length - 1; k > 0; k--) {
    const [a, b] = [hull[k - 1], hull[k]];
    for (let i = a + 1; i < b; i++) {
      if (sag(a, i, b) > MOST_SAG && (points[i].slope < MOST_NOISE || isLevelUpTo(b))) return points[b].ratio;
    }
  }
  return undefined;
}
