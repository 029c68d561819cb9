// A smooth map z(x) through a recording: a spline between knots, with a predicted tail beyond each outer one.
// Knots start evenly spaced in z. More go wherever the recording's counts refute the curve, at any width.
import type { Warp } from "../../noise/warp.js";
import { type ZMap, zAlong } from "../../noise/z-map.js";
import { countAtMost } from "../../numeric.js";
import { upperTail, zOfLogUpperTail } from "../../wasm/normal.js";
import { type Ranks, valueOfRank } from "./ranks.js";
import { type Point, splineThrough } from "./spline.js";
import { predictTail } from "./tail.js";

/** How many values each tail is fitted to: 25 of 100, 250 of 10,000, and never more than 1,000. */
const tailSize = (size: number): number => Math.max(1, Math.floor(Math.min(size / 4, 2.5 * Math.sqrt(size), 1000)));
/** The first knots' distance in z: 0.9 for 100 values, 0.2 for a million. */
const knotSpacing = (size: number): number => 2 * size ** (-1 / 6);
/** No knot is added with fewer values than this beyond it. */
const LEAST_TAIL = 4;
/** A chance hole in the noise would make signal of all that falls in it, so a hole needs this many more nats. */
const HOLE_COST = 6;
const MOST_ROUNDS = 24;

/** The predicted points below (−1) or above (1) the value of this rank, outwards. An edge at 0 is neared in logs. */
function tailBeyond({ support }: Warp, ranks: Ranks, rank: number, side: 1 | -1): Point[] {
  const edge = valueOfRank(ranks, rank);
  const inLogs = side < 0 && support[0] === 0;
  const fromEnd = side < 0 ? rank : ranks.size + 1 - rank;
  const excesses = Array.from({ length: Math.ceil(fromEnd) - 1 }, (_, j) => {
    const x = valueOfRank(ranks, side < 0 ? 1 + j : ranks.size - j);
    return inLogs ? Math.log(edge / x) : side * (x - edge);
  });
  return predictTail(excesses).map(({ excess, beyond }) => ({
    x: inLogs ? edge * Math.exp(-excess) : edge + side * excess,
    z: side * zOfLogUpperTail(Math.log((beyond * fromEnd) / (ranks.size + 1))),
  }));
}

/** The map through the values of these ranks, which ascend. */
function mapThrough(frame: Warp, ranks: Ranks, knotRanks: number[]): ZMap {
  const below = tailBeyond(frame, ranks, knotRanks[0], -1).reverse();
  const above = tailBeyond(frame, ranks, knotRanks[knotRanks.length - 1], 1);
  const zOf = (rank: number): number => -zOfLogUpperTail(Math.log(rank / (ranks.size + 1)));
  return splineThrough(frame, [
    ...below,
    ...knotRanks.map((rank) => ({ x: valueOfRank(ranks, rank), z: zOf(rank) })),
    ...above,
  ]);
}

/** Knots go at known points, so at the ends of a pile of tied values rather than inside it. */
function firstKnots({ rank, size }: Ranks): number[] {
  const around = (wanted: number): number[] => [-1, 0].map((offset) => rank[countAtMost(rank, wanted) + offset]);
  const outer = tailSize(size) + 0.5;
  const [[before], [, after]] = [around(outer), around(size + 1 - outer)];
  const first = before > LEAST_TAIL ? before : outer;
  const last = after <= size - LEAST_TAIL ? after : size + 1 - outer;

  const reach = zOfLogUpperTail(Math.log(outer / (size + 1)));
  const pieces = Math.ceil((2 * reach) / knotSpacing(size));
  const inner = Array.from({ length: pieces - 1 }, (_, j) => {
    const wanted = (size + 1) * upperTail(reach * (1 - (2 * (j + 1)) / pieces));
    const [below, above] = around(wanted);
    return wanted - below < above - wanted ? below : above;
  });
  return [first, ...new Set(inner.filter((known) => known > first && known < last)), last];
}

/**
 * The ends of the window whose count most refutes the map, for each piece that has one. Windows are 1, 2, 4, … points
 * wide. One counts when its log likelihood ratio passes the log of the number of windows like it.
 */
function refutingWindows(ranks: Ranks, knotRanks: number[], map: ZMap): number[] {
  const { rank, size } = ranks;
  const zOf = zAlong(map);
  const expectedRank = ranks.x.map((x) => (size + 1) * upperTail(-zOf(x)));
  const worst = new Map<number, { surprise: number; ends: number[] }>();
  for (let width = 1; width < rank.length; width *= 2) {
    const allowance = 1 + Math.log(rank.length / width);
    for (let i = 0, j = width; j < rank.length; i += Math.ceil(width / 4), j = i + width) {
      const [count, expected] = [rank[j] - rank[i], Math.max(expectedRank[j] - expectedRank[i], 1e-9)];
      const surprise =
        count * Math.log(count / expected) - count + expected - allowance - (count < expected ? HOLE_COST : 0);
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

export function quantileMap(frame: Warp, ranks: Ranks): ZMap {
  let knotRanks = firstKnots(ranks);
  let map = mapThrough(frame, ranks, knotRanks);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const added = refutingWindows(ranks, knotRanks, map);
    if (added.length === 0) break;
    knotRanks = [...new Set([...knotRanks, ...added])].sort((a, b) => a - b);
    map = mapThrough(frame, ranks, knotRanks);
  }
  return map;
}
