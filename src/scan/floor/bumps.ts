// A bump or a dip no wider than signal can be is not floor. A running median tells it from a slope or a step, and a
// parabola of medians from the crest of a ripple.
import { clamp } from "../../numeric.js";
import { median } from "../statistics.js";
import { briefly, copyOf } from "../wasm.js";
import type { Readings } from "./pyramid.js";

/** In standard errors: a block this far from the mean of its window's ends is looked at, and this far out is a bump. */
const SUSPECT = 3;
const BUMP = 3.5;
/** Wider windows are sampled. */
const MOST_REACH = 7;
/** A bump's reading is replaced by its neighbours', which are already counted. */
const BORROWED_WEIGHT = 0.25;

const window = new Float64Array(2 * MOST_REACH + 1);
const scratch = new Float64Array(window.length);

function middleOf(taps: number): number {
  for (let k = 0; k < taps; k++) scratch[k] = window[k];
  return median(scratch, taps);
}

/** The value at tap `at` of the parabola whose bend, slope and height are medians over the window. */
function parabolaAt(taps: number, at: number): number {
  for (let k = 2; k < taps; k++) scratch[k - 2] = window[k] - 2 * window[k - 1] + window[k - 2];
  const bend = taps > 6 ? median(scratch, taps - 2) : 0;
  for (let k = 1; k < taps; k++) scratch[k - 1] = window[k] - window[k - 1] - bend * (k - at - 0.5);
  const slope = median(scratch, taps - 1);
  for (let k = 0; k < taps; k++) scratch[k] = window[k] - (k - at) * (slope + (bend * (k - at)) / 2);
  return median(scratch, taps);
}

/** Along the middle axis of `outer × length × inner`. */
function flattenAlong({ value, weight }: Readings, outer: number, length: number, inner: number, wanted: number): void {
  const reach = Math.min(wanted, (length - 1) >> 1);
  if (reach < 1) return;
  const gap = Math.ceil(reach / MOST_REACH);
  const taps = 2 * Math.min(Math.ceil(reach / gap), Math.floor((length - 1) / gap / 2)) + 1;
  const before = copyOf(value);
  for (let o = 0, i = 0; o < outer; o++) {
    for (let k = 0; k < length; k++) {
      const inside = k >= reach && k + reach < length;
      for (const end = i + inner; i < end; i++) {
        const chord = inside ? (before[i - reach * inner] + before[i + reach * inner]) / 2 : Infinity;
        if (!((before[i] - chord) ** 2 * weight[i] > SUSPECT ** 2)) continue;
        const first = clamp(k - (taps >> 1) * gap, 0, length - 1 - (taps - 1) * gap);
        for (let tap = 0; tap < taps; tap++) window[tap] = before[i + (first + tap * gap - k) * inner];
        const [middle, tolerance] = [middleOf(taps), BUMP / Math.sqrt(weight[i])];
        if (Math.abs(before[i] - middle) < tolerance) continue;
        // The more the floor slopes or bends, the less either knows of it.
        const curved = parabolaAt(taps, (k - first) / gap);
        if (Math.abs(before[i] - curved) < tolerance + Math.abs(curved - middle) / 2) continue;
        value[i] = Math.abs(curved - middle) > tolerance ? curved : middle;
        weight[i] *= BORROWED_WEIGHT;
      }
    }
  }
}

/** Replaces the readings of bumps that span up to `down` blocks down, or up to `across` blocks across. */
export function flattenBumps(readings: Readings, down: number, across: number): void {
  briefly(() => flattenAlong(readings, readings.rows, readings.columns, 1, across));
  briefly(() => flattenAlong(readings, 1, readings.rows, readings.columns, down));
}
