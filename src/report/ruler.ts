// The axes on which values are drawn. Ticks are always in the data's units; what differs is how they are spaced.
import { bisectRight, cumsum, range, sort, ticks } from "d3-array";
import type { Model } from "../index.js";
import { outlineOf } from "./outline.js";

export interface Ruler {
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

type Spacing = Omit<Ruler, "ticks" | "spacing">;
type Transform = (x: number) => number;

const ROOM = 1 / 30;
/** The noise's upper quartile, as a z-score. */
const QUARTILE = 0.6745;
/**
 * The even axis shows values up to this many interquartile ranges from the noise's median, 11 sd of normal noise,
 * or up to twice as many if it then shows them all.
 */
const EVEN_REACH = 8;
/** The compressed axis goes this far, so that one wild value cannot squeeze the rest into a line. */
const COMPRESSED_REACH = 1e5;
/** It goes further only if more than this share of the values would be left out on one side. */
const STRAY_SHARE = 0.005;
/** Past this a value is as good as infinite, and room around it would overflow. */
const FARTHEST = 1e250;
/** The log axis stops this far under the noise's median. Smaller p-values are counted at its end. */
const LOG_REACH = 1e-12;

/** The value that has this z-score under the noise, after any calibration. */
export function noiseAt({ noise, calibration }: Pick<Model, "noise" | "calibration">, z: number): number {
  const { shift, scale } = calibration ?? { shift: 0, scale: 1 };
  return noise.fromZ(shift + scale * z);
}

function noiseBulk(model: Model): { low: number; median: number; high: number; spread: number } {
  const at = (z: number): number => noiseAt(model, z);
  return { low: at(-2), median: at(0), high: at(2), spread: at(QUARTILE) - at(-QUARTILE) };
}

/** The least and greatest value among those from `from` to `to`, widened to hold the bulk of the noise. */
function extentWithin(model: Model, from: number, to: number): [number, number] {
  const { values } = outlineOf(model);
  const { low, high } = noiseBulk(model);
  const least = Math.min(low, values.find((x) => x >= from) ?? low);
  const greatest = Math.max(high, values.findLast((x) => x <= to) ?? high);
  return [Math.max(least, from), Math.min(greatest, to)];
}

/** An axis that is even in `forward(x)`. */
function spaced(from: number, to: number, forward: Transform, inverse: Transform): Spacing {
  const [start, length] = [forward(from), forward(to) - forward(from)];
  return {
    from,
    to,
    place: (x: number): number => (forward(x) - start) / length,
    valueAt: (place: number): number => inverse(start + place * length),
  };
}

/** The same with a little room at each end, though none past an edge of the support that the values keep to. */
function roomy(model: Model, [from, to]: [number, number], forward: Transform, inverse: Transform): Spacing {
  const { valueAt } = spaced(from, to, forward, inverse);
  const [floor, ceiling] = model.noise.support;
  const start = Math.max(valueAt(-ROOM), from >= floor ? floor : -Infinity);
  const end = Math.min(valueAt(1 + ROOM), to <= ceiling ? ceiling : Infinity);
  return spaced(start, end, forward, inverse);
}

function evenAxis(model: Model): Ruler {
  const { median, spread } = noiseBulk(model);
  const { values } = outlineOf(model);
  const farthest = Math.max(median - values[0], values[values.length - 1] - median);
  const reach = (farthest < 2 * EVEN_REACH * spread ? 2 : 1) * EVEN_REACH * spread;
  const extent = extentWithin(model, median - reach, median + reach);
  const axis = roomy(model, extent, Number, Number);
  return { ...axis, ticks: (count) => ticks(axis.from, axis.to, count), spacing: "" };
}

/** Evenly spaced, over the noise and the values near it, unless most values lie elsewhere. */
export function nearRuler(model: Model): Ruler {
  const even = evenAxis(model);
  const middle = quantile(model, 0.5);
  return middle >= even.from && middle <= even.to ? even : wideRuler(model);
}

/** An axis on which far values show as well: logarithmic for p-values, else even if that will do, else compressed. */
export function wideRuler(model: Model): Ruler {
  if (model.tail === "lower" && model.noise.support[0] === 0) return logAxis(model);
  const even = evenAxis(model);
  const compressed = compressedAxis(model);
  const [least, greatest] = extentWithin(model, compressed.from, compressed.to);
  return least >= even.from && greatest <= even.to ? even : compressed;
}

function logAxis(model: Model): Ruler {
  const [least] = extentWithin(model, LOG_REACH * noiseBulk(model).median, Infinity);
  const [first, to] = [Math.ceil(Math.log10(least)) - 1, evenAxis(model).to];
  const last = Math.floor(Math.log10(to));
  return {
    ...spaced(powerOfTen(first), to, (x) => Math.log(Math.max(x, 0)), Math.exp),
    ticks: (count) => range(last, first - 1, -Math.ceil((last - first + 1) / count)).map(powerOfTen),
    spacing: "log scale",
  };
}

/** Even across the noise and logarithmic far from it: asinh of the distance from the noise's median. */
function compressedAxis(model: Model): Ruler {
  const { median, spread } = noiseBulk(model);
  const [low, high] = [quantile(model, STRAY_SHARE), quantile(model, 1 - STRAY_SHARE)];
  const reach = COMPRESSED_REACH * spread;
  const from = Math.min(median - reach, low > -FARTHEST ? low : median);
  const to = Math.max(median + reach, high < FARTHEST ? high : median);
  const unit = 2 * spread;
  const forward: Transform = (x) => Math.asinh((x - median) / unit);
  const axis = roomy(model, extentWithin(model, from, to), forward, (t) => median + unit * Math.sinh(t));
  return { ...axis, ticks: (count) => roundTicks(axis, count), spacing: "compressed far out" };
}

function quantile(model: Model, share: number): number {
  const { values, weights } = outlineOf(model);
  return values[bisectRight(cumsum(weights), share * model.count)];
}

/** Round values along the axis: the rounder ones first, and each only if it does not crowd those before it. */
function roundTicks(axis: Spacing, count: number): number[] {
  const stretches = 3 * count;
  const candidates = range(stretches).map((i) =>
    roundest(axis.valueAt(i / stretches), axis.valueAt((i + 1) / stretches)),
  );
  const roughness = (tick: number): number => {
    const [digits] = Math.abs(tick).toExponential().split("e");
    return Number(digits) <= 1 ? Number(digits) : 1 + digits.length;
  };
  const chosen: number[] = [];
  for (const tick of sort(candidates, roughness, (tick) => -Math.abs(tick))) {
    if (chosen.every((other) => Math.abs(axis.place(other) - axis.place(tick)) > 0.8 / count)) chosen.push(tick);
  }
  return chosen;
}

/** The multiple of the greatest power of ten that has one between `from` and `to`. */
export function roundest(from: number, to: number): number {
  for (let power = Math.ceil(Math.log10(Math.max(-from, to))); ; power--) {
    const multiple = from > 0 ? Math.ceil(from / powerOfTen(power)) : Math.min(Math.floor(to / powerOfTen(power)), 0);
    const tick = Number(`${multiple}e${power}`);
    if (!(tick < from || tick > to)) return tick;
  }
}

/** Exact, which `10 ** power` is not. */
export const powerOfTen = (power: number): number => Number(`1e${power}`);
