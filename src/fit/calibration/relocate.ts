// `calibrate: true` in any units. Cells suit the stated noise, so values far from it are counted again in cells that
// suit them, and the search for the level starts from there.
import { fault } from "../../check.js";
import type { Counts } from "../../counts/counts.js";
import { quantilesOf } from "../../counts/quantile.js";
import { cellOf } from "../../noise/layout.js";
import { type Noise, noiseFromLaw } from "../../noise/noise.js";
import { unbound } from "../../noise/warp.js";
import { valueAt } from "../../noise/z-map.js";
import { logUpperTail } from "../../wasm/normal.js";
import { type Correction, correctedMap, logDensityInUse, NO_CORRECTION, QUARTILE_Z, zInUse } from "./correction.js";

/** Where the half of the values that is surest to be noise may start. */
const STARTS = [0.02, 0.125, 0.25, 0.375, 0.48];
/** Cells suit values whose densest half lies within this z, and is within this factor of the noise's in width. */
const NEAR_Z = 2;
const NEAR_FACTOR = 3;
/** Values are counted again unless that half spans the first number of cells. A summary must span the second. */
const CELLS = { ample: 64, least: 12 };
/** Fewer values show no level. */
const LEAST_COUNT = 8;
/** Each pass narrows the cells some hundreds of times. */
export const MOST_PASSES = 24;

type Half = readonly [from: number, to: number];

/** The shortest stretch that holds half of the values, and is more than a pile. */
function densestHalf(counts: Counts): Half | undefined {
  const ends = quantilesOf(counts, [...STARTS, ...STARTS.map((start) => start + 0.5)]);
  const { support } = counts.noise;
  const length = ([from, to]: Half): number => unbound(support, to) - unbound(support, from);
  return STARTS.map((_, i): Half => [ends[i], ends[i + STARTS.length]])
    .filter((half) => length(half) > 0 && length(half) < Infinity)
    .sort((a, b) => length(a) - length(b))[0];
}

function isNear(noise: Noise, half: Half): boolean {
  const [from, to] = half.map((x) => noise.z(x));
  const width = (to - from) / (2 * QUARTILE_Z);
  return Math.abs(from + to) / 2 < NEAR_Z && width < NEAR_FACTOR && width > 1 / NEAR_FACTOR;
}

/** The correction that puts the noise's quartiles at the ends of `half`. Counts keep their unit, so their z moves. */
function placing(noise: Noise, half: Half): Correction {
  const { map, step } = noise.data;
  if (step) {
    const [from, to] = half.map((x) => noise.z(x));
    return { shift: (from + to) / 2, scale: (to - from) / (2 * QUARTILE_Z) };
  }
  const [from, to] = half.map((x) => unbound(noise.support, x));
  const [low, high] = [-QUARTILE_Z, QUARTILE_Z].map((z) => unbound(noise.support, noise.fromZ(z)));
  const stretch = (to - from) / (high - low);
  return { ...NO_CORRECTION, frame: { centre: from + stretch * (map.centre - low), scale: stretch * map.scale } };
}

function moved(stated: Noise, half: Half): Noise {
  const { label, map, step, sampleSize } = stated.data;
  const correction = placing(stated, half);
  const zOf = zInUse(map, correction);
  return noiseFromLaw({
    label,
    step,
    sampleSize,
    support: map.support,
    centre: valueAt(correctedMap(map, correction), correction.shift),
    scale: (half[1] - half[0]) / (2 * QUARTILE_Z),
    logPdf: (x) => logDensityInUse(map, correction, x),
    logCdf: (x) => logUpperTail(-zOf(x)),
    logSf: (x) => logUpperTail(zOf(x)),
  });
}

/** The half of the values that the counts' cells do not suit, if the noise is of a kind that can move to it. */
function distantHalf(counts: Counts): Half | undefined {
  const { noise } = counts;
  if (noise.data.minusLog10 || (noise.support.every(Number.isFinite) && !noise.data.step)) return undefined;
  const half = counts.count >= LEAST_COUNT ? densestHalf(counts) : undefined;
  return half && !isNear(noise, half) ? half : undefined;
}

const cellsAcross = ({ noise: { data } }: Counts, [from, to]: Half): number =>
  cellOf(data.layout, to) - cellOf(data.layout, from);

/** The stated noise, moved to where the counts show the values to be; nothing if their cells suit them already. */
export function relocated(stated: Noise, counts: Counts): Noise | undefined {
  const half = distantHalf(counts);
  try {
    return half && cellsAcross(counts, half) < CELLS.ample ? moved(stated, half) : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined; // doubles cannot resolve a law there
    throw error;
  }
}

/** Where the search for the level starts, if the values are far from the noise and could not be counted again. */
export function startFor(counts: Counts): Correction | undefined {
  const half = distantHalf(counts);
  const start = half && placing(counts.noise, half);
  const { centre, scale } = start?.frame ?? { centre: start?.shift ?? 0, scale: start?.scale ?? 0 };
  return scale > 0 && Number.isFinite(centre + scale) ? start : undefined;
}

/** Counts in cells that suit the values. `recount` counts them against another noise, if they are still at hand. */
export function resolved<Counted extends Counts>(first: Counted, recount?: (noise: Noise) => Counted): Counted {
  if (!recount) return checkResolved(first);
  let counts = first;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const noise = relocated(first.noise, counts);
    if (!noise) break;
    counts = recount(noise);
  }
  return counts;
}

function checkResolved<Counted extends Counts>(counts: Counted): Counted {
  const half = distantHalf(counts);
  if (!half || cellsAcross(counts, half) >= CELLS.least) return counts;
  throw fault(
    RangeError,
    "invalid-argument",
    `fit: cannot calibrate this summary: its cells suit ${counts.noise.label}, but half of the values lie from about ` +
      `${half.map((x) => Number(x.toPrecision(4))).join(" to ")}. Fit the values themselves, or summarise them against noise nearer that.`,
  );
}
