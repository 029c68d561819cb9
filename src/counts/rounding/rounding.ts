// A rounded value stands for an interval. Each edge between cells moves to the rounding boundary that separates the
// same values, so that a cell's noise mass is exactly the chance that noise rounds into it.
import type { Edges, NoiseData } from "../../noise/noise.js";
import { clamp } from "../../numeric.js";
import type { Cells } from "../cells.js";
import { type Boundary, boundaryOfPValues, boundaryOfValues, NEAREST } from "./boundaries.js";
import { findTeeth, type Teeth } from "./pooling.js";
import { explainsBulk, findSteps, isFixedStep, type Steps } from "./steps.js";

/** Coarse values part halfway, and those with one more decimal just past it, so the pool parts between the two. */
const POOLED_BOUNDARY = 0.525;

/** The last lattice point below x, on the lattice through `point`. */
const pointBelow = (x: number, point: number, step: number): number =>
  point + (Math.ceil((x - point) / step) - 1) * step;

/** Moves the edges between the occupied cells. */
function moveInner(
  x: Float64Array,
  { cell, min, max }: Cells,
  { step, uneven, strays }: Steps,
  boundary: Boundary,
): void {
  for (let i = 0, next = 1; next < cell.length; i = next++) {
    if (strays.includes(next)) next++;
    const gap = min[next] - max[i];
    if (!(gap < Infinity)) continue;
    if (step[i]) {
      const points = Math.max(1, Math.round(gap / step[i]));
      const spacing = gap / points;
      for (let e = cell[i] + 1; e <= cell[next]; e++) {
        const lower = max[i] + clamp(Math.ceil((x[e] - max[i]) / spacing) - 1, 0, points - 1) * spacing;
        x[e] = lower + boundary(lower, uneven[i] === 1) * spacing;
      }
    } else {
      // Across a gap that no step explains, each side keeps its half step.
      const from = max[i] + Math.min(gap, step[i - 1] || 0) / 2;
      const to = min[next] - Math.min(gap, step[next] || 0) / 2;
      for (let e = cell[i] + 1; e <= cell[next]; e++) x[e] = clamp(x[e], from, to);
    }
  }
}

/** Moves the edges below (−1) or above (1) all the values, since new values there will be rounded too. */
function moveOuter(x: Float64Array, cells: Cells, steps: Steps, boundary: Boundary, side: 1 | -1, least: number): void {
  const { cell, min, max } = cells;
  const last = cell.length - 1;
  const [from, to, point, gap] =
    side < 0 ? [1, cell[0], min[0], 0] : [cell[last] + 1, x.length - 2, max[last], last - 1];
  const [step, uneven] = [steps.step[gap], steps.uneven[gap] === 1];
  if (!step) return;
  const fixed = isFixedStep(steps);
  for (let e = from; e <= to; e++) {
    // Significant digits grow finer towards 0, so their step holds only away from it.
    const stepHolds = !uneven && (fixed || x[e] / point > 1);
    if (!stepHolds && Math.abs(x[e] - point) > step) continue;
    const lower = pointBelow(x[e], point, step);
    x[e] = lower + boundary(Math.max(lower, least), uneven) * step;
  }
}

/** The edges on a lattice. Unless values were rounded onto the support's `start`, those nearest it keep their order. */
function onLattice(
  edges: Float64Array,
  { origin, step }: Omit<Teeth, "isPooled">,
  boundary: number,
  start?: number,
): Float64Array {
  const exactBelow = start === undefined ? -Infinity : pointBelow(start + step / 2, origin, step) + boundary * step;
  return edges.map((edge) => (edge < exactBelow ? edge : pointBelow(edge, origin, step) + boundary * step));
}

/**
 * The edges under the rounding that the noise model states, or else the one that the values show, if any. A cell that
 * holds no lattice point has no width.
 */
export function findRounding(noise: NoiseData, edges: Edges, cells: Cells): Float64Array | undefined {
  const { map, step, pValues, sampleSize } = noise;
  if (step) return onLattice(edges.x, { origin: 0, step }, 0.5);
  const [least, greatest] = map.support;
  const start = least > -Infinity && cells.min[0] > least ? least : undefined;
  // A recording was rounded as the values were, and its noise model has learnt the habits of that rounding.
  const teeth = sampleSize ? undefined : findTeeth(edges, cells, cells.min[0] === least);
  if (teeth?.isPooled) return onLattice(edges.x, teeth, POOLED_BOUNDARY, start);

  const steps = findSteps(cells, edges.x, map.support);
  if (teeth && !(steps && explainsBulk(steps, cells))) return onLattice(edges.x, teeth, 0.5, start);
  if (!steps) return undefined;
  let boundary = NEAREST;
  if (pValues) boundary = boundaryOfPValues(cells, steps, greatest);
  else if (!sampleSize) boundary = boundaryOfValues(map, edges, cells, steps);

  const x = edges.x.slice();
  moveOuter(x, cells, steps, boundary, -1, least);
  moveInner(x, cells, steps, boundary);
  moveOuter(x, cells, steps, boundary, 1, least);
  for (let e = 1; e < x.length; e++) if (!(x[e] >= x[e - 1])) x[e] = x[e - 1];
  return x;
}
