// Groups the axis's cells. A grouping starts as a mark on each edge where it cuts.
import { borrow, copyIn, exported, withScratch } from "../wasm/instance.js";
import type { Axis } from "./axis.js";

interface Exports {
  markPeaks(below: number, z: number, from: number, to: number, widest: number, threshold: number, marks: number): void;
}

export const noMarks = (axis: Axis): Uint8Array => new Uint8Array(axis.z.length);

/** The cells on either side of the centre number fewer than this power of two. */
const HALF_SPAN = 2 ** 14;

/**
 * Halves the cells between edges `from` and `to` until no group `isTooWide`. Groups are aligned powers of two, so the
 * cells in one are equally wide.
 */
export function halve(
  axis: Axis,
  [from, to]: readonly [number, number],
  isTooWide: (a: number, b: number) => boolean,
  marks: Uint8Array,
): void {
  function split(start: number, span: number): void {
    const a = Math.max(start, from);
    const b = Math.min(start + span, to);
    if (b - a < 2 || !isTooWide(a, b)) return;
    const middle = start + span / 2;
    if (middle > a && middle < b) marks[middle] = 1;
    split(start, span / 2);
    split(middle, span / 2);
  }
  split(axis.centre - HALF_SPAN, 2 * HALF_SPAN);
}

/** The marks, and more around each peak in the ranges, up to `widest` cells wide, that is `threshold` errors high. */
export function markPeaks(
  { modelledBelow, z }: Pick<Axis, "modelledBelow" | "z">,
  ranges: readonly (readonly [number, number])[],
  { widest, threshold }: { widest: number; threshold: number },
  marks: Uint8Array,
): Uint8Array {
  return withScratch(() => {
    const more = borrow(Uint8Array, marks.length);
    more.set(marks);
    const [below, edges] = [copyIn(modelledBelow), copyIn(z)];
    for (const [from, to] of ranges)
      exported<Exports>().markPeaks(below, edges, from, to, widest, threshold, more.byteOffset);
    return more.slice();
  });
}

/** The marked edges in order, with the axis's two ends. */
export function markedEdges({ nearest }: Axis, marks: Uint8Array): number[] {
  const last = marks.length - 1;
  const edges = [0];
  for (let e = 1; e < last; e++) {
    if (!marks[e]) continue;
    const edge = nearest ? nearest[e] : e;
    if (edge > edges[edges.length - 1] && edge < last) edges.push(edge);
  }
  edges.push(last);
  return edges;
}
