// What the differences of neighbouring blocks say: of the readings' true errors, and of detail too fine for blocks.
import { QUARTILE_Z } from "../form.js";
import { median, placesIn } from "../statistics.js";
import type { Estimate, Readings } from "./pyramid.js";

const SAMPLE = 512;
/** The relative standard error of a squared median of n sizes, times √n, and twice over. */
const DOUBT = 2 * 2.33;
/** A step between blocks has a third difference of up to twice its size, and errs by up to half of it. */
const UNRESOLVED = 1 / 8;
/** Of a spectrum that falls as 1/f², the first cells lie this many squared rises above their block. */
const END_DOUBT = 3;
/** Noise alone gives a third difference 20 times its variance. Only what is well past that counts. */
const NOISE_ALLOWANCE = 60;

/** The two axes of a grid, each as its length and the distance between its neighbours. */
const axesOf = (rows: number, columns: number): number[][] => [
  [columns, 1],
  [rows, columns],
];

/**
 * How many times the readings' variance is what their weights say; at least 1. It is more where neighbouring cells are
 * correlated, or the noise is wider than its law. Fourth differences show it, as they hardly see a smooth floor.
 */
export function dispersionOf({ rows, columns, value, weight }: Readings): number {
  const estimates = axesOf(rows, columns).flatMap(([length, pitch]) => {
    const sizes: number[] = [];
    for (const i of placesIn(value.length, SAMPLE)) {
      const k = Math.floor(i / pitch) % length;
      if (k < 2 || k + 2 >= length) continue;
      const fourth =
        value[i - 2 * pitch] - 4 * value[i - pitch] + 6 * value[i] - 4 * value[i + pitch] + value[i + 2 * pitch];
      const variance =
        1 / weight[i - 2 * pitch] +
        16 / weight[i - pitch] +
        36 / weight[i] +
        16 / weight[i + pitch] +
        1 / weight[i + 2 * pitch];
      if (variance < Infinity) sizes.push(Math.abs(fourth) / Math.sqrt(variance));
    }
    return sizes.length ? [(median(sizes) / QUARTILE_Z) ** 2 / (1 + DOUBT / Math.sqrt(sizes.length))] : [];
  });
  return estimates.length ? Math.max(1, Math.min(...estimates)) : 1;
}

/** Writes to `out` each block's variance, with that of its cells about their parabola where the surface is abrupt. */
export function varianceWithinBlocks(
  { value, variance }: Estimate,
  rows: number,
  columns: number,
  out: Float32Array,
): void {
  out.set(variance);
  // A series that rises steeply into an end may rise faster still within its last block.
  if (rows === 1 && columns > 1) {
    out[0] += END_DOUBT * (value[0] - value[1]) ** 2;
    out[columns - 1] += END_DOUBT * (value[columns - 1] - value[columns - 2]) ** 2;
  }
  for (const [length, pitch] of axesOf(rows, columns)) {
    if (length < 4) continue;
    for (let start = 0; start < value.length; start += length * pitch) {
      for (let i = start, end = start + (length - 3) * pitch; i < end; i++) {
        const third = value[i + 3 * pitch] - 3 * value[i + 2 * pitch] + 3 * value[i + pitch] - value[i];
        const excess = UNRESOLVED * (third * third - NOISE_ALLOWANCE * variance[i + pitch]);
        if (excess <= 0) continue;
        const first = i < start + pitch ? 0 : 1;
        const last = i >= end - pitch ? 3 : 2;
        for (let k = first; k <= last; k++)
          out[i + k * pitch] = Math.max(out[i + k * pitch], variance[i + k * pitch] + excess);
      }
    }
  }
}
