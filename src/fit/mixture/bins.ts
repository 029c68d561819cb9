// The bins that the mixture is fitted to. Components are integrated exactly, so bins can be wide where counts are smooth.
import { type Axis, innerEdges } from "../../counts/axis.js";
import { halve, markedEdges, markPeaks, noMarks } from "../../counts/cuts.js";
import { countAtMost } from "../../numeric.js";
import { type Bins, MOST_BINS } from "./fitter.js";

export interface Binning {
  /** The edges at which the bins are cut. The first and last bin hold the far values. */
  cuts: readonly number[];
  /** What a value in each bin is worth, from 0 to 1, if not 1 in all. */
  trust?: readonly number[];
}

type Range = readonly [from: number, to: number];

/** Bins this wide lose under 0.4% of the information about a component as wide as the noise. */
const widestBin = (z: number): number => 0.2 * (1 + z / 4);
/** Among some ten thousand windows, pure noise seldom has a peak this many standard errors high. */
const PEAK_THRESHOLD = 4;
const WIDEST_PEAK_CELLS = 32;

export function coarseMarks(axis: Axis): Uint8Array {
  const { z, modelledBelow: below } = axis;
  const marks = noMarks(axis);
  const isTooWide = (a: number, b: number): boolean =>
    below[b] > below[a] && z[b] - z[a] > widestBin(Math.max(0, z[a], -z[b]));
  halve(axis, innerEdges(axis), isTooWide, marks);
  return marks;
}

/** The cuts at the marks. Each of the ranges that stay `whole` is one bin, as far as it is not far out. */
export function cutsFrom(axis: Axis, marks: Uint8Array, whole: readonly Range[]): number[] {
  const { z, modelledBelow: below } = axis;
  const inner = innerEdges(axis);
  const fixed = whole.flat();
  const edges = markedEdges(axis, marks).filter((edge) => whole.every(([from, to]) => edge < from || edge > to));
  const cuts = [0, inner[0]];
  for (const edge of fixed.length ? [...edges, ...fixed].sort((a, b) => a - b) : edges) {
    const last = cuts[cuts.length - 1];
    if (z[edge] <= z[inner[0]] || z[edge] >= z[inner[1]] || edge === last) continue;
    // Joining empty bins changes no likelihood.
    if (cuts.length > 2 && below[edge] === below[cuts[cuts.length - 2]] && !fixed.includes(last)) cuts.pop();
    cuts.push(edge);
  }
  cuts.push(inner[1], z.length - 1);
  return cuts;
}

/** The cuts at the marks, and finer ones around each narrow peak within the `ranges`. */
export function withPeaks(axis: Axis, coarse: Uint8Array, ranges: readonly Range[], whole: readonly Range[]): number[] {
  const { modelledBelow: below, worth } = axis;
  const inner = innerEdges(axis);
  const first = Math.max(inner[0], countAtMost(below, below[inner[0]]) - 2 * WIDEST_PEAK_CELLS);
  const last = Math.min(inner[1], countAtMost(below, below[inner[1]] * (1 - Number.EPSILON)) + 2 * WIDEST_PEAK_CELLS);
  const occupied = ranges.map(([from, to]): Range => [Math.max(from, first), Math.min(to, last)]);
  for (let threshold = PEAK_THRESHOLD / Math.sqrt(worth); ; threshold *= 2) {
    const cuts = cutsFrom(axis, markPeaks(axis, occupied, { widest: WIDEST_PEAK_CELLS, threshold }, coarse), whole);
    if (cuts.length <= MOST_BINS) return cuts;
  }
}

export function binsAt({ z, modelledBelow: below, worth }: Axis, { cuts, trust }: Binning): Bins {
  return {
    edges: cuts.map((edge) => z[edge]),
    counts: cuts.slice(1).map((edge, j) => (trust?.[j] ?? 1) * worth * (below[edge] - below[cuts[j]])),
    trust,
  };
}
