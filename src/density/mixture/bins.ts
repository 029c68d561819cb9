// The bins that the mixture is fitted to. Kernels are integrated exactly, so bins can be wide where counts are smooth.
import { type Axis, innerEdges } from "../../axis/axis.js";
import { halve, markedEdges, noMarks } from "../../axis/cuts.js";
import { markPeaks } from "../../wasm/bin.js";
import { type Bins, MOST_BINS } from "../../wasm/mixture.js";
import { BACKGROUND, t } from "./kinds.js";

const widestBin = (z: number): number => t("bw", 0.2) * (1 + z / 4);
/** Among some ten thousand windows, pure noise seldom has a peak this many standard errors high. */
const PEAK_THRESHOLD = 4;
const WIDEST_PEAK_CELLS = 32;

export function binsOf(axis: Axis): Bins {
  const { z, modelledBelow: below, worth } = axis;
  const inner = innerEdges(axis);
  for (let threshold = PEAK_THRESHOLD / Math.sqrt(worth); ; threshold *= 2) {
    const marks = noMarks(axis);
    halve(axis, inner, (a, b) => below[b] > below[a] && z[b] - z[a] > widestBin(Math.max(0, z[a], -z[b])), marks);
    markPeaks({ below, z }, inner, { widest: WIDEST_PEAK_CELLS, threshold }, marks);
    const cuts = [
      0,
      inner[0],
      ...markedEdges(axis, marks).filter((e) => z[e] > z[inner[0]] && z[e] < z[inner[1]]),
      inner[1],
      z.length - 1,
    ];

    const edges = [z[0]];
    const counts: number[] = [];
    for (let i = 1; i < cuts.length; i++) {
      const count = worth * (below[cuts[i]] - below[cuts[i - 1]]);
      // Joining empty bins changes no likelihood.
      if (count === 0 && i > 2 && i < cuts.length - 1 && counts[counts.length - 1] === 0) edges.pop();
      else counts.push(count);
      edges.push(z[cuts[i]]);
    }
    if (counts.length <= MOST_BINS) return { edges, counts, background: BACKGROUND };
  }
}
