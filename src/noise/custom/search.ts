// Finds where a density has its mass, with no hint of its place or width.
import { type Density, integrate, type Panel } from "./quadrature.js";

export type Range = readonly [number, number];

/** No law is followed further out than this. */
const FARTHEST = 1e300;
/** How far a density's integral may be from 1. */
export const MASS_TOLERANCE = 0.02;
/** A scan runs while more than `missing` of the mass is unfound, at `perDecade` points for each power of ten. */
const SCANS = [
  { missing: 0, perDecade: 90, powers: [-24, 24] },
  { missing: 1e-5, perDecade: 900, powers: [-18, 18] },
  { missing: 1e-5, perDecade: 18_000, powers: [-12, 13] },
  { missing: MASS_TOLERANCE, perDecade: 450_000, powers: [0, 10] },
];

/** The point where `isPast` turns true, to the last bit. It is false at `before`, and true at `past`. */
export function bisect(isPast: (x: number) => boolean, before: number, past: number): number {
  for (let middle = before / 2 + past / 2; middle !== before && middle !== past; middle = before / 2 + past / 2) {
    if (isPast(middle)) past = middle;
    else before = middle;
  }
  return past;
}

export const searchRange = ([low, high]: Range): Range => [Math.max(low, -FARTHEST), Math.min(high, FARTHEST)];

/** Powers of two on both sides of `origin`: every one of everyday size, and a few beyond. */
function octavesAbout(origin: number): number[] {
  const points = [origin];
  for (let power = -64; power < 997; power += power < 64 ? 1 : 16)
    points.push(origin - 2 ** power, origin + 2 ** power);
  return points;
}

/** The peaks of the density among `count` evenly spaced points. */
function peaksAlong(pdf: Density, start: number, step: number, count: number): number[] {
  const peaks: number[] = [];
  let [before, here] = [pdf(start - step), pdf(start)];
  for (let k = 0; k < count; k++) {
    const after = pdf(start + (k + 1) * step);
    if (here > before && here >= after) peaks.push(start + k * step);
    before = here;
    here = after;
  }
  return peaks;
}

/** The peaks among all numbers of a few significant digits, and along the range if it is finite. */
function scan(pdf: Density, [low, high]: Range, { perDecade, powers }: (typeof SCANS)[number]): number[] {
  const lines = high - low < FARTHEST ? [[low, (high - low) / perDecade]] : [];
  for (let power = powers[0]; power < powers[1]; power++) {
    const [start, step] = [10 ** power, (9 * 10 ** power) / perDecade];
    lines.push([start, step], [-start, -step]);
  }
  return lines.flatMap(([start, step]) => peaksAlong(pdf, start, step, perDecade));
}

export const totalMass = (panels: Panel[]): number => panels.reduce((sum, { mass }) => sum + mass, 0);

/** Panels over all the mass that can be found. Scans grow finer until it comes to 1; `hints` are points inside it. */
export function findMass(pdf: Density, support: Range, hints: number[]): Panel[] {
  const [low, high] = searchRange(support);
  let points = [low, high, ...hints, ...[0, ...support.filter(Number.isFinite)].flatMap(octavesAbout)];
  let panels: Panel[] = [];
  for (const fineness of SCANS) {
    if (1 - totalMass(panels) <= fineness.missing) break;
    points = points.concat(scan(pdf, [low, high], fineness));
    panels = integrate(pdf, Float64Array.from(new Set(points.filter((x) => x >= low && x <= high))).sort());
  }
  const holdsMass = ({ mass }: Panel): boolean => mass !== 0;
  return panels.slice(panels.findIndex(holdsMass), panels.findLastIndex(holdsMass) + 1);
}
