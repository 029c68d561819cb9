// One set of counts, as a fit reads it: a whole summary, or a part of one.
import type { Noise } from "../noise/noise.js";
import type { Cells } from "./cells.js";

export interface Counts {
  readonly noise: Noise;
  readonly occupied: Cells;
  readonly count: number;
}

/** What one value is worth as evidence. Against a recording of m values, n values count as nm/(n + m). */
export const worthOf = ({ noise, count }: Counts): number => 1 / (1 + count / (noise.data.sampleSize ?? Infinity));

export const evidenceCount = (counts: Counts): number => worthOf(counts) * counts.count;
