// The bins that the mixture is fitted to. Components are integrated exactly, so bins can be wide where counts are smooth.
import { type Axis, innerEdges } from "../../counts/axis.js";
import { markPeaks } from "../../counts/cells.js";
import { halve, markedEdges, noMarks } from "../../counts/cuts.js";
import { countAtMost } from "../../numeric.js";
import { type Bins, MOST_BINS } from "./fitter.js";

/** Bins this wide lose under 0.4% of the information about a component as wide as the noise. */
const widestBin = (z: number): number => 0.2 * (1 + z / 4);
/** Among some ten thousand windows, pure noise seldom has a peak this many standard errors high. */
const PEAK_THRESHOLD = 4;
const WIDEST_PEAK_CELLS = 32;

/** The edges at which the bins are cut. The first and last bin hold the far values. */
export function binCuts(axis: Axis): number[] {
  const { z, modelledBelow: below, worth } = axis;
  const inner = innerEdges(axis);
  const occupied = [
    Math.max(inner[0], countAtMost(below, below[inner[0]]) - 2 * WIDEST_PEAK_CELLS),
    Math.min(inner[1], countAtMost(below, below[inner[1]] * (1 - Number.EPSILON)) + 2 * WIDEST_PEAK_CELLS),
  ] as const;
  for (let threshold = PEAK_THRESHOLD / Math.sqrt(worth); ; threshold *= 2) {
    const marks = noMarks(axis);
    halve(axis, inner, (a, b) => below[b] > below[a] && z[b] - z[a] > widestBin(Math.max(0, z[a], -z[b])), marks);
    markPeaks({ below, z }, occupied, { widest: WIDEST_PEAK_CELLS, threshold }, marks);
    const cuts = [0, inner[0]];
    for (const edge of markedEdges(axis, marks)) {
      if (z[edge] <= z[inner[0]] || z[edge] >= z[inner[1]]) continue;
      // Joining empty bins changes no likelihood.
      if (cuts.length > 2 && below[edge] === below[cuts[cuts.length - 2]]) cuts.pop();
      cuts.push(edge);
    }
    cuts.push(inner[1], z.length - 1);
    if (cuts.length <= MOST_BINS) return cuts;
  }
}

export const binsAt = ({ z, modelledBelow: below, worth }: Axis, cuts: readonly number[]): Bins => ({
  edges: cuts.map((edge) => z[edge]),
  counts: cuts.slice(1).map((edge, j) => worth * (below[edge] - below[cuts[j]])),
});
