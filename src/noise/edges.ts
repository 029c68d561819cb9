// The cells' edges. There are some thousands, so no noise model keeps its own: those of the latest few are cached.
//
// Their z is the costly part, and it is the same in any units. So it is found in standard units, once for a shape.
// Only a model's saved data go into that, so a model gives the same bits whether it was made or opened, first or later.
import { clamp, countAtMost } from "../numeric.js";
import { centredFrame } from "./choose-layout.js";
import { cellEdges, type Layout } from "./layout.js";
import { type Recent, recent } from "./recent.js";
import { type ZMap, zAlong } from "./z-map.js";

/** @internal The cells' edges, in data units and on the z axis. Nothing may change them, as they are shared. */
export interface Edges {
  x: Float64Array;
  z: Float64Array;
}

/** Cells, with the map that puts them on the z axis. */
interface Placed {
  map: ZMap;
  layout: Layout;
}

/** On the z axis this stands for infinity, so that widths and squares stay finite. */
export const ENDLESS_Z = 1e6;
/** A layout holds only 30 bits of its law's centre and scale, so it may miss its standard form by this many scales. */
const STEADYING = 2 ** -28;
/** Within this many times its uncertainty from an end of the support, an edge's z depends on the units. */
const UNSURE_REACH = 2 ** 12;

// An entry takes up to 128 KB, and usually under half of that.
const edgesByNoise: Recent<Placed, Edges> = recent(8);
const zByShape: Recent<string, Float64Array> = recent(64);

const idsOfKnots = new WeakMap<object, number>();
let lastId = 0;

function keyOf({ map, layout }: Placed): string {
  if (!idsOfKnots.has(map.s)) idsOfKnots.set(map.s, ++lastId);
  const { origin, gain, mirror, clamps, fineFrom, fineTo, fineShift } = layout;
  const frames = [map.support[0], map.support[1], map.centre, map.scale, origin, gain, mirror];
  return [idsOfKnots.get(map.s), ...frames, ...clamps, fineFrom, fineTo, fineShift].join();
}

/** The same map and cells on the axis u = (x − location)/unit; none if they have no such form, or need none. */
function inStandardUnits({ map, layout }: Placed): Placed | undefined {
  const [low, high] = map.support;
  const like = (frame: Partial<ZMap>, cells: Partial<Layout>, location: number, unit: number): Placed | undefined => {
    const standard = { map: { ...map, ...frame }, layout: { ...layout, ...cells } };
    const { origin, gain } = standard.layout;
    const miss =
      Math.abs((layout.origin - location) / unit - origin) * gain + Math.abs((layout.gain * unit) / gain - 1);
    return miss < STEADYING ? standard : undefined;
  };
  if (low === -Infinity) {
    return high === Infinity ? like({ centre: 0, scale: 1 }, centredFrame(0, 1), map.centre, map.scale) : undefined;
  }
  if (low === 0 && high === 1) return undefined;
  if (high < Infinity) return like({ support: [0, 2] }, { origin: 0, gain: 1 }, low, (high - low) / 2);
  // Cells that shrink towards the edge start a power of two before it.
  const margin = 2 ** Math.round(Math.log2((low - layout.origin) * layout.gain));
  const cells = layout.mirror === 0 ? { origin: -margin, gain: 1 } : centredFrame(1, map.scale);
  return like({ support: [0, Infinity], centre: 0 }, cells, low, Math.exp(map.centre));
}

function zOfEdges({ map: { support, centre, scale, s, w, slope }, layout }: Placed): Float64Array {
  return cellEdges(layout, [...support, centre, scale, ENDLESS_Z, s.length].concat(s, w, slope));
}

/** The values between which an edge has its standard z. Beyond, it has overflowed, or is too near an end. */
function sureRange({ map, layout: { origin, gain } }: Placed): [number, number] {
  const [low, high] = map.support;
  const reach = (end: number, margin: number): number =>
    UNSURE_REACH * (Math.abs(margin) + Number.EPSILON * Math.max(Math.abs(end), Math.abs(origin)));
  if (high === Infinity) return [low === -Infinity ? low : low + reach(low, 0), Number.MAX_VALUE];
  // The standard cells between two ends have no margins.
  return [low + reach(low, low - origin), high - reach(high, origin + 2 / gain - high)];
}

/** `shared`, but with the model's own z for the edges outside `sureRange`. It is copied only if they differ. */
function withOwnEnds(noise: Placed, x: Float64Array, shared: Float64Array): Float64Array {
  const [first, last] = sureRange(noise).map((value) => countAtMost(x, value));
  const zOf = zAlong(noise.map);
  let z = shared;
  function redo(from: number, to: number): void {
    for (let e = from; e < to; e++) {
      const own = clamp(zOf(x[e]), z[e - 1], shared[to] ?? ENDLESS_Z);
      if (own === z[e]) continue;
      if (z === shared) z = shared.slice();
      z[e] = own;
    }
  }
  redo(1, first);
  redo(last, x.length);
  return z;
}

/** @internal */
export function edgesOf(noise: Placed & { step?: number; sampleSize?: number }): Edges {
  return edgesByNoise(noise, () => {
    const x = cellEdges(noise.layout);
    // Counts and recordings have units of their own.
    const standard = noise.step || noise.sampleSize ? undefined : inStandardUnits(noise);
    if (!standard) return { x, z: zByShape(keyOf(noise), () => zOfEdges(noise)) };
    const shared = zByShape(keyOf(standard), () => zOfEdges(standard));
    return { x, z: withOwnEnds(noise, x, shared) };
  });
}
