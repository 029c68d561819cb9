// Where there are many lines, some are too faint against the noise to be found one by one, and f̂ counts them as noise.
// They still scatter the counts. Lines that put a values into each of k windows add k·a to the sum and k·a² to the sum
// of squares, and the lines that were found show a.
import type { Axis } from "../../counts/axis.js";
import { countAtMost } from "../../numeric.js";
import type { MixtureEstimate } from "../estimate.js";
import { integrate, type Mixture } from "../mixture/fitter.js";
import { isLine } from "../mixture/kinds.js";

const MANY_LINES = 12;
/** Further out than this z, the noise hides no line. */
const HIDING_Z = 2.5;
/** A window is this many of the lines' usual widths wide, or one cell. */
const WINDOW_WIDTHS = 2;
/** The scatter must exceed chance by this many standard errors. */
const PLAIN_SCATTER = 3;

/** The share of the values that lies in lines which the `likeliest` mixture lacks. */
export function hiddenShare(axis: Axis, estimate: MixtureEstimate, likeliest: Mixture): number {
  const logWidths = likeliest.filter(isLine).map(({ logWidth }) => logWidth);
  if (logWidths.length < MANY_LINES) return 0;
  const window = WINDOW_WIDTHS * Math.exp(logWidths.sort((a, b) => a - b)[logWidths.length >> 1]);
  const { z, modelledBelow: below, worth, nearest } = axis;
  const cuts = [countAtMost(z, -HIDING_Z)];
  for (let e = cuts[0] + 1; z[e] < HIDING_Z; e++) {
    if (z[e] - z[cuts[cuts.length - 1]] >= window && (nearest?.[e] ?? e) === e) cuts.push(e);
  }
  if (cuts.length < 2) return 0;
  const edges = cuts.map((edge) => z[edge]);
  const { noiseMass, counts: signal } = integrate(edges, estimate.components);
  let [scatter, chance, found, foundSquares] = [0, 0, 0, 0];
  for (let j = 0; j < signal.length; j++) {
    const [count, noise] = [worth * (below[cuts[j + 1]] - below[cuts[j]]), estimate.noiseCount.mean * noiseMass[j]];
    found += signal[j];
    foundSquares += signal[j] ** 2;
    if (signal[j] > Math.sqrt(noise)) continue;
    scatter += (count - noise - signal[j]) ** 2 - count;
    chance += 2 * noise * noise;
  }
  return scatter > PLAIN_SCATTER * Math.sqrt(chance) ? (scatter * found) / foundSquares / (worth * axis.total) || 0 : 0;
}
