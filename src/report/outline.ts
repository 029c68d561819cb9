// The fitted values as the summary remembers them: half of each cell's count at its least value, half at its greatest.
import { fsum } from "d3-array";
import { RECORD, type Strata } from "../counts/strata/strata.js";
import type { Interval, Model, Regions } from "../index.js";
import { countAtMost } from "../numeric.js";
import { once } from "./once.js";

export interface Outline {
  /** Ascending. Entries 2j and 2j + 1 are the ends of one cell. */
  values: Float64Array;
  weights: Float64Array;
}

export const outlineOf: (model: Model) => Outline = once((model) => {
  const { count, min, max } = model.summary.cells();
  const ends = new Float64Array(2 * count.length);
  return {
    values: ends.map((_, i) => (i % 2 ? max : min)[i >> 1]),
    weights: ends.map((_, i) => count[i >> 1] / 2),
  };
});

/** The same for each side value in turn, so that it ascends only within each. `by` is as `classify` takes it. */
export interface SidedOutline extends Outline {
  by?: (number | string | null)[];
}

/** The outline that the model can label. A side variable that changes nothing is given as missing. */
export const sidedOutlineOf: (model: Model) => SidedOutline = once((model) => {
  if (model.by?.informative) return outlineByStratum(model);
  const outline = outlineOf(model);
  return { ...outline, by: model.by && Array.from(outline.values, () => null) };
});

function outlineByStratum(model: Model): SidedOutline {
  const { list, unplaced } = model.summary.strata as Strata;
  const [values, weights, by]: [number[], number[], SidedOutline["by"]] = [[], [], []];
  for (const { name, from, records } of [{ name: undefined, from: null, records: unplaced }, ...list]) {
    for (let at = 0; at < records.length; at += RECORD) {
      values.push(records[at + 2], records[at + 3]);
      weights.push(records[at + 1] / 2, records[at + 1] / 2);
      by.push(name ?? from, name ?? from);
    }
  }
  return { values: Float64Array.from(values), weights: Float64Array.from(weights), by };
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
