// Stretches of the axis where the noise should have put many values and there are none.
import { type Axis, FAR_Z } from "../../counts/axis.js";
import type { Cells } from "../../counts/cells.js";
import { clamp } from "../../numeric.js";
import { normalMass } from "../../wasm/normal.js";

/** A run of cells, as its first and last edge. */
export type Stretch = readonly [from: number, to: number];

/** A narrower gap, in z, is roughness. */
const NARROWEST_HOLE = 0.06;
/** A hole is judged on each side by at least this many cells and values, and counts no more than this many. */
const FLANK = { cells: 3, values: 20, mostValues: 200 };
/** Values beyond this z, where the noise would put none, are no flank. */
const FLANK_Z = 3;
/** Nats against a gap's being chance, besides those for the number of gaps. */
const LEAST_EVIDENCE = 6;
/** Values that keep to less of the noise than this are no sample of it. */
const LEAST_MASS_LEFT = 0.004;
/** A cut may leave part of a rounded value's interval. That joins the hole, unless it is wider in z than this. */
const WIDEST_RIM = 0.5;

/** The edge where the interval that a cell's values stand for starts (−1) or ends (1). */
function endOf({ nearest }: Axis, cell: number, side: 1 | -1): number {
  let edge = side > 0 ? cell + 1 : cell;
  while (nearest && side * (nearest[edge] - edge) < 0) edge += side;
  return nearest?.[edge] ?? edge;
}

/** Gap i lies before occupied cell i. It ends before it starts if both its cells hold one rounded value. */
export const gapBefore = (axis: Axis, { cell }: Cells, i: number): Stretch => [
  i > 0 ? endOf(axis, cell[i - 1], 1) : 0,
  i < cell.length ? endOf(axis, cell[i], -1) : axis.z.length - 1,
];

/** The noise's mass in a stretch. */
export const massOf = ({ z }: Axis, [from, to]: Stretch): number => (to <= from ? 0 : normalMass(z[from], z[to]));

const widthOf = ({ z }: Axis, [from, to]: Stretch): number =>
  clamp(z[to], -FAR_Z, FAR_Z) - clamp(z[from], -FAR_Z, FAR_Z);

/**
 * The nats against gap i, were the noise as dense there as on one side of it. A side that has no noise is infinite,
 * and one that is a comb with such gaps of its own is 0.
 */
function evidenceFrom(side: 1 | -1, axis: Axis, cells: Cells, i: number): number {
  const { cell, count } = cells;
  const gap = gapBefore(axis, cells, i);
  const first = side > 0 ? i : i - 1;
  if (first < 0 || first >= cell.length) return Infinity;
  let [last, values] = [first, count[first]];
  const isShort = (): boolean => side * (last - first) + 1 < FLANK.cells;
  for (; (values < FLANK.values || isShort()) && cell[last + side] >= 0; last += side) {
    if (widthOf(axis, gapBefore(axis, cells, Math.max(last, last + side))) > widthOf(axis, gap) / 2) break;
    values += count[last + side];
  }
  const end = endOf(axis, cell[last], side);
  const flank = massOf(axis, side > 0 ? [gap[1], end] : [end, gap[0]]);
  if (flank * axis.total < 1 && Math.abs(axis.z[cell[first]]) > FLANK_Z) return Infinity;
  // The first spacing among k, each exponential with one unknown rate, is this long with chance (1 + gap/flank)^−k.
  return isShort() ? 0 : Math.min(axis.worth * values, FLANK.mostValues) * Math.log1p(massOf(axis, gap) / flank);
}

/** Gap i, with the rounded value on each side that has noise. */
function withRims(axis: Axis, cells: Cells, i: number, [before, after]: number[]): Stretch {
  const [from, to] = gapBefore(axis, cells, i);
  const start = axis.nearest && before < Infinity ? endOf(axis, cells.cell[i - 1], -1) : from;
  const end = axis.nearest && after < Infinity ? endOf(axis, cells.cell[i], 1) : to;
  return [widthOf(axis, [start, from]) < WIDEST_RIM ? start : from, widthOf(axis, [to, end]) < WIDEST_RIM ? end : to];
}

export function findHoles(axis: Axis, cells: Cells): Stretch[] {
  const { z } = axis;
  const { cell } = cells;
  const holes: Stretch[] = [];
  const bar = LEAST_EVIDENCE + Math.log(cell.length);
  for (let i = 0; i <= cell.length; i++) {
    if (i > 0 && i < cell.length && z[cell[i]] - z[cell[i - 1] + 1] < NARROWEST_HOLE) continue;
    if (massOf(axis, gapBefore(axis, cells, i)) * axis.worth * axis.total < bar / 4) continue;
    const sides = [evidenceFrom(-1, axis, cells, i), evidenceFrom(1, axis, cells, i)];
    if (Math.min(...sides) > bar && Math.min(...sides) < Infinity) holes.push(withRims(axis, cells, i, sides));
  }
  return holes.reduce((left, hole) => left - massOf(axis, hole), 1) > LEAST_MASS_LEFT ? holes : [];
}
