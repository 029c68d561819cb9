// Probabilities as functions of the value, and the labels that they give.

import { cellCount, type Layout, MOST_CELLS, useLayout } from "../noise/layout.js";
import type { Values } from "../values.js";
import { CHUNK, forEachChunk } from "../wasm/chunks.js";
import { borrow, copyIn, exported, KEPT_BYTES, keptBytes, withScratch } from "../wasm/instance.js";

/** Piece i spans the cells from `cuts[i]` up to `cuts[i + 1]`; its logarithm runs from `ends[2i]` to `ends[2i + 1]`. */
export interface Curve {
  layout: Layout;
  cuts: Float64Array;
  ends: Float64Array;
}

/** A closed interval. */
export interface Interval {
  from: number;
  to: number;
}

/** What a pass reads. `refuse` is called, and must throw, if a value lies outside `range`. */
export interface PassInput {
  where: string;
  values: Values;
  guard?: { range: readonly [number, number]; refuse: () => void };
}

interface Exports {
  tabulateCurve(table: number, pieces: number, cuts: number, ends: number): void;
  evaluateCurve(table: number, values: number, length: number): void;
  findCrossings(table: number, cells: number, level: number, crossings: number): number;
  boundaryAt(position: number, side: 0 | 1): number;
  labelIntervals(values: number, length: number, edges: number, pairs: number, labels: number): void;
  labelScores(scores: number, length: number, level: number, labels: number): void;
  anyOutside(values: number, length: number, least: number, greatest: number): number;
}

const TABLE_BYTES = 16 * (MOST_CELLS + 1);
/** Each inner interval costs a pass of comparisons. Past this many, looking up the curve is quicker. */
const MOST_COMPARED = 4;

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

/** Runs `work` on each chunk, and copies to `out` what it left in `labels`, or else in the chunk itself. */
function pass(
  { where, values, guard }: PassInput,
  out: Uint8Array | Float64Array,
  work: (address: number, length: number) => void,
  labels?: Uint8Array,
): void {
  forEachChunk(where, values, (address, length, start, chunk) => {
    if (guard && exported<Exports>().anyOutside(address, length, ...guard.range)) guard.refuse();
    work(address, length);
    const results = labels ?? chunk;
    out.set(length === CHUNK ? results : results.subarray(0, length), start);
  });
}

/** Writes the curve at each value to `out`; NaN where one is missing. */
export function evaluateCurve(curve: Curve, input: PassInput, out: Float64Array): void {
  withScratch(() => {
    const table = tableOf(curve);
    pass(input, out, (address, length) => exported<Exports>().evaluateCurve(table, address, length));
  });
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
  curve: Curve,
  level: number,
  intervals: readonly Interval[],
  input: PassInput,
  out: Uint8Array,
): void {
  withScratch(() => {
    const wasm = exported<Exports>();
    const labels = borrow(Uint8Array, CHUNK);
    const inner = intervals.filter(({ from, to }) => from > -Infinity && to < Infinity);
    const upper = intervals.find(({ to }) => to === Infinity)?.from ?? Number.NaN;
    const lower = intervals.find(({ from }) => from === -Infinity)?.to ?? Number.NaN;
    const edges = copyIn([upper, lower, ...inner.flatMap(({ from, to }) => [from, to])]);
    const compare = (address: number, length: number): void =>
      wasm.labelIntervals(address, length, edges, inner.length + 1, labels.byteOffset);
    const lookUp = (address: number, length: number): void => {
      wasm.evaluateCurve(tableOf(curve), address, length);
      wasm.labelScores(address, length, level, labels.byteOffset);
    };
    pass(input, out, inner.length > MOST_COMPARED ? lookUp : compare, labels);
  });
}
