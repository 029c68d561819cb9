// A rounded value stands for an interval. Each edge between cells moves to the rounding boundary that separates the
// same values, so that a cell's noise mass is exactly the chance that noise rounds into it.
import type { Noise } from "../noise/noise.js";
import { clamp } from "../numeric.js";
import type { Cells } from "../wasm/bin.js";
import { findSteps, type Steps } from "./steps.js";

export interface Rounding {
  /** The moved edges. A cell that holds no lattice point has no width. */
  x: Float64Array;
  /** Cells that hold values which rounded noise cannot give. */
  strayCells: number[];
}

/** Where between two neighbouring values their intervals meet, from 0 (at the lower one) to 1. */
type Split = (lower: number, uneven: boolean) => number;

/** Evidence, in nats, that p-values were rounded to the nearest step rather than counted. */
const ROUNDED_EVIDENCE = 2;

/** The last lattice boundary that leaves on its left all the lattice points below x. */
const boundary = (x: number, point: number, step: number, split: number): number =>
  point + (Math.ceil((x - point) / step) - 1 + split) * step;

const isEven = ({ step }: Steps, i: number, k: number): boolean => Math.abs(step[i] / step[k] - 1) < 0.1;

/** Whether one step holds throughout, as it does not with significant digits. */
const isFixedStep = (steps: Steps): boolean =>
  steps.step.every((step, i) => !step || isEven(steps, i, steps.step.length >> 1));

/**
 * A discrete test has P(p ≤ v) = v, so its value v stands for the interval from the value before. With B permutations
 * and no added 1, the B + 1 values k/B are equally likely. Rounded p-values differ from both in having half as many 1s.
 */
function splitOfPValues({ count, min, max }: Cells, steps: Steps, top: number): Split {
  const last = count.length - 1;
  const neighbours = count.subarray(Math.max(0, last - WINDOW_OF_ONES), last);
  const usual = neighbours.reduce((a, b) => a + b, 0) / neighbours.length;
  const onesShow = max[last] >= top && min[last - 1] === max[last - 1];
  const halved = onesShow ? usual / 2 - count[last] * Math.LN2 > ROUNDED_EVIDENCE : min[0] <= 0;
  if (halved || !isFixedStep(steps)) return (_, uneven) => (uneven ? 0 : 0.5);
  return (lower, uneven) => (uneven || min[0] > 0 ? 0 : clamp(1 - (lower + steps.step[last - 1]) / top, 0, 1));
}
const WINDOW_OF_ONES = 6;

function moveEdges(
  edges: Float64Array,
  cells: Cells,
  steps: Steps,
  split: Split,
  support: readonly [number, number],
): Float64Array {
  const { cell, min, max } = cells;
  const { step, uneven, strays } = steps;
  const x = edges.slice();
  const last = cell.length - 1;
  // New values beyond the fitted ones are rounded too; but significant digits grow finer towards 0.
  const outward = (from: number, to: number, point: number, i: number): void => {
    const endless = isFixedStep(steps) && !uneven[i];
    for (let e = from; e <= to; e++) {
      const near = Math.abs(edges[e] - point) <= step[i];
      if (near || endless || (!uneven[i] && Math.abs(edges[e]) > Math.abs(point) && edges[e] * point > 0)) {
        x[e] = boundary(edges[e], point, step[i], split(Math.max(edges[e] - step[i], support[0]), !!uneven[i]));
      }
    }
  };
  if (step[0]) outward(1, cell[0], min[0], 0);
  if (step[last - 1]) outward(cell[last] + 1, edges.length - 2, max[last], last - 1);

  for (let i = 0; i < last; i++) {
    const next = strays.includes(i + 1) ? i + 2 : i + 1;
    const gap = min[next] - max[i];
    const points = Math.max(1, Math.round(gap / step[i]));
    // Across a gap that no step explains, each side keeps its half step.
    const from = max[i] + Math.min(gap, step[i - 1] || 0) / 2;
    const to = min[next] - Math.min(gap, step[next] || 0) / 2;
    for (let e = cell[i] + 1; e <= cell[next]; e++) {
      if (step[i] && gap < Infinity) {
        const lower =
          max[i] + clamp(Math.ceil(((edges[e] - max[i]) / gap) * points) - 1, 0, points - 1) * (gap / points);
        x[e] = lower + split(lower, !!uneven[i]) * (gap / points);
      } else if (gap < Infinity) x[e] = clamp(edges[e], from, to);
    }
    i = next - 1;
  }
  for (let e = 1; e < x.length; e++) if (!(x[e] >= x[e - 1])) x[e] = x[e - 1];
  return x;
}

/** The rounding that the noise model states, or else the one that the values show, if any. */
export function findRounding(noise: Noise, cells: Cells): Rounding | undefined {
  const { x: edges } = noise.grid;
  const { step, pValues } = noise.data;
  if (step) return { x: edges.map((edge) => boundary(edge, 0, step, 0.5)), strayCells: [] };
  const steps = findSteps(cells, edges, noise.support);
  if (!steps) return undefined;
  const split = pValues ? splitOfPValues(cells, steps, noise.support[1]) : (): number => 0.5;
  return {
    x: moveEdges(edges, cells, steps, split, noise.support),
    strayCells: steps.strays.map((i) => cells.cell[i]),
  };
}
