// Where the intervals of two neighbouring rounded values meet: halfway, unless the counts show another convention.
import type { Edges } from "../../noise/noise.js";
import { type ZMap, zAt } from "../../noise/z-map.js";
import { clamp, countAtMost } from "../../numeric.js";
import { upperTail } from "../../wasm/normal.js";
import type { Cells } from "../cells.js";
import { isFixedStep, type Steps } from "./steps.js";

/** The meeting point, from 0 (at the `lower` value) to 1 (at the next). */
export type Boundary = (lower: number, uneven: boolean) => number;

export const NEAREST: Boundary = () => 0.5;
// A gap that no step explains shows no convention: it may as well part the noise from a drop-out.
const DOWN: Boundary = (_, uneven) => (uneven ? 0.5 : 1);
const UP: Boundary = (_, uneven) => (uneven ? 0.5 : 0);
const TOWARDS_ZERO: Boundary = (lower, uneven) => (lower < 0 ? UP : DOWN)(lower, uneven);

/** Evidence, in nats, that p-values were rounded to the nearest step rather than counted. */
const ROUNDED_EVIDENCE = 2;
/** The count at 1 is compared with this many before it. */
const WINDOW_OF_ONES = 6;

/**
 * A discrete test has P(p ≤ v) = v, so its value v stands for the interval from the value before. With B permutations
 * and no added 1, the B + 1 values k/B are equally likely. Rounded p-values differ from both in having half as many 1s.
 */
export function boundaryOfPValues({ count, min, max }: Cells, steps: Steps, top: number): Boundary {
  const last = count.length - 1;
  const neighbours = count.subarray(Math.max(0, last - WINDOW_OF_ONES), last);
  const usual = neighbours.reduce((a, b) => a + b, 0) / neighbours.length;
  const onesShow = max[last] >= top && min[last - 1] === max[last - 1];
  const hasZero = min[0] <= 0;
  // With 0s and no 1s, where there would be some, they were cut short.
  if (hasZero && max[last] < top && usual / 2 > ROUNDED_EVIDENCE && isFixedStep(steps)) return DOWN;
  const onesHalved = onesShow ? usual / 2 - count[last] * Math.LN2 > ROUNDED_EVIDENCE : hasZero;
  if (onesHalved || !isFixedStep(steps)) return (_, uneven) => (uneven ? 0 : 0.5);
  if (!hasZero) return () => 0;
  return (lower, uneven) => (uneven ? 0 : clamp(1 - (lower + steps.step[last - 1]) / top, 0, 1));
}

/** Conventions are judged on the counts between these z-scores, on each side of the centre, since signal may fill one. */
const HALVES = [
  [-2, -1.5, -1, -0.5, 0, 0.3],
  [-0.3, 0, 0.5, 1, 1.5, 2],
];
/** The deviance by which one convention must beat another. */
const CLEAR_LEAD = 10;
/** A convention fits if its deviance is under this for each group of counts. */
const FITTING_DEVIANCE = 3;
/** The count of 0 tells most, as when a Rayleigh count is rounded down, so a half reaches this many cells for it. */
const ZERO_REACH = 2;

/** Half of a step finer than this in z is a shift that weak signal gives as well. */
const LEAST_TELLING_STEP = 0.3;

/** The gaps, ascending, that part one half into groups. The value 0 is a group, and gap −1 lies before all values. */
function gapsAt(zs: number[], edges: Edges, { cell, max }: Cells, { step }: Steps): number[] {
  const gaps = zs.map((z) => countAtMost(cell, countAtMost(edges.z, z) - 1) - 1);
  const zero = countAtMost(max, 0) - 1;
  const isNear = zero >= gaps[0] - ZERO_REACH && zero <= gaps[gaps.length - 1] + 1;
  if (max[zero] === 0 && isNear) gaps.push(zero - 1, zero);
  return [...new Set(gaps)].filter((i) => i < 0 || step[i] > 0).sort((a, b) => a - b);
}

/** How far the counts between some gaps are from being in proportion to the noise's masses. */
function devianceOf(
  boundary: Boundary,
  gaps: number[],
  counts: number[],
  map: ZMap,
  { max }: Cells,
  { step }: Steps,
): number {
  const below = gaps.map((i) => (i < 0 ? 0 : upperTail(-zAt(map, max[i] + boundary(max[i], false) * step[i]))));
  const level = counts.reduce((sum, count) => sum + count, 0) / (below[below.length - 1] - below[0]);
  return 2 * counts.reduce((sum, count, g) => sum + count * Math.log(count / (level * (below[g + 1] - below[g]))), 0);
}

/** Rounding down, up or towards 0 is believed where it fits a half that rounding to nearest does not, and not the reverse. */
export function boundaryOfValues(map: ZMap, edges: Edges, cells: Cells, steps: Steps): Boundary {
  const halves = HALVES.map((zs) => {
    const gaps = gapsAt(zs, edges, cells, steps);
    const counts = gaps.slice(1).map((gap, g) => cells.count.subarray(gaps[g] + 1, gap + 1).reduce((a, b) => a + b));
    const deviance = (boundary: Boundary): number => devianceOf(boundary, gaps, counts, map, cells, steps);
    return { deviance, nearest: deviance(NEAREST), fitting: FITTING_DEVIANCE * counts.length };
  });
  const centre = Math.max(0, countAtMost(cells.cell, countAtMost(edges.z, 0) - 1) - 1);
  const isCoarse = zAt(map, cells.max[centre] + steps.step[centre]) - zAt(map, cells.max[centre]) > LEAST_TELLING_STEP;
  const isAtEdge = cells.min[0] === map.support[0];
  let [best, bestLead] = [NEAREST, CLEAR_LEAD];
  for (const boundary of isCoarse || isAtEdge ? [DOWN, TOWARDS_ZERO, UP] : cells.min[0] < 0 ? [TOWARDS_ZERO] : []) {
    let [lead, worst] = [0, 0];
    for (const { deviance, nearest, fitting } of halves) {
      const own = deviance(boundary);
      if (Math.min(own, nearest) < fitting) lead += nearest - own;
      worst = Math.min(worst, nearest - own);
    }
    if (lead > bestLead && worst > -lead / 2) [best, bestLead] = [boundary, lead];
  }
  return best;
}
