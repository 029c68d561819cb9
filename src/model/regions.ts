// What a rule is expected to get right and wrong.
import type { Pieces } from "../density/piece.js";
import { clamp } from "../numeric.js";
import type { Interval } from "../wasm/curve.js";
import { logUpperTail } from "../wasm/normal.js";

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

/** `edges` are the cells' edges, on which the intervals were found. */
export function regionsOf(
  intervals: Interval[],
  pieces: Pieces,
  edges: Float64Array,
  share: number,
  n: number,
): Regions {
  let [calls, falseCalls, missed] = [0, 0, 0];
  for (let j = 0, first = 0; j < pieces.mass.length; j++) {
    const [from, to] = [edges[pieces.cuts[j]], edges[pieces.cuts[j + 1]]];
    const whole = pieces.atom[j] || !(to - from < Infinity);
    const inside = from === -Infinity ? from : to === Infinity ? to : (from + to) / 2;
    let [part, noise] = [0, 0];
    while (intervals[first]?.to < from) first++;
    for (let i = first; intervals[i]?.from <= to; i++) {
      const [start, end] = whole
        ? [+(intervals[i].from > inside), +(intervals[i].to >= inside)]
        : [intervals[i].from, intervals[i].to].map((x) => clamp((x - from) / (to - from) || 0, 0, 1));
      part += end - start;
      noise += noisePart(pieces.z[j], pieces.z[j + 1], end) - noisePart(pieces.z[j], pieces.z[j + 1], start);
    }
    const [mass, noiseMass] = [pieces.mass[j], share * pieces.noiseMass[j]];
    calls += part * mass;
    falseCalls += noise * noiseMass;
    missed += Math.max(0, (1 - part) * mass - (1 - noise) * noiseMass);
  }
  const copies = intervals.map((interval) => ({ ...interval }));
  return { intervals: copies, expectedCalls: n * calls, expectedFalse: n * falseCalls, expectedMissed: n * missed };
}
