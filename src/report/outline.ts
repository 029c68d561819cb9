// The fitted values as the summary remembers them: half of each cell's count at its least value, half at its greatest.
import type { Interval, Model, Rule } from "../index.js";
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

export function holdsValues(model: Model, { from, to }: Interval): boolean {
  const { values } = outlineOf(model);
  return values[countAtMost(values, to) - 1] >= from;
}

/** How many of the fitted values a rule calls signal. That is not `exact` if a region's edge cuts a crowded cell. */
export function countCalls(model: Model, rule: Rule): { count: number; exact: boolean } {
  const { values, weights } = outlineOf(model);
  const labels = model.classify(values, rule);
  return {
    count: weights.reduce((sum, weight, i) => sum + weight * labels[i], 0),
    exact: labels.every((label, i) => label === labels[i ^ 1] || weights[i] === 1),
  };
}
