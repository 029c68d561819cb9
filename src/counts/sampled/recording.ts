// Counts a recording in cells that suit it, with no sort. The cells depend on neither its order nor its units.
import { fault, ValueError } from "../../check.js";
import { exponential } from "../../noise/families/exponential.js";
import { normal } from "../../noise/families/normal.js";
import type { Warp } from "../../noise/warp.js";
import type { Values } from "../../values.js";
import { findValue } from "../../wasm/chunks.js";
import type { Cells } from "../cells.js";
import { Summary } from "../summary.js";

export interface Recording {
  summary: Summary;
  /** The axis along which its z map is smooth. */
  frame: Warp;
}

const LEAST_SIZE = 20;
/** Each pass narrows the cells some hundreds of times or more. */
const MOST_PASSES = 12;
/** Cells suit the recording once they were laid out for a bulk at most this many times wider than its own. */
const WIDE_ENOUGH = 1.5;
/** Positive values crowd towards 0 when the least and the lower quartile are under these parts of the upper one. */
const CROWDED = { least: 0.05, quartile: 0.4 };
const LOG_SCALE = 2;
/** A middle that is narrower than this part of nearly all the values is a pile. Cells fitted to it would not reach. */
const PILE_WIDTH = 1e-5;

type Range = readonly [number, number];

/** Whether more than rounding error parts the ends of a range. */
export const hasSpread = ([low, high]: Range): boolean => high - low > Math.max(1e-14 * Math.abs(high), 1e-280);

/** The range of the cells that are left when `outside` values are passed from each end. */
function innerRange({ count, min, max }: Cells, outside: number): Range {
  let [first, last] = [0, count.length - 1];
  for (let passed = count[first]; passed < outside; passed += count[first]) first++;
  for (let passed = count[last]; passed < outside; passed += count[last]) last--;
  return [min[first], max[last]];
}

/** The range of the middle half of the values, or of as much more as it takes to reach past a pile. */
function bulkOf({ occupied, count }: Summary): Range {
  const [least, most] = innerRange(occupied, count / 256);
  for (let outside = count / 4; ; outside /= 4) {
    const bulk = innerRange(occupied, outside);
    if (hasSpread(bulk) && bulk[1] - bulk[0] > PILE_WIDTH * (most - least)) return bulk;
  }
}

function summarise(values: Values, [low, high]: Range): Recording {
  const [centre, scale] = [low / 2 + high / 2, high / 1.35 - low / 1.35];
  const summary = new Summary(normal({ mean: centre, sd: scale })).addAs("sampled", values);
  return { summary, frame: { support: [-Infinity, Infinity], centre, scale } };
}

/** For values that crowd towards 0, such as powers and E-values: cells and axis follow the logarithm. */
function summariseInLogs(values: Values, scale: number): Recording {
  const summary = new Summary(exponential({ scale })).addAs("sampled", values);
  return { summary, frame: { support: [0, Infinity], centre: Math.log(scale), scale: LOG_SCALE } };
}

/** How many values a recording has, and their range. Refuses one that is too short, or not finite. */
export function survey(values: Values): { count: number; range: Range } {
  const { count, occupied } = summarise(values, [-1, 1]).summary;
  if (count < LEAST_SIZE)
    throw fault(RangeError, "too-few-values", `sampled: a recording needs at least ${LEAST_SIZE} values, got ${count}`);
  const [least, greatest] = [occupied.min[0], occupied.max[occupied.max.length - 1]];
  const wild = [least, greatest].find((value) => !(Math.abs(value) < 1e290));
  if (wild !== undefined) {
    throw new ValueError(
      "sampled",
      findValue("sampled", values, (x) => x === wild),
      `${wild} is too large to be noise`,
    );
  }
  return { count, range: [least, greatest] };
}

/** A recording shows no edge for certain, so its support is the whole line, unless it crowds towards 0. */
export function record(values: Values, whole: Range): Recording {
  const [least] = whole;
  for (let pass = 1, range = whole; ; pass++) {
    const recording = summarise(values, range);
    const [low, high] = bulkOf(recording.summary);
    if (pass === MOST_PASSES || range[1] - range[0] <= WIDE_ENOUGH * (high - low)) {
      const crowded = least > 0 && least < CROWDED.least * high && low < CROWDED.quartile * high;
      return crowded ? summariseInLogs(values, high) : recording;
    }
    range = [low, high];
  }
}
