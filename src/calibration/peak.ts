// Efron's empirical null: the normal law, on the z axis, that fits the values' central peak.
import type { Axis, Calibration } from "../axis/axis.js";
import { BACKGROUND, type Kernel, kind, t } from "../density/mixture/kinds.js";
import { ENDLESS_Z } from "../noise/noise.js";
import { clamp, countAtMost } from "../numeric.js";
import { withFitter } from "../wasm/mixture.js";

export interface Peak extends Calibration {
  /** The share of the values that the fitted law accounts for. */
  share: number;
  /** By how many nats it fits the peak better than the uncalibrated noise does. */
  gain: number;
}

/** The peak is the values within this many of its scales. */
const WINDOW = t("pw", 1.75);
const BINS = 12;
const ROUNDS = 3;
const QUANTILES = 32;
/** A peak any narrower is a line or a stuck value: the cells do not resolve it. */
const NARROWEST = 0.01;

const FREE = kind("peak", "gaussian", 1, [0, 10, 30], [0, 3, 30], [0, 0, 1]);
const FIXED = kind("noise", "gaussian", 1, [0, 0, 1], [0, 0, 1], [0, 0, 1]);

/** The z below which this share of the values lies. */
export function quantile({ z, modelledBelow: below }: Axis, share: number): number {
  const rank = share * below[below.length - 1];
  const cell = Math.min(countAtMost(below, rank), below.length - 1) - 1;
  const part = (rank - below[cell]) / (below[cell + 1] - below[cell]) || 0;
  const [from, to] = [z[cell], z[cell + 1]];
  return from === -ENDLESS_Z ? to : to === ENDLESS_Z ? from : from + part * (to - from);
}

/** The middle and half-length of the shortest stretch that holds half of the values. */
function shortestHalf(axis: Axis): Calibration {
  let best = { shift: 0, scale: Infinity };
  for (let i = 0.5; i < QUANTILES / 2; i++) {
    const [from, to] = [quantile(axis, i / QUANTILES), quantile(axis, 0.5 + i / QUANTILES)];
    if (to - from < 2 * best.scale) best = { shift: (from + to) / 2, scale: (to - from) / 2 };
  }
  return best;
}

/** Fits a normal law to the counts within `window` scales; beyond that it only may not exceed them. */
function fitWithin(axis: Axis, { shift, scale }: Calibration, window: number): Peak {
  const { z, modelledBelow: below, worth } = axis;
  const cuts = [0];
  for (let i = 0; i <= BINS; i++) {
    const wanted = shift + scale * window * ((2 * i) / BINS - 1);
    const after = clamp(countAtMost(z, wanted), 1, z.length - 1);
    cuts.push(z[after] - wanted < wanted - z[after - 1] ? after : after - 1);
  }
  cuts.push(z.length - 1);
  const edges = cuts.map((e) => (Math.abs(z[e]) < ENDLESS_Z ? (z[e] - shift) / scale : z[e]));
  const counts = cuts.slice(1).map((e, i) => worth * (below[e] - below[cuts[i]]));
  const n = worth * axis.total;
  return withFitter({ edges, counts, background: BACKGROUND, noiseless: true }, (fitter) => {
    const refine = (kernel: Omit<Kernel, "logCount" | "form">): { kernel: Kernel; fit: number } => {
      const mixture = fitter.refine({ logNoiseCount: 0, kernels: [{ ...kernel, logCount: Math.log(n), form: 0 }] }, -Infinity);
      return { kernel: mixture.kernels[0], fit: fitter.logLikelihood(mixture) };
    };
    const free = refine({ kind: FREE, centre: 0, logWidth: 0 });
    const stated = refine({ kind: FIXED, centre: -shift / scale, logWidth: -Math.log(scale) });
    const { centre, logWidth, logCount } = free.kernel;
    return { shift: shift + scale * centre, scale: scale * Math.exp(logWidth), share: Math.exp(logCount) / n, gain: free.fit - stated.fit };
  });
}

export function findPeak(axis: Axis): Peak | undefined {
  const start = shortestHalf(axis);
  if (!(start.scale > NARROWEST)) return undefined;
  let peak = fitWithin(axis, start, 1);
  for (let round = 0; round < ROUNDS; round++) peak = fitWithin(axis, peak, WINDOW);
  return peak.scale > NARROWEST && peak.scale < 1 / NARROWEST ? peak : undefined;
}
