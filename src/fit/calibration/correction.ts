// A change to the noise model, and the same counts seen against the changed noise.
import type { Axis } from "../../counts/axis.js";
import { ENDLESS_Z } from "../../noise/noise.js";
import { sinh, warp } from "../../noise/warp.js";
import { LOG_ROOT_2PI, logSlopeAt, valueAt, type ZMap, zAlong, zAt } from "../../noise/z-map.js";
import { clamp } from "../../numeric.js";
import { logUpperTail, zOfLogUpperTail } from "../../wasm/normal.js";

/** Where the noise really lies, in the z units of the noise as it was stated. */
export interface Calibration {
  shift: number;
  scale: number;
  /** For two-sided p-values whose statistic was found to be inflated: its variance, the genomic λ. */
  lambda?: number;
}

/**
 * The noise moves in one of two ways, or both. A shift and scale of its z-scores is Efron's empirical null. A new
 * `frame` for its z map is a shift and scale of the values themselves or, beside an edge, of their logarithm: what a
 * wrong sigma or gain does. For normal noise the two are one.
 */
export interface Correction {
  shift: number;
  scale: number;
  frame?: { centre: number; scale: number };
  /** For two-sided p-values: their statistic has the variance `lambda`. Small p-values lie on this `side` of z. */
  inflation?: { lambda: number; side: 1 | -1 };
}

/** Half of a normal law lies within this many standard deviations. */
export const QUARTILE_Z = 0.6745;
/** Keeps a z-score in the stated units finite. */
const LARGEST = 1e300;

export const NO_CORRECTION: Correction = { shift: 0, scale: 1 };

export const correctedMap = (map: ZMap, { frame }: Correction): ZMap => (frame ? { ...map, ...frame } : map);

const correctedZ = (z: number, { shift, scale }: Calibration): number =>
  Math.abs(z) < ENDLESS_Z ? clamp((z - shift) / scale, -ENDLESS_Z, ENDLESS_Z) : z;

/** The size of the normal statistic whose two-sided p-value has this z. */
export const statisticOf = (z: number, side: 1 | -1): number => zOfLogUpperTail(logUpperTail(side * z) - Math.LN2);

/** The z of the p-value that a two-sided test would have given, had its statistic been `factor` times as large. */
function inflated(z: number, factor: number, side: 1 | -1): number {
  return side * zOfLogUpperTail(Math.min(0, logUpperTail(factor * statisticOf(z, side)) + Math.LN2));
}

/** What becomes of a z-score once any frame has been applied. */
function afterFrame(z: number, correction: Correction): number {
  const { inflation } = correction;
  const within = clamp(z, -ENDLESS_Z, ENDLESS_Z);
  if (!inflation || Math.abs(within) === ENDLESS_Z) return correctedZ(within, correction);
  return correctedZ(clamp(inflated(z, inflation.lambda ** -0.5, inflation.side), -ENDLESS_Z, ENDLESS_Z), correction);
}

/** The z-score under the corrected noise, for a run of values. */
export function zInUse(map: ZMap, correction: Correction = NO_CORRECTION): (x: number) => number {
  const zOf = zAlong(correctedMap(map, correction));
  return (x) => afterFrame(zOf(x), correction);
}

/** The corrected z of each edge that it is called with, in ascending order. */
export function correctedEdges({ x, z }: Axis, map: ZMap, correction: Correction): (edge: number) => number {
  const zOf = correction.frame && zInUse(map, correction);
  let last = -ENDLESS_Z;
  return (e) => {
    last = Math.max(last, zOf && Math.abs(z[e]) < ENDLESS_Z ? zOf(x[e]) : afterFrame(z[e], correction));
    return last;
  };
}

export function corrected(axis: Axis, map: ZMap, correction: Correction): Axis {
  const zAtEdge = correctedEdges(axis, map, correction);
  const z = new Float64Array(axis.z.length);
  for (let e = 0; e < z.length; e++) z[e] = zAtEdge(e);
  return { ...axis, z };
}

/** One correction and then another, which was found against the noise that the first gives. */
export const composed = (first: Correction, then: Correction): Correction => ({
  ...first,
  ...then,
  shift: first.shift + first.scale * then.shift,
  scale: first.scale * then.scale,
});

/** The frame that puts z = ±1 where `correction` does, with no shift or scale of z. */
export function asFrame(map: ZMap, correction: Correction): Correction {
  const moved = correctedMap(map, correction);
  const at = (z: number): number => sinh(warp(moved, valueAt(moved, z)));
  const { shift, scale } = correction;
  const stretch = (at(shift + scale) - at(shift - scale)) / (at(1) - at(-1));
  const centre = moved.centre + moved.scale * (at(shift + scale) - stretch * at(1));
  return { ...NO_CORRECTION, frame: { centre, scale: moved.scale * stretch } };
}

/** The log density of the corrected noise. */
export function logDensityInUse(map: ZMap, correction: Correction, x: number): number {
  const framed = correctedMap(map, correction);
  const { shift, scale, inflation } = correction;
  const z = (zAt(framed, x) - shift) / scale;
  if (Math.abs(z) > ENDLESS_Z) return -Infinity;
  const log = logSlopeAt(framed, x) - 0.5 * z * z - LOG_ROOT_2PI - Math.log(scale);
  if (!inflation) return log;
  return log + 0.5 * (statisticOf(z, inflation.side) ** 2 * (1 - 1 / inflation.lambda) - Math.log(inflation.lambda));
}

/** A correction of `map`, in the z units of the `stated` one. */
export function calibrationOf(map: ZMap, correction: Correction, stated: ZMap = map): Calibration {
  const { shift, scale, frame, inflation } = correction;
  if (!frame && !inflation && stated === map) return { shift, scale };
  const statedZ = (z: number): number =>
    inflation
      ? inflated(z, Math.sqrt(inflation.lambda), inflation.side)
      : clamp(zAt(stated, valueAt(correctedMap(map, correction), shift + scale * z)), -LARGEST, LARGEST);
  return { shift: statedZ(0), scale: (statedZ(1) - statedZ(-1)) / 2, ...(inflation && { lambda: inflation.lambda }) };
}

export const sizeOf = ({ shift, scale }: Calibration): number => Math.hypot(shift, Math.log(scale));
