// The noise's own z-score, z = Φ⁻¹(F0(x)), as plain data: a monotone cubic spline of w = asinh z against the warped
// coordinate s. It is exact for normal noise, and both tails of the usual laws are nearly straight in it.
import { fault } from "../check.js";
import { clamp, countAtMost } from "../numeric.js";
import { zOfLogUpperTail } from "../wasm/normal.js";
import type { Law } from "./law.js";
import { asinh, logWarpSlope, sinh, unwarp, type Warp, warp, warpOf } from "./warp.js";

export interface ZMap extends Warp {
  /** The knots, with w and dw/ds at each. The spline goes on straight past the outer ones. */
  s: readonly number[];
  w: readonly number[];
  slope: readonly number[];
}

interface Knot {
  s: number;
  w: number;
  slope: number;
}

/** A tail beyond this z is below the least double. */
export const LAST_Z = 38.6;
export const LOG_ROOT_2PI = 0.9189385332046728;
export const MOST_KNOTS = 20_000;
/** A span is halved until the spline misses its middle by less than this. The middle is then kept as well. */
const TOLERANCE = 1e-6;
/** Halving stops at a jump in the density once a span rises less than this. */
const JUMP_RISE = 8 * TOLERANCE;
const MOST_HALVINGS = 24;
/** This near 0, in scales, formulas meet subnormal numbers, and closer knots would only follow their rounding. */
const SUBNORMAL = 1e-305;
/** A law is refused if rounding alone would move its z by more than this. */
const WIDEST_BLUR = 0.01;

function hermite(w0: number, w1: number, rise0: number, rise1: number, t: number): number {
  const rise = w1 - w0;
  return w0 + t * (rise0 + t * (3 * rise - 2 * rise0 - rise1 + t * (rise0 + rise1 - 2 * rise)));
}

function hermiteRise(w0: number, w1: number, rise0: number, rise1: number, t: number): number {
  const rise = w1 - w0;
  return rise0 + t * (2 * (3 * rise - 2 * rise0 - rise1) + 3 * t * (rise0 + rise1 - 2 * rise));
}

/** The knot at x; none where x is outside the support or the law underflows. */
function knotAt(law: Law, frame: Warp, x: number): Knot | undefined {
  if (!(x > law.support[0] && x < law.support[1] && Math.abs(x) < 1e300)) return undefined;
  const lower = x < law.centre;
  let z = lower ? -zOfLogUpperTail(law.logCdf(x)) : zOfLogUpperTail(law.logSf(x));
  if (lower ? z > 1 : z < -1) z = lower ? zOfLogUpperTail(law.logSf(x)) : -zOfLogUpperTail(law.logCdf(x));
  const s = warp(frame, x);
  const slope = Math.exp(law.logPdf(x) + 0.5 * z * z + LOG_ROOT_2PI - logWarpSlope(frame, x, s)) / Math.sqrt(1 + z * z);
  return Number.isFinite(z + s + slope) ? { s, w: asinh(z), slope } : undefined;
}

/** Knots from the centre out to `LAST_Z`, or as far as doubles and the law go. */
function march(law: Law, frame: Warp, direction: 1 | -1): Knot[] {
  const knots: Knot[] = [];
  for (let s = 0, step = 0.5, refusals = 0; refusals < 12; ) {
    const knot = knotAt(law, frame, unwarp(frame, s + direction * step));
    // Far past `LAST_Z` the slope is a difference of huge logarithms.
    if (!knot || !(direction * (knot.s - s) > 0) || Math.abs(knot.w) > asinh(2 * LAST_Z)) {
      step /= 2;
      refusals++;
      continue;
    }
    knots.push(knot);
    if (Math.abs(knot.w) > asinh(LAST_Z)) break;
    s = knot.s;
    if (!refusals && Math.abs(s) > 2) step *= 1.5;
  }
  return knots;
}

/** Whether the bulk is so narrow, for its distance from an edge, that the logarithm of that distance cannot resolve it. */
const isBlurred = ({ support, centre, scale }: Warp): boolean =>
  support.some(Number.isFinite) && Math.abs(centre) * Number.EPSILON > WIDEST_BLUR * scale;

export function tabulate(law: Law): ZMap {
  const frame = warpOf(law);
  const fixed = [law.centre, ...(law.breaks ?? [])].flatMap((x) => knotAt(law, frame, x) ?? []);
  const seeds = [...march(law, frame, -1), ...fixed, ...march(law, frame, 1)].sort((a, b) => a.s - b.s);
  const knots = seeds.slice(0, 1);

  function fill(left: Knot, right: Knot, halvings: number): void {
    const span = right.s - left.s;
    const wanted = halvings < MOST_HALVINGS && knots.length + seeds.length < MOST_KNOTS - 2 * MOST_HALVINGS;
    const x = unwarp(frame, left.s + span / 2);
    const middle = wanted && !(x !== 0 && Math.abs(x / law.scale) < SUBNORMAL) ? knotAt(law, frame, x) : undefined;
    if (middle && middle.s > left.s && middle.s < right.s) {
      const ends = [left.w, right.w, span * left.slope, span * right.slope, (middle.s - left.s) / span] as const;
      const miss = Math.abs(hermite(...ends) - middle.w) + Math.abs(hermiteRise(...ends) - span * middle.slope) / 16;
      if (miss > TOLERANCE) {
        fill(left, middle, halvings + 1);
        fill(middle, right, halvings + 1);
        return;
      }
      knots.push(middle);
    }
    if (span > 0) knots.push(right);
  }
  for (let i = 1; i < seeds.length; i++) fill(seeds[i - 1], seeds[i], 0);
  if (knots.length < 2 || isBlurred(frame))
    throw fault(
      RangeError,
      "invalid-argument",
      `${law.label}: the law is too narrow or too wide for doubles to resolve`,
    );

  // Fritsch and Carlson: the spline is monotone if no slope is over three times a neighbouring secant's.
  for (let i = 1; i < knots.length; i++) {
    const [left, right] = [knots[i - 1], knots[i]];
    right.w = Math.max(right.w, left.w);
    // At a jump in the density the span is too short to matter, and its knots' slopes belong to the spans beside it.
    if (Math.max(left.slope, right.slope) * (right.s - left.s) < JUMP_RISE) continue;
    const steepest = (3 * (right.w - left.w)) / (right.s - left.s);
    left.slope = Math.min(left.slope, steepest);
    right.slope = Math.min(right.slope, steepest);
  }
  return { ...frame, s: knots.map(({ s }) => s), w: knots.map(({ w }) => w), slope: knots.map(({ slope }) => slope) };
}

/** The spline at s, or its derivative. Knot i is the last one at or before s. */
function spline(map: ZMap, i: number, s: number, derivative: boolean): number {
  const { w, slope } = map;
  if (i < 0 || i === w.length - 1) {
    const end = Math.max(i, 0);
    return derivative ? slope[end] : w[end] + (slope[end] && slope[end] * (s - map.s[end]));
  }
  const span = map.s[i + 1] - map.s[i];
  const t = (s - map.s[i]) / span;
  if (derivative) return hermiteRise(w[i], w[i + 1], span * slope[i], span * slope[i + 1], t) / span;
  return hermite(w[i], w[i + 1], span * slope[i], span * slope[i + 1], t);
}

/** z(x) for a run of values. It walks from the last value's knot, so ascending values cost no search. */
export function zAlong(map: ZMap): (x: number) => number {
  let i = -1;
  return (x) => {
    if (!(x > map.support[0] && x < map.support[1])) return zAt(map, x);
    const s = warp(map, x);
    while (i >= 0 && map.s[i] > s) i--;
    while (i + 1 < map.s.length && map.s[i + 1] <= s) i++;
    return sinh(spline(map, i, s, false));
  };
}

export function zAt(map: ZMap, x: number): number {
  if (!(x > map.support[0] && x < map.support[1])) return x <= map.support[0] ? -Infinity : x + Infinity;
  const s = warp(map, x);
  return sinh(spline(map, countAtMost(map.s, s) - 1, s, false));
}

/** log dz/dx, strictly inside the support. */
export function logSlopeAt(map: ZMap, x: number): number {
  const s = warp(map, x);
  const i = countAtMost(map.s, s) - 1;
  const slope = Math.max(0, spline(map, i, s, true)) * Math.cosh(spline(map, i, s, false));
  return Math.log(slope) + logWarpSlope(map, x, s);
}

/** The inverse of `zAt`. */
export function valueAt(map: ZMap, z: number): number {
  const w = asinh(z);
  const i = countAtMost(map.w, w) - 1;
  if (i < 0 || i === map.w.length - 1) {
    const end = Math.max(i, 0);
    return clamp(unwarp(map, map.s[end] + (w === map.w[end] ? 0 : (w - map.w[end]) / map.slope[end])), ...map.support);
  }
  let [low, high] = [map.s[i], map.s[i + 1]];
  for (let round = 0; round < 52; round++) {
    const middle = (low + high) / 2;
    if (spline(map, i, middle, false) <= w) low = middle;
    else high = middle;
  }
  return unwarp(map, low);
}
