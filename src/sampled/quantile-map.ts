// A smooth law through a recording: z(x) is a spline between knots, with a predicted tail beyond each outer one.
// Knots start evenly spaced in z. More go wherever the recording's counts refute the curve, at any width.

import { logComplement } from "../noise/families/family.js";
import { logNormalDensity } from "../noise/families/normal.js";
import type { Law } from "../noise/law.js";
import { countAtMost } from "../numeric.js";
import { logUpperTail, zOfLogUpperTail } from "../wasm/normal.js";
import { type Ranks, valueOfRank } from "./ranks.js";
import { risingSpline } from "./spline.js";
import { fitTail } from "./tail.js";

export type QuantileMap = Pick<Law, "logPdf" | "logCdf" | "logSf" | "breaks">;

/** How many values each tail is fitted to: 25 of 100, 250 of a million. */
const tailSize = (size: number): number => Math.max(1, Math.floor(Math.min(size / 4, 8 * size ** 0.25)));
/** The first knots' distance in z: 0.9 for 100 values, 0.2 for a million. */
const knotSpacing = (size: number): number => 2 * size ** (-1 / 6);
/** No knot is added with fewer values than this beyond it. */
const LEAST_TAIL = 4;
const MOST_ROUNDS = 24;

/** The law through the points of these ranks, which ascend. */
function mapThrough(ranks: Ranks, knotRanks: number[]): QuantileMap {
  const knots = knotRanks.map((rank) => valueOfRank(ranks, rank));
  const zs = knotRanks.map((rank) => -zOfLogUpperTail(Math.log(rank / (ranks.size + 1))));
  const [lower, upper] = [-1, 1].map((side) => {
    const end = side < 0 ? 0 : knots.length - 1;
    const edge = knots[end];
    const expected = side < 0 ? knotRanks[end] : ranks.size + 1 - knotRanks[end];
    const outermost = (j: number): number => valueOfRank(ranks, side < 0 ? 1 + j : ranks.size - j);
    const tail = fitTail(Array.from({ length: Math.ceil(expected) - 1 }, (_, j) => side * (outermost(j) - edge)));
    const logMass = Math.log(expected / (ranks.size + 1));
    return {
      edge,
      slope: Math.exp(logMass + tail.logPdf(0) - logNormalDensity(zs[end])),
      logBeyond: (x: number): number => logMass + tail.logBeyond(side * (x - edge)),
      logPdf: (x: number): number => logMass + tail.logPdf(side * (x - edge)),
    };
  });
  const z = risingSpline(knots, zs, [lower.slope, upper.slope]);
  return {
    breaks: knots,
    logPdf(x) {
      if (x <= lower.edge) return lower.logPdf(x);
      return x >= upper.edge ? upper.logPdf(x) : logNormalDensity(z.value(x)) + Math.log(z.slope(x));
    },
    logCdf(x) {
      if (x <= lower.edge) return lower.logBeyond(x);
      return x >= upper.edge ? logComplement(upper.logBeyond(x)) : logUpperTail(-z.value(x));
    },
    logSf(x) {
      if (x >= upper.edge) return upper.logBeyond(x);
      return x <= lower.edge ? logComplement(lower.logBeyond(x)) : logUpperTail(z.value(x));
    },
  };
}

function firstKnots({ size }: Ranks): number[] {
  const outer = tailSize(size) + 0.5;
  const reach = zOfLogUpperTail(Math.log(outer / (size + 1)));
  const pieces = Math.ceil((2 * reach) / knotSpacing(size));
  const rankAt = (j: number): number => (size + 1) * Math.exp(logUpperTail(reach * (1 - (2 * j) / pieces)));
  const inner = Array.from({ length: Math.max(0, pieces - 1) }, (_, j) => rankAt(j + 1));
  return [...new Set([outer, ...inner, size + 1 - outer])];
}

/**
 * The ends of the window whose count most refutes the map, for each piece that has one. Windows are 1, 2, 4, … points
 * wide. One counts when its log likelihood ratio passes the log of the number of windows like it.
 */
function refutingWindows(ranks: Ranks, knotRanks: number[], map: QuantileMap): number[] {
  const { rank, size } = ranks;
  const expectedRank = ranks.x.map((x) => (size + 1) * Math.exp(map.logCdf(x)));
  const worst = new Map<number, { surprise: number; ends: number[] }>();
  for (let width = 1; width < rank.length; width *= 2) {
    const allowance = 1 + Math.log(rank.length / width);
    for (let i = 0, j = width; j < rank.length; i += Math.ceil(width / 4), j = i + width) {
      const [count, expected] = [rank[j] - rank[i], Math.max(expectedRank[j] - expectedRank[i], 1e-9)];
      const surprise = count * Math.log(count / expected) - count + expected - allowance;
      if (surprise <= 0) continue;
      const piece = countAtMost(knotRanks, (rank[i] + rank[j]) / 2);
      const ends = [rank[i], rank[j]]
        .map((end) => Math.max(LEAST_TAIL + 1, Math.min(end, size - LEAST_TAIL)))
        .filter((end) => size > 4 * LEAST_TAIL && !knotRanks.includes(end));
      if (ends.length > 0 && surprise > (worst.get(piece)?.surprise ?? 0)) worst.set(piece, { surprise, ends });
    }
  }
  return [...worst.values()].flatMap(({ ends }) => ends);
}

export function quantileMap(ranks: Ranks): QuantileMap {
  let knotRanks = firstKnots(ranks);
  let map = mapThrough(ranks, knotRanks);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const added = refutingWindows(ranks, knotRanks, map);
    if (added.length === 0) break;
    knotRanks = [...new Set([...knotRanks, ...added])].sort((a, b) => a - b);
    map = mapThrough(ranks, knotRanks);
  }
  return map;
}
