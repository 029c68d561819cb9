// The map from values to positions and cells. assembly/counts/layout.ts gives its formula.
import { borrow, copyIn, exported, withScratch } from "../wasm/instance.js";

export interface Layout {
  origin: number;
  gain: number;
  mirror: number;
  /** The clamps on the two keys: least and greatest rising, least and greatest falling. */
  clamps: readonly [number, number, number, number];
  /** The positions, multiples of `COARSE`, between which cells are fine. */
  fineFrom: number;
  fineTo: number;
  /** A fine cell is 2^fineShift positions wide. */
  fineShift: number;
}

interface Exports {
  useLayout(numbers: number): void;
  positionOf(x: number): number;
  valueNear(position: number): number;
  slotOf(x: number): number;
  cellEdges(cells: number, edges: number, map: number, z: number): void;
}

/** Positions in an octave, and in a coarse cell. */
export const OCTAVE: number = 2 ** 20;
export const COARSE: number = 2 ** 18;
export const KEY_OF_ONE = 0x3ff00000;
/** No layout has more cells. */
export const MOST_CELLS = 16_000;

const offsetAt = (position: number, fineShift: number): number => (position >> fineShift) - position / COARSE;

/** The number of cells below position 0. */
export function centreEdge({ clamps, fineFrom, fineShift }: Layout): number {
  return -(Math.floor((clamps[0] - clamps[3]) / COARSE) + offsetAt(fineFrom, fineShift));
}

export function cellCount(layout: Layout): number {
  const { clamps, fineTo, fineShift } = layout;
  return centreEdge(layout) + Math.floor((clamps[1] - clamps[2]) / COARSE) + offsetAt(fineTo, fineShift) + 1;
}

let current: Layout | undefined;

/** Makes the WASM functions use `layout`. */
export function useLayout(layout: Layout): void {
  if (layout === current) return;
  const { origin, gain, mirror, clamps, fineFrom, fineTo, fineShift } = layout;
  const offsets = [offsetAt(fineFrom, fineShift), offsetAt(fineTo, fineShift), centreEdge(layout) + 1];
  withScratch(() => exported<Exports>().useLayout(copyIn([origin, gain, mirror, ...clamps, ...offsets, fineShift])));
  current = layout;
}

function under(layout: Layout): Exports {
  useLayout(layout);
  return exported<Exports>();
}

export const positionOf = (layout: Layout, x: number): number => under(layout).positionOf(x);
export const valueNear = (layout: Layout, position: number): number => under(layout).valueNear(position);
export const cellOf = (layout: Layout, x: number): number => under(layout).slotOf(x) - 1;

/** The cells' edges in data units, from −∞ to ∞; or their z, given a map as assembly/counts/z-edges.ts lays it out. */
export function cellEdges(layout: Layout, map?: readonly number[]): Float64Array {
  return withScratch(() => {
    const cells = cellCount(layout);
    const [x, z] = [borrow(Float64Array, cells + 1), borrow(Float64Array, cells + 1)];
    under(layout).cellEdges(cells, x.byteOffset, map ? copyIn(map) : 0, z.byteOffset);
    return (map ? z : x).slice();
  });
}
