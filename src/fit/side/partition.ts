// The strata that a fit tells apart: each group, or runs of buckets that hold about equally many values.
import { countOf, fused, type Strata, type Stratum } from "../../counts/strata/strata.js";
import { clamp } from "../../numeric.js";

export interface Part extends Stratum {
  count: number;
  /** A side value that lies in it. */
  typical: number | string;
}

/** n values make about this many times √n strata: finer than they can resolve, and coarse enough to be quick. */
const STRATA_PER_ROOT = 0.9;
const FEWEST_STRATA = 16;
const MOST_STRATA = 100;

/** Up to this many distinct numbers are each a stratum. They may be codes, whose neighbours have nothing in common. */
const MOST_CODES = 160;

/** Rises from 0 to 1 with the rank, and faster at both ends, where a skewed side variable changes most. */
const stretched = (rank: number): number => (2 * rank + Math.acos(clamp(1 - 2 * rank, -1, 1)) / Math.PI) / 3;

/** The index of each stratum's first bucket. */
export function startsOf({ kind, list }: Strata): number[] {
  const counts = list.map(({ records }) => countOf(records));
  const total = counts.reduce((sum, count) => sum + count, 0);
  const wanted = clamp(Math.round(STRATA_PER_ROOT * Math.sqrt(total)), FEWEST_STRATA, MOST_STRATA);
  if (
    kind === "groups" ||
    list.length <= MOST_CODES ||
    list.every(({ from, to }, i) => from === to && counts[i] >= FEWEST_STRATA)
  )
    return list.map((_, i) => i);
  const starts: number[] = [];
  for (let i = 0, below = 0, last = -1; i < list.length; below += counts[i++]) {
    const stratum = Math.floor(wanted * stretched((below + counts[i] / 2) / total));
    if (stratum > last) starts.push(i);
    last = stratum;
  }
  return starts;
}

export function partsOf({ list }: Strata, starts: readonly number[]): Part[] {
  const runs = starts.map((start, i) => list.slice(start, starts[i + 1]));
  return fused(runs).map(({ name, from, to, records }, i) => {
    const count = countOf(records);
    let left = count / 2;
    const median = runs[i].find((bucket) => {
      left -= countOf(bucket.records);
      return left <= 0;
    });
    return { name, from, to, records, count, typical: name ?? median?.from ?? from };
  });
}
