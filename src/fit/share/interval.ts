// How sure p̂ is. The interval is one-sided twice, since its two ends are wrong for different reasons.

import { clamp } from "../../numeric.js";
import { zOfLogUpperTail } from "../../wasm/normal.js";
import type { Estimate } from "../estimate.js";
import type { Pieces } from "../pieces/pieces.js";

/** Each end of the interval is so many standard errors from a centre. */
export type Spread = readonly [lowCentre: number, lowError: number, highCentre: number, highError: number];

/** A bump amid the noise goes unseen up to a share of about twice this over √n. */
const UNSEEN = 0.95;

/** Components of slightly the wrong shape leave about this much of the signal among the noise. */
const MISFIT = 0.006;
/** A kernel estimate's ripples move the bend of S by about this times n^−0.3. */
const KDE_ERROR = 0.25;

export const exactly = (share: number): Spread => [share, 0, share, 0];

/** `n` is the count's worth as evidence. `levelVariance` is that of the noise's log count, if its level was fitted. */
export function spreadOf(
  { mass, noiseMass }: Pieces,
  share: number,
  n: number,
  estimate: Estimate,
  levelVariance = 0,
): Spread {
  const noiseCount = estimate.estimator === "mixture" ? estimate.noiseCount : undefined;
  // Where the level was fitted, noise and the signal beside it can trade places.
  const levelError = share * Math.sqrt(Math.max(0, levelVariance - 1 / (share * n)) || 0);
  // Above: the share seen directly, among the values that look most like noise, with the weights lfdr⁴.
  let [seen, squares, expected] = [0, 0, 0];
  for (let j = 0; j < mass.length; j++) {
    const lfdr = noiseMass[j] && Math.min(1, (Math.max(share, 1 / n) * noiseMass[j]) / mass[j]);
    const weight = lfdr > 1e-9 ? lfdr * lfdr * (lfdr * lfdr) : 0;
    seen += weight * mass[j];
    squares += weight * weight * mass[j];
    expected += weight * noiseMass[j];
  }
  const binomial = Math.sqrt((share * (1 - share) + 2 / n) / n);
  const direct = Math.max(binomial, Math.sqrt(Math.max(0, squares - seen * seen) / n) / expected || 0);
  const highError = Math.hypot(direct, levelError, noiseCount ? 0 : KDE_ERROR * n ** -0.3);
  // Below: the doubt about the mixture's own noise, and the signal that could be hiding in it.
  const lowError = Math.hypot(
    Math.max(binomial, levelError, noiseCount ? noiseCount.sd / Math.max(n, noiseCount.mean) : highError),
    UNSEEN * Math.sqrt(share / n),
    MISFIT * (1 - share),
  );
  return [share, Math.min(lowError, 1), clamp(seen / expected || 0, share, 1), Math.min(highError, 1)];
}

export function intervalOf([lowCentre, lowError, highCentre, highError]: Spread, level: number): [number, number] {
  const z = zOfLogUpperTail(Math.log((1 - level) / 2));
  return [clamp(lowCentre - z * lowError, 0, 1), clamp(highCentre + z * highError, 0, 1)];
}
