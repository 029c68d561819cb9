// Whether the level of an array of values changes along it, judged on a sample of short runs.
import type { Counts } from "../counts/counts.js";
import { quantilesOf } from "../counts/quantile.js";
import type { Values } from "../values.js";

const RUNS = 16;
const LONGEST_RUN = 128;
const SHORTEST_RUN = 24;
/** Runs start at uneven places, so that they do not line up with an image's rows. */
const GOLDEN = 0.618034;
/** A burst of signal may fill up to this many runs. */
const BURST_RUNS = 6;
/** The next run lies about 0.85 standard errors from the median by chance, and very seldom this many. */
const PLAIN_ERRORS = 2.2;
/** Values are sorted if this share of their steps, or of the steps of their sizes, goes one way. */
const SORTED_SHARE = 0.9;

/** Whether most runs differ plainly in the share of their `length` values that passed some test. */
function isUneven(passed: number[], length: number): boolean {
  const mean = passed.reduce((sum, share) => sum + share) / RUNS;
  const sorted = passed.toSorted((a, b) => a - b);
  const median = (sorted[RUNS / 2 - 1] + sorted[RUNS / 2]) / 2;
  const distances = sorted.map((share) => Math.abs(share - median)).sort((a, b) => b - a);
  return distances[BURST_RUNS] > PLAIN_ERRORS * Math.sqrt((mean * (1 - mean) + 1 / length) / length);
}

export function drifts(values: Values, counts: Counts): boolean {
  const stride = Math.floor(values.length / RUNS);
  const length = Math.min(stride, LONGEST_RUN);
  const { support, data } = counts.noise;
  if (length < SHORTEST_RUN || data.minusLog10 || support.every(Number.isFinite)) return false;
  const [lower, median, upper] = quantilesOf(counts, [0.25, 0.5, 0.75]);
  const low: number[] = [];
  const central: number[] = [];
  let [steps, rises, growths] = [0, 0, 0];
  for (let run = 0; run < RUNS; run++) {
    const start = run * stride + Math.floor(((run * GOLDEN) % 1) * (stride - length));
    let [present, below, within, last] = [0, 0, 0, Number.NaN];
    for (let i = start; i < start + length; i++) {
      const x = Number(values[i] ?? Number.NaN);
      present += Number(!Number.isNaN(x));
      below += Number(x <= median);
      within += Number(x >= lower) & Number(x <= upper);
      steps += Number(x > last) + Number(x < last);
      rises += Number(x > last) - Number(x < last);
      growths += Number(Math.abs(x) > Math.abs(last)) - Number(Math.abs(x) < Math.abs(last));
      last = x;
    }
    if (present < length / 2) return false;
    low.push(below / present);
    central.push(within / present);
  }
  const isSorted = Math.max(Math.abs(rises), Math.abs(growths)) >= (2 * SORTED_SHARE - 1) * steps;
  return !isSorted && (isUneven(low, length) || isUneven(central, length));
}
