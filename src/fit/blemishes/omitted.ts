// `total`: a list of the most extreme values is a hole whose count is known.
import type { Axis } from "../../counts/axis.js";
import type { Cells } from "../../counts/cells.js";
import type { Tail } from "../../noise/law.js";
import { clamp } from "../../numeric.js";
import { gapBefore, massOf, type Stretch } from "./holes.js";

/** Where the values lay that were left out: further in than all the others. */
function omittedStretch(axis: Axis, cells: Cells, tail: Tail): Stretch {
  if (tail === "upper" || tail === "lower") return gapBefore(axis, cells, tail === "upper" ? 0 : cells.cell.length);
  const gaps = Array.from({ length: cells.cell.length + 1 }, (_, i) => gapBefore(axis, cells, i));
  return gaps.reduce((a, b) => (massOf(axis, b) > massOf(axis, a) ? b : a));
}

/** The axis of all `total` values, of which the cells hold the most extreme. The rest lie as the noise does. */
export function withOmitted(axis: Axis, cells: Cells, total: number, tail: Tail): Axis {
  const stretch = omittedStretch(axis, cells, tail);
  const left = total - axis.total;
  // A list that leaves no room for even a tenth of the rest was not cut by size, and the rest may lie anywhere.
  const omitted = 10 * massOf(axis, stretch) * total > left ? stretch : undefined;
  const [from, to] = omitted ?? [0, axis.z.length - 1];
  const perMass = left / massOf(axis, [from, to]);
  const added = axis.z.map((_, e) => perMass * massOf(axis, [from, clamp(e, from, to)]));
  const [below, modelledBelow] = [axis.below, axis.modelledBelow].map((sums) => sums.map((sum, e) => sum + added[e]));
  return { ...axis, below, modelledBelow, total, omitted };
}
