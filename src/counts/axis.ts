// The counts as the stages see it: counts between edges on the noise's z axis, with rounding and clipping undone.

import { centreEdge } from "../noise/layout.js";
import { type Edges, ENDLESS_Z, type Noise } from "../noise/noise.js";
import { zAlong } from "../noise/z-map.js";
import { clamp, countAtMost } from "../numeric.js";
import { countsBelow } from "./cells.js";
import { type Counts, worthOf } from "./counts.js";
import { findPile } from "./rounding/clipping.js";
import { findRounding } from "./rounding/rounding.js";

export interface Axis extends Edges {
  /** The count in the cells before each edge, and the same without the values that stage 1 must not see. */
  below: Float64Array;
  modelledBelow: Float64Array;
  total: number;
  /** What one value is worth as evidence: under 1 if the noise is known only from a recording. */
  worth: number;
  /** The edge from which cells group in powers of two. */
  centre: number;
  /** For each edge, the one that separates the same rounded values and lies nearest their true boundary. */
  nearest?: Int32Array;
  /** Runs of cells, as first and last edge, that each stand for one interval as a whole. */
  atoms: (readonly [number, number])[];
  /** The edge where the values end that were rounded onto the start of the support, if any were and it is no law of counts. */
  roundedToStart?: number;
  /** A run of cells whose counts are known only as a sum, since a list of the most extreme values left them out. */
  omitted?: readonly [number, number];
}

/** Stage 1 models the values within this z. The noise has 1e-23 of its mass beyond, so all there is signal. */
export const FAR_Z = 10;

/** The edges between which lie the cells that reach within `FAR_Z`. */
export const innerEdges = ({ z }: Axis): [number, number] => [countAtMost(z, -FAR_Z) - 1, countAtMost(z, FAR_Z)];

/** Runs of cells inside the support where the noise has no mass. */
function gapsOf({ x, z }: Edges): [number, number][] {
  const gaps: [number, number][] = [];
  for (let e = countAtMost(z, -FAR_Z), end = countAtMost(z, FAR_Z) - 1; e < end; e++) {
    if (z[e] < z[e + 1] || x[e] === x[e + 1]) continue;
    const last = gaps.at(-1);
    if (last?.[1] === e) last[1]++;
    else gaps.push([e, e + 1]);
  }
  return gaps;
}
const gapsByEdges = new WeakMap<Float64Array, [number, number][]>();

function gapsIn({ edges }: Noise): [number, number][] {
  const gaps = gapsByEdges.get(edges.z) ?? gapsOf(edges);
  gapsByEdges.set(edges.z, gaps);
  return gaps;
}

/** The z of each moved edge, each edge's `nearest`, and the cells that hold a single rounded value. */
function followRounding(noise: Noise, x: Float64Array): Pick<Axis, "z" | "nearest" | "atoms"> {
  const { edges } = noise;
  const [z, nearest] = [edges.z.slice(), new Int32Array(x.length)];
  const atoms: [number, number][] = [];
  const zOf = zAlong(noise.data.map);
  for (let first = 0, end = 1; first < x.length; first = end++) {
    let best = first;
    for (; end < x.length && x[end] === x[first]; end++)
      if (edges.x[end] - x[first] < x[first] - edges.x[best]) best = end;
    const moved = x[first] === edges.x[first] ? edges.z[first] : zOf(x[first]);
    const value = clamp(moved, first ? z[first - 1] : -ENDLESS_Z, ENDLESS_Z);
    for (let e = first; e < end; e++) {
      z[e] = value;
      nearest[e] = best;
    }
    const coarse = first > 0 && x[first] - x[first - 1] > 1.5 * (edges.x[first] - edges.x[first - 1]);
    if (coarse && z[first] > -FAR_Z && z[first - 1] < FAR_Z) atoms.push([nearest[first - 1], best]);
  }
  return { z, nearest, atoms };
}

export function axisOf(counts: Counts): Axis {
  const { noise, occupied: cells, count: total } = counts;
  const { layout } = noise.data;
  const rounding = findRounding(noise.data, noise.edges, cells);
  const x = rounding ?? noise.edges.x;
  let { z, nearest, atoms } = rounding ? followRounding(noise, x) : { z: noise.edges.z, nearest: undefined, atoms: [] };

  // Values that noise cannot give are signal for certain, like the far ones.
  const impossible = rounding ? [] : gapsIn(noise);
  const below = countsBelow(cells, x.length - 1);
  let modelledBelow = below;
  if (impossible.length) {
    const isPossible = (cell: number): boolean => impossible.every(([from, to]) => cell < from || cell >= to);
    const count = cells.count.map((count, i) => (isPossible(cells.cell[i]) ? count : 0));
    modelledBelow = countsBelow({ cell: cells.cell, count }, x.length - 1);
    atoms.push(...impossible);
  }

  for (const side of [-1, 1] as const) {
    const cell = findPile(z, modelledBelow, side);
    if (cell === undefined) continue;
    z = side > 0 ? z.slice().fill(ENDLESS_Z, cell + 1) : z.slice().fill(-ENDLESS_Z, 0, cell + 1);
    atoms.push([nearest?.[cell] ?? cell, nearest?.[cell + 1] ?? cell + 1]);
  }
  const isAtStart = nearest && !noise.data.step && cells.min[0] === noise.support[0];
  const roundedToStart = isAtStart ? nearest?.[countAtMost(z, -ENDLESS_Z)] : undefined;
  const worth = worthOf(counts);
  return { x, z, below, modelledBelow, total, worth, centre: centreEdge(layout), nearest, atoms, roundedToStart };
}
