// A series' floor as steps, each placed to the cell, plus a smooth rest.
import type { Grid } from "../../grid.js";
import type { CellLikelihood } from "../read/shifts.js";
import { findBreaks } from "./breaks.js";
import { smooth } from "./pyramid.js";
import type { Estimate, Readings } from "./readings.js";

export interface Step {
  /** The first cell after it. */
  cell: number;
  size: number;
  /** The variance that doubt about its place adds to the cells from `from` on. */
  from: number;
  doubt: Float64Array;
}

/** The log-likelihood of the cells in a column, if the surface there had this value. */
type Likelihood = (column: number, value: number) => number;

/** A step is sought as far from its block as would cost this much χ². */
const SEARCH = 24;
const MOST_SEARCH = 16;

/** Adds the steps' mean in each block. */
export function addSteps(blocks: Float32Array, block: number, steps: readonly Step[]): void {
  let height = 0;
  for (const [k, { cell, size }] of steps.entries()) {
    const at = Math.floor(cell / block);
    blocks[at] += size * (at + 1 - cell / block);
    height += size;
    const last = k + 1 < steps.length ? Math.floor(steps[k + 1].cell / block) : blocks.length - 1;
    for (let i = at + 1; i <= last; i++) blocks[i] += height;
  }
}

/** The posterior of a step's place, among the cells from `from` up to `to`, where the field before it is `before`. */
function place(from: number, to: number, size: number, before: (cell: number) => number, likelihood: Likelihood): Step {
  const odds = new Float64Array(to - from);
  for (let cell = from + 1; cell < to; cell++) {
    const value = before(cell - 1);
    odds[cell - from] = odds[cell - from - 1] + likelihood(cell - 1, value) - likelihood(cell - 1, value + size);
  }
  const most = odds.reduce((a, b) => Math.max(a, b));
  let total = 0;
  const reached = odds.map((logOdds) => (total += Math.exp(logOdds - most))).map((sum) => sum / total);
  const doubt = reached.map((chance) => 4 * size * size * chance * (1 - chance));
  return { cell: from + reached.findIndex((chance) => chance >= 0.5), size, from, doubt };
}

/**
 * Smooths one row of readings between its steps. `out` gets what is left without them, and may be the guess.
 * `likelihood` takes the whole value, steps and all.
 */
export function smoothBetweenSteps(
  readings: Readings,
  { down, across: { block }, pitch }: Grid,
  ofCell: CellLikelihood,
  out: Estimate,
  thorough: boolean,
): Step[] {
  const likelihood: Likelihood = (column, value) => {
    let sum = 0;
    for (let row = 0; row < down.cells; row++) sum += ofCell(row * pitch + column, value);
    return sum;
  };
  const ends = [-1, ...findBreaks(readings, thorough), readings.columns];
  for (let k = 1; k < ends.length; k++) {
    const part = (array: Float32Array): Float32Array => array.subarray(ends[k - 1] + 1, ends[k]);
    const [value, weight, guess] = [readings.value, readings.weight, readings.guess].map(part);
    smooth(
      { rows: 1, columns: value.length, value, weight, guess },
      { value: part(out.value), variance: part(out.variance) },
      thorough,
    );
  }

  const { value, variance } = out;
  const steps: Step[] = [];
  let height = 0;
  for (let k = 1; k + 1 < ends.length; k++) {
    const cut = ends[k];
    value[cut] = 2 * value[cut - 1] - value[cut - 2];
    variance[cut] = Math.max(variance[cut - 1], variance[cut + 1]);
    const size = 2 * value[cut + 1] - value[cut + 2] - value[cut] - height;
    for (let i = cut + 1; i < ends[k + 1]; i++) value[i] -= height + size;

    const room = Math.min(cut - ends[k - 1] - 1, ends[k + 1] - cut - 1) >> 1;
    const reach = Math.min(room, MOST_SEARCH, Math.ceil(1 + SEARCH / (size * size * readings.weight[cut - 1] + 1e-9)));
    const before = (cell: number): number => {
      const at = (cell + 0.5) / block - 0.5;
      const left = Math.floor(at);
      return height + value[left] + (at - left) * (value[left + 1] - value[left]);
    };
    steps.push(place((cut - reach) * block, (cut + 1 + reach) * block, size, before, likelihood));
    height += size;
  }
  return steps;
}
