// Probabilities as functions of the value, and the labels that they give.

import { cellCount, type Layout, MOST_CELLS, useLayout } from "../noise/layout.js";
import { CHUNK } from "../wasm/chunks.js";
import { borrow, copyIn, exported, KEPT_BYTES, keptBytes, withScratch } from "../wasm/instance.js";
import type { Labels, Probabilities } from "./output.js";
import { labelScores, type PassInput, pass } from "./pass.js";

/** Piece i spans the cells from `cuts[i]` up to `cuts[i + 1]`; its logarithm runs from `ends[2i]` to `ends[2i + 1]`. */
export interface Curve {
  layout: Layout;
  cuts: Uint16Array;
  ends: Float64Array;
}

/** A closed interval. */
export interface Interval {
  from: number;
  to: number;
}

interface Exports {
  tabulateCurve(table: number, pieces: number, cuts: number, ends: number): void;
  evaluateCurve(table: number, values: number, length: number): void;
  evaluateUntabulated(pieces: number, cuts: number, ends: number, values: number, length: number): void;
  findCrossings(table: number, cells: number, level: number, crossings: number): number;
  boundaryAt(position: number, side: 0 | 1): number;
  labelIntervals(values: number, length: number, edges: number, pairs: number, labels: number): void;
}

const TABLE_BYTES = 16 * (MOST_CELLS + 1);
/** Each inner interval costs a pass of comparisons. Past this many, looking up the curve is quicker. */
const MOST_COMPARED = 4;
/** A table costs as much as some hundreds of values do without one. */
const MOST_UNTABULATED = 128;

/** The curves whose tables are in the kept bytes, and the next table to give up. */
const tabulated: Curve[] = [];
let next = 0;

function tableOf(curve: Curve): number {
  useLayout(curve.layout);
  let index = tabulated.indexOf(curve);
  if (index < 0) {
    index = next;
    next = (next + 1) % Math.floor(KEPT_BYTES / TABLE_BYTES);
    tabulated[index] = curve;
    const table = keptBytes() + index * TABLE_BYTES;
    exported<Exports>().tabulateCurve(table, curve.cuts.length - 1, copyIn(curve.cuts), copyIn(curve.ends));
  }
  return keptBytes() + index * TABLE_BYTES;
}

/** Replaces each of the doubles at `address` with the curve there. */
export function applyCurve(curve: Curve, address: number, length: number): void {
  const wasm = exported<Exports>();
  withScratch(() => {
    if (length > MOST_UNTABULATED || tabulated.includes(curve))
      return wasm.evaluateCurve(tableOf(curve), address, length);
    useLayout(curve.layout);
    wasm.evaluateUntabulated(curve.cuts.length - 1, copyIn(curve.cuts), copyIn(curve.ends), address, length);
  });
}

/** Writes the curve at each value to `out`; NaN where one is missing. */
export function evaluateCurve(curve: Curve, input: PassInput, out: Probabilities): void {
  withScratch(() => pass(input, out, (address, length) => applyCurve(curve, address, length)));
}

/** Exactly the doubles at which the curve is at most `level`. */
export function intervalsBelow(curve: Curve, level: number): Interval[] {
  return withScratch(() => {
    const [wasm, cells] = [exported<Exports>(), cellCount(curve.layout)];
    const crossings = borrow(Float64Array, 2 * cells);
    const found = wasm.findCrossings(tableOf(curve), cells, level, crossings.byteOffset);
    const least = curve.layout.clamps[0] - curve.layout.clamps[3];
    const intervals: Interval[] = [];
    for (let i = 0; i < found; i += 2) {
      const from = crossings[i] <= least ? -Infinity : wasm.boundaryAt(crossings[i], 1);
      const to = i + 1 < found ? wasm.boundaryAt(crossings[i + 1], 0) : Infinity;
      if (from <= to) intervals.push({ from, to });
    }
    return intervals;
  });
}

/** Writes 1 to `out` where the curve is at most `level`, which is within `intervals`, and 0 elsewhere. */
export function labelBelow(
  curveOf: () => Curve,
  level: number,
  intervals: readonly Interval[],
  input: PassInput,
  out: Labels,
): void {
  withScratch(() => {
    const wasm = exported<Exports>();
    const labels = borrow(Uint8Array, CHUNK);
    const inner = intervals.filter(({ from, to }) => from > -Infinity && to < Infinity);
    const upper = intervals.find(({ to }) => to === Infinity)?.from ?? Number.NaN;
    const lower = intervals.find(({ from }) => from === -Infinity)?.to ?? Number.NaN;
    const edges = copyIn([upper, lower, ...inner.flatMap(({ from, to }) => [from, to])]);
    const curve = inner.length > MOST_COMPARED ? curveOf() : undefined;
    const work = (address: number, length: number): void => {
      if (curve) {
        applyCurve(curve, address, length);
        labelScores(address, length, level, labels);
      } else wasm.labelIntervals(address, length, edges, inner.length + 1, labels.byteOffset);
    };
    pass(input, out, work, labels);
  });
}
