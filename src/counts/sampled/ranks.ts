// The recording's empirical CDF. The r-th least of m values has an expected r/(m + 1) of the noise below it.

import { countAtMost } from "../../numeric.js";
import type { Cells } from "../cells.js";
import { findRounding } from "../rounding/rounding.js";
import { findSteps } from "../rounding/steps.js";
import type { Summary } from "../summary.js";

/** Known points of the curve of rank against value. Both arrays ascend strictly. */
export interface Ranks {
  x: number[];
  rank: number[];
  size: number;
}

/** A value seen no more often than this shares its mass with the values near it that were not seen at all. */
const FEW_TIES = 12;

/** 1, if the values are counts: whole numbers, with ties, and with two that are consecutive. */
export function stepOfCounts({ count, min, max }: Cells): 1 | undefined {
  const whole = min.every((value, i) => value === max[i] && Number.isInteger(value));
  return whole && count.some((ties) => ties > 1) && min.some((value, i) => value + 1 === min[i + 1]) ? 1 : undefined;
}

/**
 * Spreads each cell's values evenly over what it stands for: the rounding interval if they lie on an even lattice, and
 * otherwise the cell itself, so that a value which often recurs keeps all its mass in the cell where a fit will count it.
 */
export function ranksOf({ noise, occupied: cells, count: sampleSize }: Summary, step: number | undefined): Ranks {
  const plain = noise.edges.x;
  const rounded = findRounding({ ...noise.data, step, sampleSize }, noise.edges, cells) ?? plain;
  const uneven = step ? undefined : findSteps(cells, plain, noise.support)?.uneven;
  const ranks: Ranks = { x: [], rank: [], size: 0 };
  const mark = (x: number, rank: number): void => {
    if (x <= ranks.x[ranks.x.length - 1] || rank === ranks.rank[ranks.rank.length - 1]) return;
    ranks.x.push(x);
    ranks.rank.push(rank);
  };
  cells.cell.forEach((cell, i) => {
    const count = cells.count[i];
    const edges = count > FEW_TIES && (uneven?.[i - 1] || uneven?.[i]) ? plain : rounded;
    const inset = (edges[cell + 1] - edges[cell]) / (2 * count);
    const spread = count > 1 && inset < Infinity && edges[cell] > noise.support[0];
    mark(spread ? edges[cell] + inset : cells.min[i], ranks.size + 1);
    ranks.size += count;
    mark(spread ? edges[cell + 1] - inset : cells.max[i], ranks.size);
  });
  return ranks;
}

/** The value of any rank from 1 to `size`, on the straight line between the known points. */
export function valueOfRank({ x, rank }: Ranks, wanted: number): number {
  const i = Math.min(countAtMost(rank, wanted), rank.length - 1);
  const along = (wanted - rank[i - 1]) / (rank[i] - rank[i - 1]);
  return x[i - 1] + along * (x[i] - x[i - 1]);
}
