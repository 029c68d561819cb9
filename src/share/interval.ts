// How sure p̂ is. The interval is one-sided twice, since its two ends are wrong for different reasons.
import type { Estimate } from "../density/estimate.js";
import type { Pieces } from "../density/pieces.js";
import { clamp } from "../numeric.js";
import { zOfLogUpperTail } from "../wasm/normal.js";

/** Each end of the interval is so many standard errors from a centre. */
export type Spread = readonly [lowCentre: number, lowError: number, highCentre: number, highError: number];

/** `n` is the count's worth as evidence. */
export function spreadOf(pieces: Pieces, share: number, n: number, { noiseWeight }: Estimate): Spread {
  // Above: the share seen directly, among the values that look most like noise.
  let [seen, squares, expected, total] = [0, 0, 0, 0];
  for (let j = 0; j < pieces.mass.length; j++) {
    const lfdr = pieces.noiseMass[j] && Math.min(1, (Math.max(share, 1 / n) * pieces.noiseMass[j]) / pieces.mass[j]);
    const weight = lfdr * lfdr * (lfdr * lfdr);
    seen += weight * pieces.mass[j];
    squares += weight * weight * pieces.mass[j];
    expected += weight * pieces.noiseMass[j];
    total += pieces.count[j];
  }
  const least = Math.sqrt((share * (1 - share) + 2 / n) / n);
  const error = Math.max(least, Math.sqrt(Math.max(0, squares - seen * seen) / n) / expected || 0);
  const lowError = noiseWeight ? Math.max(least, noiseWeight.sd) : error;
  return [share, lowError, Math.max(share, seen / expected || 0), error];
}

export function intervalOf([lowCentre, lowError, highCentre, highError]: Spread, level: number): [number, number] {
  const z = zOfLogUpperTail(Math.log((1 - level) / 2));
  return [clamp(lowCentre - z * lowError, 0, 1), clamp(highCentre + z * highError, 0, 1)];
}
