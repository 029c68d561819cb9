// The strata's counts on other edges. Values are never rescaled one by one, which would hide their rounding: the interval
// that a band stands for is moved, and its count is shared among the bins that it then covers.
import { axisOf } from "../../counts/axis.js";
import type { Cells } from "../../counts/cells.js";
import type { Counts } from "../../counts/counts.js";
import { bandsOf, widestBand } from "../../counts/strata/bands.js";
import { RECORD, type Records } from "../../counts/strata/strata.js";
import { Noise } from "../../noise/noise.js";
import { LAST_Z } from "../../noise/z-map.js";
import { columns, countAtMost } from "../../numeric.js";
import type { Part } from "./partition.js";

/** For each occupied band of a stratum, three numbers: the count, and the interval that its values stand for. */
export type Spans = Float64Array;
const SPAN = 3;

/** A stratum's value x is the common `offset + gain·x`. */
export interface Level {
  offset: number;
  gain: number;
}
export const AS_STATED: Level = { offset: 0, gain: 1 };

/** A stratum is rounded in its own way if this many of its bands in a row each hold one value, several times over. */
const TIED_BANDS = 3;
const TIED_COUNT = 3;

/** The step that a stratum's own values are rounded to, if it is wider than its bands; or else 0. */
function ownStep(records: Records): number {
  let [step, tied] = [Infinity, 0];
  for (let at = 0; at < records.length; at += RECORD) {
    if (records[at + 2] < records[at + 3]) {
      if (tied < TIED_BANDS) return 0;
      break;
    }
    if (records[at + 1] >= TIED_COUNT) tied++;
    if (at) step = Math.min(step, records[at + 2] - records[at + 2 - RECORD]);
  }
  return tied >= TIED_BANDS ? step : 0;
}

export function spansOf(pooled: Counts, parts: readonly Part[]): Spans[] {
  const { x, nearest } = axisOf(pooled);
  const edges = Float64Array.from(bandsOf(pooled.noise).cuts, (cut) => x[cut]);
  const hasEdge = pooled.noise.support.some(Number.isFinite);
  const all = new Float64Array(parts.reduce((sum, { records }) => sum + (SPAN * records.length) / RECORD, 0));
  let end = 0;
  return parts.map(({ records }) => {
    const [start, step] = [end, hasEdge ? 0 : ownStep(records)];
    for (let at = 0; at < records.length; at += RECORD) {
      const [band, count, min, max] = [records[at], records[at + 1], records[at + 2], records[at + 3]];
      const [from, to] = [edges[band], edges[band + 1]];
      const isWhole =
        !step && (nearest || (min < max && count > 2)) && from <= min && max <= to && to - from < Infinity;
      all[end++] = count;
      all[end++] = isWhole ? from : min - step / 2;
      all[end++] = isWhole ? to : max + step / 2;
    }
    return all.subarray(start, end);
  });
}

export function quartilesOf(spans: Spans): { count: number; quartiles: number[] } {
  const count = spans.reduce((sum, some, i) => (i % SPAN ? sum : sum + some), 0);
  const quartiles = [0.25, 0.5, 0.75].map((share) => {
    let [at, left] = [0, share * count];
    for (; left > spans[at]; at += SPAN) left -= spans[at];
    return spans[at + 1] + (left / spans[at]) * (spans[at + 2] - spans[at + 1]);
  });
  return { count, quartiles };
}

/**
 * The density at each of the `edges`, given the mass between them. It must be continuous: were it each bin's mean, a
 * narrow span across an edge would go mostly to the inner bin, and the noise would seem narrower than it is.
 */
export function densityAt(edges: Float64Array, masses: Float64Array): Float64Array {
  const density = new Float64Array(edges.length);
  for (let j = 0; j < masses.length; j++) {
    const half = masses[j] / (edges[j + 1] - edges[j]) / 2;
    if (!(half < Infinity)) continue;
    density[j] += half;
    density[j + 1] = half;
  }
  return density;
}

/** The mass of bin j that lies between `from` and `to`, under a density that is straight between the edges. */
function massIn(edges: Float64Array, density: Float64Array, j: number, from: number, to: number): number {
  const low = Math.max(from, edges[j]);
  const high = Math.min(to, edges[j + 1]);
  const part = ((low + high) / 2 - edges[j]) / (edges[j + 1] - edges[j]) || 0;
  return (high - low) * (density[j] + part * (density[j + 1] - density[j]));
}

/** Adds a stratum's counts to the bins between `edges`, from `counts[at]` on. `density` shares out a span. */
export function spread(
  spans: Spans,
  { offset, gain }: Level,
  edges: Float64Array,
  density: Float64Array,
  counts: Float64Array,
  at: number,
): void {
  const last = edges.length - 2;
  let first = Math.min(last, countAtMost(edges, offset + gain * spans[1]) - 1);
  for (let i = 0; i < spans.length; i += SPAN) {
    const from = offset + gain * spans[i + 1];
    const to = offset + gain * spans[i + 2];
    while (first > 0 && edges[first] > from) first--;
    while (first < last && edges[first + 1] <= from) first++;
    let total = 0;
    if (to > edges[first + 1]) {
      for (let j = first; j <= last && edges[j] < to; j++) total += massIn(edges, density, j, from, to);
    }
    if (!(total > 0 && total < Infinity)) counts[at + first] += spans[i];
    else {
      for (let j = first; j <= last && edges[j] < to; j++)
        counts[at + j] += spans[i] * (massIn(edges, density, j, from, to) / total);
    }
  }
}

/** A fit refuses cells that hold under half a value on average, so lighter ones join their neighbours. */
const LIGHTEST_CELL = 0.6;

/** The cells, with the light ones pooled among those that `touch` the one before. */
function pooledCells({ cell, count, min, max }: Cells, touch: (i: number) => boolean): Cells {
  const runs: [first: number, last: number, count: number][] = [];
  for (let i = 0; i < cell.length; i++) {
    const run = runs[runs.length - 1];
    if (run && run[2] < LIGHTEST_CELL && touch(i)) [run[1], run[2]] = [i, run[2] + count[i]];
    else runs.push([i, i, count[i]]);
  }
  const column = (of: (run: (typeof runs)[number]) => number): Float64Array => new Float64Array(runs.map(of));
  return {
    cell: column(([first, last]) => cell[(first + last) >> 1]),
    count: column((run) => run[2]),
    min: column(([first]) => min[first]),
    max: column(([, last]) => max[last]),
  };
}

/** Undefined if they are too few to fit. */
function countsOf(noise: Noise, occupied: Cells): Counts | undefined {
  const count = occupied.count.reduce((sum, some) => sum + some, 0);
  return 2 * count > occupied.count.length ? { noise, occupied, count } : undefined;
}

/** Far out, where the noise has no mass, a span is shared out evenly. */
const LEAST_DENSITY = 1e-6;
/** Spans are shared out by the noise's density, and then this many times by that of the counts which result. */
const RESHARINGS = 2;

/** For each cell, the counts over the guesses within a band's width of it. */
function ratiosAround(z: Float64Array, counts: Float64Array, guesses: Float64Array): Float64Array {
  const [below, guessedBelow, ratio] = columns(z.length, z.length, counts.length);
  for (let j = 0; j < counts.length; j++) {
    below[j + 1] = below[j] + counts[j];
    guessedBelow[j + 1] = guessedBelow[j] + guesses[j];
  }
  for (let j = 0, from = 0, to = 0; j < counts.length; j++) {
    const reach = widestBand(Math.min(LAST_Z, Math.abs(z[j])));
    while (z[from + 1] < z[j] - reach) from++;
    while (to < counts.length && (to <= j || z[to] < z[j + 1] + reach)) to++;
    ratio[j] = (below[to] - below[from]) / (guessedBelow[to] - guessedBelow[from]);
  }
  return ratio;
}

/** All the strata together, each at its own level, with rounding undone. */
export function levelledCounts(stated: Noise, spans: readonly Spans[], levels: readonly Level[]): Counts | undefined {
  const { x, z } = stated.edges;
  const guesses = z.subarray(1).map((to, j) => (to - z[j]) * (Math.exp(-((to + z[j]) ** 2) / 8) + LEAST_DENSITY));
  const all = new Float64Array(guesses.length);
  for (let round = 0; round <= RESHARINGS; round++) {
    const ratio = round ? ratiosAround(z, all, guesses) : undefined;
    const density = densityAt(x, ratio?.map((factor, j) => factor * guesses[j]) ?? guesses);
    all.fill(0);
    for (const [s, level] of levels.entries()) spread(spans[s], level, x, density, all, 0);
  }
  const cell = all.map((_, j) => j).filter((j) => all[j] > 0);
  const inner = (e: number): number => x[Math.max(1, Math.min(e, x.length - 2))];
  const cells = { cell, count: cell.map((j) => all[j]), min: cell.map(inner), max: cell.map((j) => inner(j + 1)) };
  const noise = stated.data.step ? new Noise({ ...stated.data, step: undefined }) : stated;
  return countsOf(
    noise,
    pooledCells(cells, (i) => cell[i] === cell[i - 1] + 1),
  );
}

/** The pooled counts, with each stratum's values counted `weights[s]` times. Within a band they keep their detail. */
export function weightedCounts(
  { noise, occupied }: Counts,
  parts: readonly Part[],
  weights: Float64Array,
): Counts | undefined {
  const { ofSlot, count: bands } = bandsOf(noise);
  const [weighted, plain] = [new Float64Array(bands), new Float64Array(bands)];
  for (const [s, { records }] of parts.entries()) {
    for (let at = 0; at < records.length; at += RECORD) weighted[records[at]] += weights[s] * records[at + 1];
  }
  const bandOf = (i: number): number => ofSlot[occupied.cell[i] + 1];
  for (let i = 0; i < occupied.cell.length; i++) plain[bandOf(i)] += occupied.count[i];
  const count = occupied.count.map((count, i) => (count * weighted[bandOf(i)]) / plain[bandOf(i)]);
  return countsOf(
    noise,
    pooledCells({ ...occupied, count }, (i) => bandOf(i) === bandOf(i - 1)),
  );
}
