// The axes on which values are drawn. Ticks are always in the data's units; what differs is how they are spaced.
import { range, ticks } from "d3-array";
import type { Model } from "../index.js";

export interface Axis {
  /** The values at its two ends. */
  from: number;
  to: number;
  /** Where a value lies, from 0 at `from` to 1 at `to`. */
  place(x: number): number;
  valueAt(place: number): number;
  /** About `count` round values. */
  ticks(count: number): number[];
  /** How it is spaced, in words for its label. Empty for an even axis. */
  spacing: string;
}

/** The noise's upper quartile, as a z-score. */
const QUARTILE = 0.6745;
/** The even axis shows values up to this many interquartile ranges from the noise's median: 11 sd of normal noise. */
const EVEN_REACH = 8;
/** The compressed axis goes this far, so that one wild value cannot squeeze the rest into a line. */
const COMPRESSED_REACH = 1e5;
/** It goes further only if more than this share of the values would be left out on one side. */
const STRAY_SHARE = 0.005;
/** The log axis stops this far under the noise's median. Smaller p-values are counted at its end. */
const LOG_REACH = 1e-12;

/** Where the noise lies, after any calibration. */
function noiseBulk({ noise, calibration }: Model): { low: number; median: number; high: number; spread: number } {
  const { shift, scale } = calibration ?? { shift: 0, scale: 1 };
  const at = (z: number): number => noise.fromZ(shift + scale * z);
  return { low: at(-2), median: at(0), high: at(2), spread: at(QUARTILE) - at(-QUARTILE) };
}

/** The least and greatest value among those from `from` to `to`, widened to hold the bulk of the noise. */
function extentWithin(model: Model, from: number, to: number): [number, number] {
  const { min, max } = model.summary.cells();
  const { low, high } = noiseBulk(model);
  const least = Math.min(low, min.find((x) => x >= from) ?? low);
  const greatest = Math.max(high, max.findLast((x) => x <= to) ?? high);
  return [Math.max(least, from), Math.min(greatest, to)];
}

/** An axis that is even in `forward(x)`. */
function spaced(from: number, to: number, forward: (x: number) => number, inverse: (t: number) => number) {
  const [start, length] = [forward(from), forward(to) - forward(from)];
  return {
    from,
    to,
    place: (x: number): number => (forward(x) - start) / length,
    valueAt: (place: number): number => inverse(start + place * length),
  };
}

/** Evenly spaced, over the noise and the values near it. */
export function evenAxis(model: Model): Axis {
  const { median, spread } = noiseBulk(model);
  let [from, to] = extentWithin(model, median - EVEN_REACH * spread, median + EVEN_REACH * spread);
  // A little room at each end, though none past an edge of the support that the values keep to.
  const room = (to - from) / 30;
  const [floor, ceiling] = model.noise.support;
  from = Math.max(from - room, from >= floor ? floor : -Infinity);
  to = Math.min(to + room, to <= ceiling ? ceiling : Infinity);
  return { ...spaced(from, to, Number, Number), ticks: (count) => ticks(from, to, count), spacing: "" };
}

/** An axis on which far values show as well: logarithmic for p-values, else even if that will do, else compressed. */
export function wideAxis(model: Model): Axis {
  if (model.tail === "lower" && model.noise.support[0] === 0) return logAxis(model);
  const even = evenAxis(model);
  const compressed = compressedAxis(model);
  const [least, greatest] = extentWithin(model, compressed.from, compressed.to);
  return least >= even.from && greatest <= even.to ? even : compressed;
}

function logAxis(model: Model): Axis {
  const [least] = extentWithin(model, LOG_REACH * noiseBulk(model).median, Infinity);
  const [first, to] = [Math.floor(Math.log10(least)), evenAxis(model).to];
  const last = Math.floor(Math.log10(to));
  return {
    ...spaced(powerOfTen(first), to, Math.log, Math.exp),
    ticks: (count) => range(last, first - 1, -Math.ceil((last - first + 1) / count)).map(powerOfTen),
    spacing: "log scale",
  };
}

/** Even across the noise and logarithmic far from it: asinh of the distance from the noise's median. */
function compressedAxis(model: Model): Axis {
  const { median, spread } = noiseBulk(model);
  const [stray, farStray] = strayLimits(model);
  const reach = COMPRESSED_REACH * spread;
  const [least, greatest] = extentWithin(model, Math.min(median - reach, stray), Math.max(median + reach, farStray));
  const unit = 2 * spread;
  const forward = (x: number): number => Math.asinh((x - median) / unit);
  const inverse = (t: number): number => median + unit * Math.sinh(t);
  const tight = spaced(least, greatest, forward, inverse);
  const axis = spaced(tight.valueAt(-1 / 30), tight.valueAt(31 / 30), forward, inverse);
  return { ...axis, ticks: (count) => roundTicks(axis, count), spacing: "compressed far out" };
}

/** The finite values outside which only strays lie. */
function strayLimits(model: Model): [number, number] {
  const { count, min, max } = model.summary.cells();
  const finite = range(count.length).filter((j) => Number.isFinite(max[j] - min[j]));
  const firstPastStrays = (order: number[]): number | undefined => {
    let seen = 0;
    return order.find((j) => {
      seen += count[j];
      return seen > STRAY_SHARE * model.count;
    });
  };
  const [low, high] = [firstPastStrays(finite), firstPastStrays(finite.toReversed())];
  return [low === undefined ? Infinity : min[low], high === undefined ? -Infinity : max[high]];
}

/** The roundest value in each of `count` stretches of the axis, unless it crowds a rounder one. */
function roundTicks(axis: Pick<Axis, "place" | "valueAt">, count: number): number[] {
  const chosen: number[] = [];
  for (let i = 0; i < count; i++) {
    const tick = roundest(axis.valueAt(i / count), axis.valueAt((i + 1) / count));
    if (chosen.every((other) => Math.abs(axis.place(other) - axis.place(tick)) > 0.7 / count)) chosen.push(tick);
  }
  return chosen;
}

/** The multiple of the greatest power of ten that has one between `from` and `to`. */
function roundest(from: number, to: number): number {
  for (let power = Math.ceil(Math.log10(Math.max(-from, to))); ; power--) {
    const multiple = from > 0 ? Math.ceil(from / powerOfTen(power)) : Math.min(Math.floor(to / powerOfTen(power)), 0);
    const tick = Number(`${multiple}e${power}`);
    if (!(tick < from || tick > to)) return tick;
  }
}

/** Exact, which `10 ** power` is not. */
export const powerOfTen = (power: number): number => Number(`1e${power}`);
