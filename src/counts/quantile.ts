import type { Counts } from "./counts.js";

/** The values below which these ascending shares of the counts lie, taking each cell's to be evenly spread. */
export function quantilesOf(
  { occupied: { count, min, max }, count: total }: Counts,
  shares: readonly number[],
): number[] {
  let i = 0;
  let before = 0;
  return shares.map((share) => {
    for (; i < count.length - 1 && before + count[i] < share * total; i++) before += count[i];
    const part = (share * total - before) / count[i];
    return min[i] === max[i] ? min[i] : (1 - part) * min[i] + part * max[i];
  });
}
