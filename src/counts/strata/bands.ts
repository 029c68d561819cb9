// A stratum keeps its counts in bands: runs of cells, a few to each unit of the noise's z.
import { centreEdge } from "../../noise/layout.js";
import type { Noise } from "../../noise/noise.js";
import { LAST_Z } from "../../noise/z-map.js";
import type { Axis } from "../axis.js";
import { halve, markedEdges } from "../cuts.js";

export interface Bands {
  count: number;
  /** The edges of cells at which the bands are cut. */
  cuts: readonly number[];
  /** The band of each cell, at 1 + its index. At 0, for a missing value, is `count`. */
  ofSlot: Uint8Array;
}

export const MOST_BANDS = 191;
/** Saved summaries depend on these widths. They are not round, so that no last digit of a z decides a cut. */
export const widestBand = (z: number): number => Math.max(0.1371, z / (z < 12.03 ? 20.3 : 3.03));
const WIDENING = 1.19;

function cutBands({ data, edges: { z } }: Noise): Bands {
  const axis = { centre: centreEdge(data.layout) } as Axis;
  for (let factor = 1; ; factor *= WIDENING) {
    const isTooWide = (a: number, b: number): boolean => {
      const nearest = Math.max(0, z[a], -z[b]);
      return nearest < LAST_Z && z[b] - z[a] > factor * widestBand(nearest);
    };
    const marks = new Uint8Array(z.length);
    halve(axis, [0, z.length - 1], isTooWide, marks);
    const cuts = markedEdges(axis, marks);
    const count = cuts.length - 1;
    if (count > MOST_BANDS) continue;
    const ofSlot = new Uint8Array(z.length).fill(count, 0, 1);
    for (let band = 0; band < count; band++) ofSlot.fill(band, cuts[band] + 1, cuts[band + 1] + 1);
    return { count, cuts, ofSlot };
  }
}

const known = new WeakMap<Noise, Bands>();

export function bandsOf(noise: Noise): Bands {
  if (!known.has(noise)) known.set(noise, cutBands(noise));
  return known.get(noise) as Bands;
}
