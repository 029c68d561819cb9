// Counts a recording in cells that suit it, with no sort. The cells depend on neither its order nor its units.
import { ValueError } from "../check.js";
import { normal } from "../noise/families/normal.js";
import { Summary } from "../summary/summary.js";
import type { Cells } from "../wasm/bin.js";
import type { Values } from "../wasm/values.js";

export interface Recording {
  summary: Summary;
  centre: number;
  scale: number;
}

const LEAST_SIZE = 20;
/** Each pass narrows the cells some hundreds of times or more. */
const MOST_PASSES = 12;
/** Cells suit the recording once they were laid out for a bulk at most this many times wider than its own. */
const WIDE_ENOUGH = 1.5;

/** The range of the middle half of the values, or of as much more as it takes to reach past a single value. */
function bulkOf({ count, min, max }: Cells, total: number): [number, number] {
  for (let outside = total / 4; ; outside /= 4) {
    let [first, last] = [0, count.length - 1];
    for (let passed = count[first]; passed < outside; passed += count[first]) first++;
    for (let passed = count[last]; passed < outside; passed += count[last]) last--;
    if (min[first] < max[last]) return [min[first], max[last]];
  }
}

function summarise(values: Values, [low, high]: readonly [number, number]): Recording {
  const [centre, scale] = [low / 2 + high / 2, high / 1.35 - low / 1.35];
  return { summary: new Summary(normal({ mean: centre, sd: scale })).addAs("sampled", values), centre, scale };
}

function rangeOf(values: Values): [number, number] {
  const { count, occupied } = summarise(values, [-1, 1]).summary;
  if (count < LEAST_SIZE)
    throw new RangeError(`sampled: a recording needs at least ${LEAST_SIZE} values, got ${count}`);
  const [least, greatest] = [occupied.min[0], occupied.max[occupied.max.length - 1]];
  if (least === greatest) throw new RangeError(`sampled: every value is ${least}, so the noise has no spread`);
  const wild = [least, greatest].find((value) => !(Math.abs(value) < 1e290));
  if (wild === undefined) return [least, greatest];
  throw new ValueError("sampled", Array.prototype.indexOf.call(values, wild), `${wild} is too large to be noise`);
}

export function record(values: Values): Recording {
  let range = rangeOf(values);
  for (let pass = 1; ; pass++) {
    const recording = summarise(values, range);
    const bulk = bulkOf(recording.summary.occupied, recording.summary.count);
    if (pass === MOST_PASSES || range[1] - range[0] <= WIDE_ENOUGH * (bulk[1] - bulk[0])) return recording;
    range = bulk;
  }
}
