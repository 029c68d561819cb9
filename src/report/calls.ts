// Which of the fitted values a rule calls, as far as the summary remembers them.
import { range, sum } from "d3-array";
import type { Model, Rule } from "../index.js";
import { sidedOutlineOf } from "./outline.js";

export interface Calls {
  count: number;
  /** How many values lie in cells that a cut-off passes through, and so may be on either side of it. */
  doubt: number;
  /** The calls in each cell of the sided outline. */
  inCell: Float64Array;
}

/** A cell that a cut-off passes through is tried at this many even places, which stand for its inner values. */
const PROBES = 32;

export function countCalls(model: Model, rule: Rule): Calls {
  const { values, weights, by } = sidedOutlineOf(model);
  const labels = model.classify(values, { ...rule, by });
  const inCell = new Float64Array(values.length / 2).map((_, j) => 2 * weights[2 * j] * labels[2 * j]);
  const cut = range(0, values.length, 2).filter((i) => labels[i] !== labels[i + 1]);
  const probes = cut.flatMap((i) =>
    range(0.5, PROBES).map((k) => (values[i] * (PROBES - k)) / PROBES + (values[i + 1] * k) / PROBES),
  );
  const probed = model.classify(probes, { ...rule, by: by && cut.flatMap((i) => Array(PROBES).fill(by[i])) });
  let doubt = 0;
  for (const [k, i] of cut.entries()) {
    const atEnd = Math.min(weights[i], 1);
    const inner = 2 * (weights[i] - atEnd);
    inCell[i / 2] = atEnd + (inner * sum(probed.subarray(k * PROBES, (k + 1) * PROBES))) / PROBES;
    doubt += inner;
  }
  return { count: sum(inCell), doubt, inCell };
}
