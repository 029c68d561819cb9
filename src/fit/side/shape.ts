// The noise and the signal that all strata share, in a few dozen bins. The signal is split into parts, whose weights a
// stratum sets: below and above the noise, and on each side weak, middling and strong.
import type { Tail } from "../../noise/law.js";
import { clamp, columns } from "../../numeric.js";
import type { Fit } from "../fitted.js";

export const STRENGTHS = 3;
export const PARTS: number = 2 * STRENGTHS;

/** The odds of signal at which the weak part gives way and the strong one takes over; the value that parts the sides. */
export interface Split {
  knees: readonly [number, number];
  parting: number;
}

/** Runs of the axis, with the mass of noise in each and, for each strength in turn, that of signal. */
export interface Shape {
  x: Float64Array;
  z: Float64Array;
  noise: Float64Array;
  signal: Float64Array;
  split: Split;
}

/** The knees lie at these quantiles of the signal's odds, but within a range where odds still matter. */
const KNEE_QUANTILES = [0.45, 0.7];
const KNEE_RANGE = [1e-6, 1e15] as const;
const LEAST_KNEE_RATIO = 3;
/** The sides part where the odds are least within this z. */
const CENTRAL_Z = 1.5;
export const LEAST_SHARE = 1e-6;
/** Within a bin, z and each part's probability change by less than these. Past `FAR_Z` only the latter counts. */
const WIDEST_BIN = 0.36;
const MOST_CHANGE = 0.2;
const FAR_Z = 5.5;

function splitOf({ x, z }: Pick<Shape, "x" | "z">, odds: Float64Array, signal: Float64Array, tail: Tail): Split {
  const order = Array.from(odds.keys()).sort((a, b) => odds[a] - odds[b]);
  const total = signal.reduce((sum, mass) => sum + mass, 0);
  const [weak, strong] = KNEE_QUANTILES.map((quantile) => {
    let left = quantile * total;
    const piece = order.find((j) => {
      left -= signal[j];
      return left <= 0;
    });
    return clamp(odds[piece ?? 0], ...KNEE_RANGE);
  });
  const knees = [weak, Math.max(strong, LEAST_KNEE_RATIO * weak)] as const;
  if (tail === "upper" || tail === "lower") return { knees, parting: -Infinity };
  return { knees, parting: x[order.find((j) => Math.abs(z[j]) < CENTRAL_Z) ?? 0] };
}

/** Writes the weak, middling and strong part of `mass`. The odds of each rise with the whole's, so a stratum's do too. */
function divide(mass: number, odds: number, [weak, strong]: Split["knees"], parts: Float64Array, at: number): void {
  parts[at] = mass / (1 + odds / weak);
  parts[at + 2] = mass / (1 + strong / odds);
  parts[at + 1] = Math.max(0, mass - parts[at] - parts[at + 2]);
}

/** A fit's pieces as a shape. `extra` is more signal in each piece. */
export function shapeOf({ pieces, noiseShare, tail }: Fit, given?: Split, extra?: Float64Array): Shape {
  const { x, z, mass, noiseMass } = pieces;
  const [noise, whole, odds, signal] = columns(mass.length, mass.length, mass.length, STRENGTHS * mass.length);
  for (let j = 0; j < mass.length; j++) {
    noise[j] = Math.max(noiseShare, LEAST_SHARE) * noiseMass[j];
    whole[j] = Math.max(0, mass[j] - noise[j]) + (extra ? extra[j] : 0);
    odds[j] = noise[j] ? Math.min(whole[j] / noise[j], Number.MAX_VALUE) : Number.MAX_VALUE;
  }
  const split = given ?? splitOf(pieces, odds, whole, tail);
  for (let j = 0; j < mass.length; j++) divide(whole[j], odds[j], split.knees, signal, STRENGTHS * j);
  return { x, z, noise, signal, split };
}

/** The mass of noise and signal together in run j. */
export const massOf = ({ noise, signal }: Shape, j: number): number =>
  noise[j] + signal[STRENGTHS * j] + signal[STRENGTHS * j + 1] + signal[STRENGTHS * j + 2];

/** The same in fewer runs: neighbours join while they say much the same of a value. */
export function binned(shape: Shape): Shape {
  const { x, z, noise, signal, split } = shape;
  const joins = (first: number, j: number): boolean => {
    if (x[j + 1] === x[j]) return true;
    const isFar = z[first] > FAR_Z || z[j + 1] < -FAR_Z;
    if (x[first] < split.parting !== x[j] < split.parting || !(isFar || z[j + 1] - z[first] < WIDEST_BIN)) return false;
    for (let k = 0; k < STRENGTHS; k++) {
      if (
        Math.abs(signal[STRENGTHS * j + k] / massOf(shape, j) - signal[STRENGTHS * first + k] / massOf(shape, first)) >
        MOST_CHANGE
      )
        return false;
    }
    return true;
  };
  const starts = [0];
  for (let j = 1; j < noise.length; j++) if (!joins(starts[starts.length - 1], j)) starts.push(j);
  const { length } = starts;
  const [edges, zs, noises, signals] = columns(length + 1, length + 1, length, STRENGTHS * length);
  starts.push(noise.length);
  for (let bin = 0; bin <= length; bin++) {
    [edges[bin], zs[bin]] = [x[starts[bin]], z[starts[bin]]];
    for (let j = starts[bin]; j < starts[bin + 1]; j++) {
      noises[bin] += noise[j];
      for (let k = 0; k < STRENGTHS; k++) signals[STRENGTHS * bin + k] += signal[STRENGTHS * j + k];
    }
  }
  return { x: edges, z: zs, noise: noises, signal: signals, split };
}

/** The mass of signal in run j, under the weights of the parts that start at `at`. */
export function signalIn({ x, signal, split }: Shape, j: number, weights: Float64Array, at: number): number {
  const first = x[j] < split.parting ? at : at + STRENGTHS;
  return (
    weights[first] * signal[STRENGTHS * j] +
    weights[first + 1] * signal[STRENGTHS * j + 1] +
    weights[first + 2] * signal[STRENGTHS * j + 2]
  );
}

/** The mass of each part, and last that of the noise. */
export function totalsOf({ x, noise, signal, split }: Shape): Float64Array {
  const totals = new Float64Array(PARTS + 1);
  for (let j = 0; j < noise.length; j++) {
    totals[PARTS] += noise[j];
    for (let k = 0; k < STRENGTHS; k++) totals[(x[j] < split.parting ? 0 : STRENGTHS) + k] += signal[STRENGTHS * j + k];
  }
  return totals;
}

/** The share of noise under the weights that start at `at`. */
export function noiseShareUnder(totals: Float64Array, weights: Float64Array, at: number): number {
  let all = totals[PARTS];
  for (let k = 0; k < PARTS; k++) all += weights[at + k] * totals[k];
  return totals[PARTS] / all;
}
