// What a rule is expected to get right and wrong.
import type { Cells } from "../counts/cells.js";
import { type Fit, populationOf } from "../fit/fitted.js";
import { clamp } from "../numeric.js";
import { logUpperTail } from "../wasm/normal.js";
import type { Interval } from "./curve.js";

export interface Regions {
  /** The values called signal: closed intervals in ascending order, whose ends may be infinite. */
  intervals: Interval[];
  /** Among as many values as were fitted: the calls, the calls that are noise, and the signals not called. */
  expectedCalls: number;
  expectedFalse: number;
  expectedMissed: number;
}

/** The share of the noise between z = `from` and `to` that lies in the first `part` of that range. */
function noisePart(from: number, to: number, part: number): number {
  if (part === 0 || part === 1) return part;
  const side = from + to > 0 ? 1 : -1;
  const relative = (z: number): number => Math.expm1(logUpperTail(side * z) - logUpperTail(side * from));
  return clamp(relative(from + part * (to - from)) / relative(to) || part, 0, 1);
}

/** Where an interval starts and ends in the piece from `from` to `to`, as parts of it. */
function overlap(interval: Interval, from: number, to: number, isAtom: boolean): [number, number] {
  if (!isAtom && to - from < Infinity) {
    const partAt = (x: number): number => clamp((x - from) / (to - from) || 0, 0, 1);
    return [partAt(interval.from), partAt(interval.to)];
  }
  // Such a piece is called whole or not at all.
  const inside = (from + to) / 2;
  return [interval.from > inside ? 1 : 0, interval.to >= inside ? 1 : 0];
}

export function regionsOf(intervals: readonly Interval[], fit: Fit, n: number = populationOf(fit)): Regions {
  const { pieces, noiseShare, counts } = fit;
  const { cuts, z, atom, mass, noiseMass } = pieces;
  const edges = counts.noise.edges.x; // the intervals lie on the cells' own edges, not on rounding boundaries
  let calls = 0;
  let falseCalls = 0;
  let missed = 0;
  for (let j = 0, first = 0; j < mass.length; j++) {
    const from = edges[cuts[j] | 0];
    const to = edges[cuts[j + 1] | 0];
    let part = 0;
    let noise = 0;
    while (first < intervals.length && intervals[first].to < from) first++;
    for (let i = first; i < intervals.length && intervals[i].from <= to; i++) {
      const [start, end] = overlap(intervals[i], from, to, atom[j] === 1);
      part += end - start;
      noise += noisePart(z[j], z[j + 1], end) - noisePart(z[j], z[j + 1], start);
    }
    calls += part * mass[j];
    falseCalls += noise * noiseShare * noiseMass[j];
    missed += Math.max(0, (1 - part) * mass[j] - (1 - noise) * noiseShare * noiseMass[j]);
  }
  const copies = intervals.map((interval) => ({ ...interval }));
  return { intervals: copies, expectedCalls: n * calls, expectedFalse: n * falseCalls, expectedMissed: n * missed };
}

/** How many of the counted values lie in the intervals, if each cell's are spread evenly over its range. */
export function callsAmong(intervals: readonly Interval[], { count, min, max }: Cells): number {
  let calls = 0;
  for (const interval of intervals) {
    for (let i = 0; i < count.length; i++) {
      const [start, end] = overlap(interval, min[i], max[i], min[i] === max[i]);
      calls += count[i] * (end - start);
    }
  }
  return calls;
}
