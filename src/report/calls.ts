// How many of the fitted values a rule calls signal, from the summary alone.
import type { Model, Rule } from "../index.js";

export interface Calls {
  count: number;
  /** False when a region's edge cuts a cell, whose inner values are then split evenly. */
  exact: boolean;
}

export function countCalls(model: Model, rule: Rule): Calls {
  const { count, min, max } = model.summary.cells();
  const [least, greatest] = [model.classify(min, rule), model.classify(max, rule)];
  const calls = { count: 0, exact: true };
  for (let j = 0; j < count.length; j++) {
    calls.count += (count[j] * (least[j] + greatest[j])) / 2;
    if (least[j] !== greatest[j] && count[j] !== 2) calls.exact = false;
  }
  return calls;
}
