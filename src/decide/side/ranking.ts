// One rule over all the strata: a threshold of lfdr. The q-value and the false-alarm rate are functions of lfdr alone.
import { RECORD, type Records } from "../../counts/strata/strata.js";
import type { Fit } from "../../fit/fitted.js";
import { CERTAIN } from "../../fit/pieces/ratio.js";
import { noiseShareUnder, PARTS, type Shape, type Split, shapeOf, signalIn, totalsOf } from "../../fit/side/shape.js";
import { clamp, columns } from "../../numeric.js";
import type { Curve } from "../curve.js";
import { PAST_THE_NOISE } from "../measures.js";
import { type Ladder, ladder, logitOf, stepOf } from "./ladder.js";
import type { Odds } from "./odds.js";

/** The values of one row. */
export interface Tally {
  count: number;
  records: Records;
}

/** For each edge of the ladder, how many values are expected to have a lower lfdr, and how many of those to be noise. */
export interface Ranking {
  calls: Float64Array;
  falseCalls: Float64Array;
  /** The calls that there would be if all the values were noise. */
  alarms: Float64Array;
}

/** A piece's ends are read this part of its width inside it. */
const INSET = 1e-4;

/** A piece that holds no value and less of the noise than this changes no measure. Half of the pieces are such. */
const NO_NOISE = 1e-15;

/** A fit as the ranking reads it: the pieces that matter, and two points in each, at its ends. */
interface Outline {
  shape: Shape;
  totals: Float64Array;
  kept: number[];
  ends: Float64Array;
}

function outlineOf(fit: Fit, split: Split): Outline {
  const { cuts, count, noiseMass } = fit.pieces;
  const { x } = fit.counts.noise.edges;
  const kept = [...count.keys()].filter((j) => count[j] > 0 || noiseMass[j] > NO_NOISE);
  const ends = kept.flatMap((j) => {
    const [from, to] = [x[cuts[j]], x[cuts[j + 1]]];
    const inset = to - from < Infinity ? INSET * (to - from) : 0;
    return inset ? [from + inset, to - inset] : from === -Infinity ? [from, from] : [to, to];
  });
  const shape = shapeOf(fit, split);
  return { shape, totals: totalsOf(shape), kept, ends: new Float64Array(ends) };
}

/** Adds a piece's values, spread evenly over the logits of lfdr between its ends, and its alarms, which go by lfdr. */
function addPiece(
  steps: Ladder,
  { calls, falseCalls, alarms }: Ranking,
  low: number,
  high: number,
  count: number,
  noise: number,
): void {
  const { lfdr, logit, middle } = steps;
  const first = stepOf(steps, low);
  const spans = high > lfdr[first + 1];
  const from = spans ? logitOf(low) : 0;
  const to = spans ? logitOf(high) : 0;
  if (!(to > from)) {
    // A level piece is called whole, so it counts from the start of its step.
    const edge = low === high ? first : first + 1;
    calls[edge] += count;
    falseCalls[edge] += (count * (low + high)) / 2;
    alarms[edge] += noise;
    return;
  }
  let last = first;
  let weight = 0;
  for (; last < middle.length && lfdr[last] < high; last++)
    weight += middle[last] * (Math.min(to, logit[last + 1]) - Math.max(from, logit[last]));
  const perLogit = count / (to - from);
  const perWeight = noise / weight < Infinity ? noise / weight : 0;
  for (let i = first; i < last; i++) {
    const overlap = Math.min(to, logit[i + 1]) - Math.max(from, logit[i]);
    calls[i + 1] += perLogit * overlap;
    falseCalls[i + 1] += perLogit * overlap * middle[i];
    alarms[i + 1] += perWeight * overlap * middle[i];
  }
}

function accumulate(sums: Float64Array): Float64Array {
  for (let i = 1; i < sums.length; i++) sums[i] += sums[i - 1];
  return sums;
}

function emptyRanking({ cuts: { length } }: Ladder): Ranking {
  const [calls, falseCalls, alarms] = columns(length, length, length);
  return { calls, falseCalls, alarms };
}

export function rankingOf(odds: Odds, tallies: readonly Tally[]): Ranking {
  const steps = ladder();
  const ranking = emptyRanking(steps);
  const shared = outlineOf(odds.effect.shared, odds.effect.split);
  odds.withRows((lfdrOf) => {
    for (const [row, { count }] of tallies.entries()) {
      if (count === 0) continue;
      const { fit, offset, gain, weights } = odds.row(row);
      const { shape, totals, kept, ends } = row ? shared : outlineOf(fit, odds.effect.split);
      const lfdr = lfdrOf(row, offset === 0 && gain === 1 ? ends : ends.map((end) => (end - offset) / gain));
      const scale = (count * noiseShareUnder(totals, weights, 0)) / totals[PARTS];
      for (let i = 0; i < kept.length; i++) {
        const j = kept[i];
        const low = Math.min(lfdr[2 * i], lfdr[2 * i + 1]);
        const high = Math.max(lfdr[2 * i], lfdr[2 * i + 1]);
        const mass = scale * (shape.noise[j] + signalIn(shape, j, weights, 0));
        addPiece(steps, ranking, low, high, mass, count * fit.pieces.noiseMass[j]);
      }
    }
  });
  for (const sums of Object.values(ranking)) accumulate(sums);
  return ranking;
}

/** Calls `visit` with the count of each band of the fitted values, and the least and greatest lfdr in it. */
function forEachBand(
  odds: Odds,
  tallies: readonly Tally[],
  visit: (count: number, low: number, high: number) => void,
): void {
  odds.withRows((lfdrOf) => {
    for (const [row, { records }] of tallies.entries()) {
      const lfdr = lfdrOf(row, records);
      for (let at = 0; at < records.length; at += RECORD)
        visit(records[at + 1], Math.min(lfdr[at + 2], lfdr[at + 3]), Math.max(lfdr[at + 2], lfdr[at + 3]));
    }
  });
}

/** For each edge of the ladder, how many of the fitted values lie below it for certain. */
export function leastRanks(odds: Odds, tallies: readonly Tally[]): Float64Array {
  const steps = ladder();
  const ranks = new Float64Array(steps.cuts.length);
  forEachBand(odds, tallies, (count, low, high) => {
    ranks[stepOf(steps, low) + 1] += Math.min(1, count);
    if (count > 1) ranks[stepOf(steps, high) + 1] += count - 1;
  });
  return accumulate(ranks);
}

/** The same, with each band's values spread between its ends. */
export function likelyRanks(odds: Odds, tallies: readonly Tally[]): Float64Array {
  const steps = ladder();
  const ranking = emptyRanking(steps);
  forEachBand(odds, tallies, (count, low, high) => addPiece(steps, ranking, low, high, count, 0));
  return accumulate(ranking.calls);
}

/** A rising curve through `at(edge)`. `bound(step)` may hold it lower. */
function curveThrough({ alarms }: Ranking, at: (edge: number) => number, bound?: Float64Array): Curve {
  const { layout, cuts, lfdr, logit } = ladder();
  const last = cuts.length - 1;
  const logs = new Float64Array(last + 1);
  for (let e = last, offset = 0; e >= 0; e--) {
    const logLfdr = e ? Math.log(lfdr[e]) : logit[0];
    if (e && alarms[e] > PAST_THE_NOISE * alarms[last]) offset = Math.log(at(e)) - logLfdr;
    logs[e] = clamp(logLfdr + offset, -CERTAIN, e < last ? logs[e + 1] : 0);
  }
  const ends = new Float64Array(2 * last).map((_, i) => Math.min(logs[(i + 1) >> 1], bound ? bound[i >> 1] : 0));
  return { layout, cuts, ends };
}

export const falseAlarmCurve = (ranking: Ranking): Curve =>
  curveThrough(ranking, (e) => ranking.alarms[e] / ranking.alarms[ranking.alarms.length - 1]);

/** The mean lfdr of the calls, held under Benjamini and Hochberg's bound if the values' `ranks` are given. */
export function qCurve(ranking: Ranking, ranks?: Float64Array): Curve {
  const { calls, falseCalls, alarms } = ranking;
  const bound = new Float64Array(calls.length - 1);
  for (let i = bound.length - 1, least = 0; ranks && i >= 0; i--) {
    if (ranks[i + 1] > 0 && alarms[i + 1] > PAST_THE_NOISE * alarms[bound.length])
      least = Math.min(least, Math.log(alarms[i + 1] / ranks[i + 1]));
    bound[i] = least;
  }
  return curveThrough(ranking, (e) => falseCalls[e] / calls[e], bound);
}

/** Cumulative `sums` at any lfdr. */
export function sumBelow(sums: Float64Array, value: number): number {
  const steps = ladder();
  if (!(value >= 0)) return 0;
  const i = stepOf(steps, value);
  return sums[i] + (sums[i + 1] - sums[i]) * Math.min(1, (value - steps.lfdr[i]) / (steps.lfdr[i + 1] - steps.lfdr[i]));
}
