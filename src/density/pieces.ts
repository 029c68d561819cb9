// Stage 1's result in the form that the later stages read: the axis in a few hundred pieces, with f̂ and f0 in each.
import { type Axis, FAR_Z, innerEdges } from "../axis/axis.js";
import { halve, markedEdges, noMarks } from "../axis/cuts.js";
import { LAST_Z } from "../noise/z-map.js";
import { countAtMost } from "../numeric.js";
import { kernelCounts, normalMasses } from "../wasm/mixture.js";
import type { Masses } from "../wasm/share.js";
import type { Estimate } from "./estimate.js";
import { BACKGROUND } from "./mixture/kinds.js";

export interface Pieces extends Masses {
  /** The pieces' edges: as edges of cells, in data units, and on the z axis. */
  cuts: Float64Array;
  x: Float64Array;
  z: Float64Array;
  /** 1 for a piece that stands for one interval as a whole: a rounded value, or a pile. */
  atom: Float64Array;
  /** The values in each piece. */
  count: Float64Array;
}

/** Whether piece j lies beyond the values that stage 1 models. */
export const isFar = ({ z }: Pick<Pieces, "z">, j: number): boolean => z[j] >= FAR_Z || z[j + 1] <= -FAR_Z;

/** Pieces are narrow enough for log(f̂/f0) to be straight in each. */
const widestPiece = (z: number): number => (z < 4 ? 0.1 : z < FAR_Z ? 0.2 : 1);
/** Far out f̂ is a histogram. Its bins hold about this share of the values, or this many. */
const FAR_BIN_SHARE = 0.005;
const FAR_BIN_COUNT = 16;

function cutsOf(axis: Axis, { details }: Estimate): number[] {
  const { z, below } = axis;
  const [from, to] = innerEdges(axis);
  const marks = noMarks(axis);
  const farBin = Math.max(FAR_BIN_COUNT, FAR_BIN_SHARE * axis.total);
  const isTooWide = (a: number, b: number): boolean => {
    const nearest = Math.max(0, z[a], -z[b]);
    if (nearest < LAST_Z && z[b] - z[a] > widestPiece(nearest)) return true;
    const count = below[b] - below[a];
    return nearest >= FAR_Z && (count > farBin || (count > 0 && (a === 0 || b === z.length - 1)));
  };
  halve(axis, [0, z.length - 1], isTooWide, marks);
  for (const detail of details) {
    const range = [
      Math.max(0, countAtMost(z, detail.from) - 1),
      Math.min(countAtMost(z, detail.to), z.length - 1),
    ] as const;
    halve(axis, range, (a, b) => z[b] - z[a] > detail.spacing, marks);
  }
  for (const edge of [from, to]) marks[edge] = 1;
  for (const [first, last] of axis.atoms) marks[first] = marks[last] = 1;
  return markedEdges(axis, marks);
}

export function piecesOf(axis: Axis, estimate: Estimate): Pieces {
  const edges = cutsOf(axis, estimate);
  const size = edges.length - 1;
  const [cuts, x, z] = [new Float64Array(edges), new Float64Array(size + 1), new Float64Array(size + 1)];
  for (let j = 0; j <= size; j++) {
    x[j] = axis.x[edges[j]];
    z[j] = axis.z[edges[j]];
  }
  const [atom, count] = [new Float64Array(size), new Float64Array(size)];
  for (const [first, last] of axis.atoms) atom.fill(1, countAtMost(edges, first) - 1, countAtMost(edges, last) - 1);

  const noiseMass = normalMasses(z);
  const mass = estimate.counts(z, noiseMass);
  const background = kernelCounts([[1, BACKGROUND]], z);
  let total = 0;
  for (let j = 0; j < size; j++) {
    count[j] = axis.below[edges[j + 1]] - axis.below[edges[j]];
    const modelled = z[j + 1] > z[j] && !isFar({ z }, j);
    mass[j] = (modelled ? mass[j] : axis.worth * count[j]) + background[j];
    total += mass[j];
  }
  for (let j = 0; j < size; j++) mass[j] /= total;
  return { cuts, x, z, atom, count, noiseMass, mass };
}
