// The map between the caller's values and the scale y on which the floor is an offset, read from a sample.
import type { Values } from "../../values.js";
import { findValue } from "../../wasm/chunks.js";
import type { Settings } from "../options.js";
import { median, placesIn } from "../statistics.js";

export interface Units {
  /** y is (x − origin)·gain; stretch·log(x·gain); or 2·√(x + COUNT_OFFSET). */
  scale: "linear" | "logarithmic" | "counts";
  origin: number;
  gain: number;
  stretch: number;
  /** The step that the values were rounded to, times `gain`; or 0. */
  step: number;
}

/** As in assembly/scan/load.ts. */
export const COUNT_OFFSET = 0.0625;
const SAMPLE = 1024;
/** Rounding matters only if it ties at least this share of the sample. */
const LEAST_TIED = 0.05;
/** Fewer distinct values than this could be a flat series and its spikes, so their gaps show no step. */
const LEAST_DISTINCT = 5;
/** A lattice holds if this share of the gaps is within this many steps of a multiple. */
const LATTICE = { share: 0.9, tolerance: 0.02 };

/** Finite values from all over, in ascending order. */
function sampleOf(values: Values): Float64Array {
  const sample: number[] = [];
  for (const place of placesIn(values.length, SAMPLE)) {
    const x = Number(values[place] ?? Number.NaN);
    if (Number.isFinite(x)) sample.push(x);
  }
  if (values.length > SAMPLE && sample.length < SAMPLE / 16) {
    findValue("scan", values, (x) => Number.isFinite(x) && sample.push(x) >= SAMPLE);
  }
  return Float64Array.from(sample).sort();
}

/** The step of the lattice that the sorted sample lies on, or 0. */
function stepOf(sample: Float64Array): number {
  const gaps: number[] = [];
  for (let i = 1; i < sample.length; i++) if (sample[i] > sample[i - 1]) gaps.push(sample[i] - sample[i - 1]);
  if (gaps.length + 1 > (1 - LEAST_TIED) * sample.length) return 0;
  const whole = sample.every(Number.isSafeInteger) ? 1 : 0;
  if (gaps.length + 1 < LEAST_DISTINCT) return whole;
  const step = Float64Array.from(gaps).sort()[Math.floor(gaps.length * (1 - LATTICE.share))];
  const multiples = gaps.filter(
    (gap) => gap > step / 2 && Math.abs(gap / step - Math.round(gap / step)) < LATTICE.tolerance,
  );
  return multiples.length >= LATTICE.share * gaps.length ? step : whole;
}

export function unitsOf(values: Values, { form: { kind, stretch }, decibel }: Settings): Units {
  if (kind === "rate") return { scale: "counts", origin: 0, gain: 1, stretch, step: 1 };
  const sample = sampleOf(values);
  const step = stepOf(sample);
  if (kind === "gain" && !decibel) {
    const gain = 1 / (median(sample.filter((x) => x > 0)) || 1);
    return { scale: "logarithmic", origin: 0, gain, stretch, step: step * gain };
  }
  const origin = sample[sample.length >> 1] ?? 0;
  const distances = sample.map((x) => Math.abs(x - origin)).filter((distance) => distance > 0);
  const gain = decibel ? decibel * stretch : 1 / (median(distances) || Math.abs(origin) || 1);
  return { scale: "linear", origin, gain, stretch, step: step * gain };
}

export const countOf = (y: number): number => Math.max(0, Math.max(0, y / 2) ** 2 - COUNT_OFFSET);

/** The caller's value for each y. */
export function valuesOf({ scale, origin, gain, stretch }: Units, y: Float32Array): Float64Array {
  const values = new Float64Array(y.length);
  if (scale === "linear") for (let i = 0; i < y.length; i++) values[i] = origin + y[i] / gain;
  else if (scale === "counts") for (let i = 0; i < y.length; i++) values[i] = countOf(y[i]);
  else for (let i = 0; i < y.length; i++) values[i] = Math.exp(y[i] / stretch) / gain;
  return values;
}
