// Lays a lattice over the values from a glance at a few of them. A poor glance costs time, and loses no value.
import { clamp, GOLDEN } from "../../numeric.js";
import type { Values } from "../../values.js";
import { findValue } from "../../wasm/chunks.js";
import { silverman } from "./bandwidth.js";
import type { Lattice } from "./lattice.js";

const GLANCE = 128;
/** With the outlying clumps, the variable estimate of this many still fits in scratch memory. */
const MOST_CELLS = 2 ** 16;
/** The densest eighth of a glance at normal values spans about a quarter of their standard deviation. */
const DENSEST_SHARE = 1 / 8;
const SDS_PER_DENSEST_SPAN = 4;
/** Values closer than this share of their quartiles' distance differ by rounding error, not by structure. */
const FINEST_STRUCTURE = 2 ** -24;
/** Steps stay within this factor of 1, so that their reciprocals are doubles too. */
const EXTREME_STEP = 2 ** 1020;

export interface Glance {
  /** Some distinct finite values, ascending. There is just one only if all are equal, or as a stand-in for none. */
  distinct: Float64Array;
  /** The share of the values looked at that were finite and new. */
  freshShare: number;
}

export function glanceAt(where: string, values: Values): Glance {
  const n = values.length;
  const looks = Math.min(n, GLANCE);
  const seen = new Float64Array(looks);
  let length = 0;
  for (let look = 0; look < looks; look++) {
    const value = values[n <= GLANCE ? look : Math.floor(((look * GOLDEN) % 1) * n)];
    // What is no number is refused, by position, in the full pass.
    const number = typeof value === "bigint" ? Number(value) : (value as number);
    if (Number.isFinite(number)) seen[length++] = number;
  }
  const distinct = withoutRepeats(seen.subarray(0, length).sort());
  if (distinct.length > 1) return { distinct, freshShare: distinct.length / looks };

  const rare = new Set(distinct);
  const [common] = distinct;
  findValue(where, values, (value) => value !== common && Number.isFinite(value) && rare.add(value).size === GLANCE);
  if (rare.size === 0) rare.add(0);
  return { distinct: Float64Array.from(rare).sort(), freshShare: 1 / looks };
}

function withoutRepeats(sorted: Float64Array): Float64Array {
  let length = 0;
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] > sorted[i - 1]) sorted[length++] = sorted[i];
  return sorted.subarray(0, length);
}

/** R's scale for values that are all equal. */
export const scaleOfConstant = ({ distinct }: Glance): number => Math.abs(distinct[0]) || 1;

/**
 * Silverman's bandwidth for the narrowest peak in sight, so that distant clusters are each resolved. It is rounded down
 * to a power of two, so that the values' order seldom changes it.
 */
export function narrowBandwidth(glance: Glance, count: number): number {
  const { distinct, freshShare } = glance;
  const last = distinct.length - 1;
  const apart = Math.ceil(DENSEST_SHARE * last);
  let densest = Infinity;
  for (let i = 0; i + apart <= last; i++) densest = Math.min(densest, distinct[i + apart] - distinct[i]);
  const quartiles = distinct[Math.ceil(0.75 * last)] - distinct[Math.floor(0.25 * last)];
  // Where one value repeats, the spread of all is less than that of the distinct ones by the root of their share.
  const scale = Math.max(SDS_PER_DENSEST_SPAN * densest * Math.sqrt(freshShare), FINEST_STRUCTURE * quartiles);
  return 2 ** Math.floor(Math.log2(silverman(scale || scaleOfConstant(glance), count)));
}

/** Cells of about this `step` over thrice the glance's range or, if that takes too many, about its median. */
export function latticeOver({ distinct }: Glance, wantedStep: number): Lattice {
  const step = clamp(wantedStep, 1 / EXTREME_STEP, EXTREME_STEP);
  const median = distinct[distinct.length >> 1];
  const origin = median - (median % step);
  const below = Math.min((origin - distinct[0]) / step, MOST_CELLS);
  const above = Math.min((distinct[distinct.length - 1] - origin) / step, MOST_CELLS);
  const margin = below + above + 1;
  const shrink = Math.min(MOST_CELLS / (3 * margin), 1);
  const first = -Math.ceil(shrink * (below + margin));
  return { origin, step, first, cells: Math.ceil(shrink * (above + margin)) - first };
}
