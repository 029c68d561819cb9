// The fitted values as the summary remembers them: half of each cell's count at its least value, half at its greatest.
import { fsum, sum } from "d3-array";
import type { Interval, Model, Regions, Rule } from "../index.js";
import { countAtMost } from "../numeric.js";

export interface Outline {
  /** Ascending. Entries 2j and 2j + 1 are the ends of one cell. */
  values: Float64Array;
  weights: Float64Array;
}

/** Every chart asks, and `model.summary` is a copy each time. */
const outlines = new WeakMap<Model, Outline>();

export function outlineOf(model: Model): Outline {
  let outline = outlines.get(model);
  if (!outline) {
    const { count, min, max } = model.summary.cells();
    const ends = new Float64Array(2 * count.length);
    outline = {
      values: ends.map((_, i) => (i % 2 ? max : min)[i >> 1]),
      weights: ends.map((_, i) => count[i >> 1] / 2),
    };
    outlines.set(model, outline);
  }
  return outline;
}

/** The `total` that the fit was given, if its values are only the most extreme. Its bins hold the others too. */
export function totalOf(model: Model): number | undefined {
  const binned = Math.round(fsum(model.histogram().count));
  return binned > Math.ceil(model.count) ? binned : undefined;
}

/** How many values the noise share is a share of. */
export const populationOf = (model: Model): number => totalOf(model) ?? model.count;

/**
 * The share of `count` calls that is expected to be false. A few far values are called by their rank although f̂ has
 * no bump for them, and then the calls outnumber those that f̂ expects.
 */
export const falseShareOf = ({ expectedCalls, expectedFalse }: Regions, count: number): number =>
  expectedFalse / Math.max(expectedCalls, count) || 0;

export function holdsValues(model: Model, { from, to }: Interval): boolean {
  const { values } = outlineOf(model);
  return values[countAtMost(values, to) - 1] >= from;
}

export interface Calls {
  count: number;
  /** How many values lie in cells that a region's edge cuts, and so may be on either side of it. */
  doubt: number;
}

/** How many of the fitted values a rule calls signal. A cell's inner values are taken to be evenly spread. */
export function countCalls(model: Model, rule: Rule): Calls {
  const { values, weights } = outlineOf(model);
  const { intervals } = model.regions(rule);
  const labels = model.classify(values, rule);
  const calls = { count: 0, doubt: 0 };
  for (let i = 0; i < values.length; i += 2) {
    if (labels[i] === labels[i + 1]) {
      calls.count += 2 * weights[i] * labels[i];
      continue;
    }
    const [least, greatest, atEnd] = [values[i], values[i + 1], Math.min(weights[i], 1)];
    const inner = 2 * (weights[i] - atEnd);
    const covered = sum(intervals, ({ from, to }) => Math.max(Math.min(to, greatest) - Math.max(from, least), 0));
    calls.count += atEnd + inner * (covered / (greatest - least) || 0);
    calls.doubt += inner;
  }
  return calls;
}
