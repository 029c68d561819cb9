// Efron's empirical null: the normal law, on the z axis, that fits the values' central peak.
import { type Axis, modelledCount } from "../../counts/axis.js";
import { ENDLESS_Z } from "../../noise/noise.js";
import { clamp, countAtMost } from "../../numeric.js";
import { upperTail } from "../../wasm/normal.js";
import { binsAt } from "../mixture/bins.js";
import { withFitter } from "../mixture/fitter.js";
import { BACKGROUND, component, kind } from "../mixture/kinds.js";
import { type Calibration, correctedZ } from "./correction.js";

export interface Peak extends Calibration {
  /** The share of the values that the fitted law accounts for. */
  share: number;
  /** By how many nats it fits the peak better than the uncalibrated noise does. */
  gain: number;
}

/** The peak is the values within this many of its scales. */
const WINDOW = 1.75;
const BINS = 12;
const ROUNDS = 3;
const QUANTILES = 32;
/** A peak any narrower is a line or a stuck value: the cells do not resolve it. */
const NARROWEST = 0.01;

const LEAST_SHARE = 0.52;
/** A normal law's flanks, from one scale out to the window's edge, stand at 0.42 of its top. */
const FLANK = { least: 0.1, most: 0.8 };
/** A tail starts this many scales out. */
const TAIL_FROM = 2;

const FREE = kind("gaussian", 1, { centre: [0, 10, 30], logWidth: [0, 3, 30] });
const FIXED = kind("gaussian", 1, {});

function nearestEdge(z: Float64Array, wanted: number): number {
  const after = clamp(countAtMost(z, wanted), 1, z.length - 1);
  return z[after] - wanted < wanted - z[after - 1] ? after : after - 1;
}

/** The z below which this share of the values lies. */
function quantile({ z, modelledBelow: below }: Axis, share: number): number {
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
  const { z } = axis;
  const inside = Array.from({ length: BINS + 1 }, (_, i) =>
    nearestEdge(z, shift + scale * window * ((2 * i) / BINS - 1)),
  );
  const cuts = [0, ...inside, z.length - 1];
  const { edges, counts } = binsAt(axis, cuts);
  const bins = { counts, edges: Array.from(edges, (edge) => correctedZ(edge, { shift, scale })) };
  const logCount = Math.log(modelledCount(axis));
  return withFitter(bins, BACKGROUND, (fitter) => {
    const free = fitter.refine([component(FREE, logCount)], -Infinity).mixture;
    const stated = fitter.refine([component(FIXED, logCount, -shift / scale, -Math.log(scale))], -Infinity).mixture;
    return {
      shift: shift + scale * free[0].centre,
      scale: scale * Math.exp(free[0].logWidth),
      share: Math.exp(free[0].logCount - logCount),
      gain: fitter.logLikelihood(free) - fitter.logLikelihood(stated),
    };
  });
}

/** Whether the values thin out on both sides of the peak, and are there on both sides. */
function hasFlanks({ z, modelledBelow: below }: Axis, { shift, scale }: Calibration): boolean {
  const level = (from: number, to: number): number => {
    const [a, b] = [from, to].map((u) => nearestEdge(z, shift + scale * u));
    return (below[b] - below[a] + 1) / (z[b] - z[a]);
  };
  const top = level(-0.5, 0.5);
  // A flank that rounding leaves no room for gives an infinite level, and says nothing.
  const isFlank = (flank: number): boolean =>
    flank === Infinity || (flank < FLANK.most * top && flank > FLANK.least * top);
  return top === Infinity || (isFlank(level(-WINDOW, -1)) && isFlank(level(1, WINDOW)));
}

/** The most of the values that can follow the peak's law, going by the counts in each of its tails. */
export function roomInTails(axis: Axis, { shift, scale }: Calibration): number[] {
  const { z, modelledBelow: below } = axis;
  return [-1, 1].map((side) => {
    const edge = nearestEdge(z, shift + side * TAIL_FROM * scale);
    const count = axis.worth * (side < 0 ? below[edge] : below[below.length - 1] - below[edge]);
    const expected = modelledCount(axis) * upperTail((side * (z[edge] - shift)) / scale);
    return (count + 3 * Math.sqrt(count + 1)) / expected;
  });
}

/** The central peak, if the values have one that holds most of them. */
export function findPeak(axis: Axis): Peak | undefined {
  const start = shortestHalf(axis);
  if (!(start.scale > NARROWEST)) return undefined;
  let peak = fitWithin(axis, start, 1);
  for (let round = 0; round < ROUNDS; round++) peak = fitWithin(axis, peak, WINDOW);
  const holdsMost = peak.share > LEAST_SHARE + 1 / Math.sqrt(modelledCount(axis));
  return holdsMost && peak.scale > NARROWEST && peak.scale < 1 / NARROWEST && hasFlanks(axis, peak) ? peak : undefined;
}
