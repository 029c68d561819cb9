// Cuts the axis into pieces, and integrates an estimate of f̂ over each.
import { type Axis, FAR_Z, innerEdges } from "../../counts/axis.js";
import { halve, markedEdges, noMarks } from "../../counts/cuts.js";
import type { Tail } from "../../noise/law.js";
import { LAST_Z } from "../../noise/z-map.js";
import { columns, countAtMost } from "../../numeric.js";
import type { Stretch } from "../blemishes/holes.js";
import type { Estimate } from "../estimate.js";
import { integrate } from "../mixture/fitter.js";
import { BACKGROUND, BACKGROUND_COUNT } from "../mixture/kinds.js";
import type { Masses } from "../share/tracer.js";
import { type Excess, makeMonotone } from "./monotone.js";
import { isFar, type Pieces } from "./pieces.js";
import { logRatioEnds } from "./ratio.js";

/** Pieces are narrow enough for log(f̂/f0) to be straight in each. */
const widestPiece = (z: number): number => (z < 4 ? 0.1 : z < FAR_Z ? 0.2 : 1);
/** Far out f̂ is a histogram. Its bins hold about this share of the values, or this many. */
const FAR_BIN_SHARE = 0.005;
const FAR_BIN_COUNT = 16;

function cutsOf(axis: Axis, { details }: Estimate, fixed: readonly number[]): number[] {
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
  for (const edge of [from, to, ...fixed]) marks[edge] = 1;
  for (const [first, last] of axis.atoms) marks[first] = marks[last] = 1;
  return markedEdges(axis, marks);
}

function massesOf(
  estimate: Estimate,
  z: Float64Array,
  count: Float64Array,
  worth: number,
  isLeftOut: Uint8Array,
): Masses {
  const isMixture = estimate.estimator === "mixture";
  const { noiseMass, counts } = integrate(z, isMixture ? estimate.components : []);
  const mass = isMixture ? counts : estimate.countsBetween(z);
  const noiseCount = isMixture ? estimate.noiseCount.mean : 0;
  const strays = isMixture ? Math.max(1, estimate.strayCount / BACKGROUND_COUNT) : 1;
  const background = integrate(z, [[strays, BACKGROUND]]).counts;
  let total = 0;
  for (let j = 0; j < mass.length; j++) {
    // Where stage 1 has no model, the values stand for themselves.
    if (z[j + 1] === z[j] || isFar(z, j)) mass[j] = worth * count[j];
    // A component could hide any mass in a stretch that was left out, but signal is at most the values that are there.
    else mass[j] = (isLeftOut[j] ? Math.min(mass[j], worth * count[j]) : mass[j]) + noiseCount * noiseMass[j];
    mass[j] += background[j];
    total += mass[j];
  }
  for (let j = 0; j < mass.length; j++) mass[j] /= total;
  return { noiseMass, mass };
}

/** The pieces, which are cut at the ends of the stretches that were `leftOut` too, and the greatest excess that `tail` does not look at. */
export function piecesOf(
  axis: Axis,
  estimate: Estimate,
  tail: Tail,
  leftOut: readonly Stretch[],
): { pieces: Pieces; inner?: Excess } {
  const edges = cutsOf(axis, estimate, leftOut.flat());
  const size = edges.length - 1;
  const [cuts, atom] = [new Uint16Array(edges), new Uint8Array(size)];
  const [x, z, count] = columns(size + 1, size + 1, size);
  for (let j = 0; j <= size; j++) {
    x[j] = axis.x[edges[j]];
    z[j] = axis.z[edges[j]];
  }
  const isLeftOut = new Uint8Array(size);
  const pieceAt = (edge: number): number => countAtMost(edges, edge) - 1;
  for (const [first, last] of axis.atoms) atom.fill(1, pieceAt(first), pieceAt(last));
  for (const [first, last] of leftOut) isLeftOut.fill(1, pieceAt(first), pieceAt(last));

  for (let j = 0; j < size; j++) count[j] = axis.below[edges[j + 1]] - axis.below[edges[j]];
  const { noiseMass, mass } = massesOf(estimate, z, count, axis.worth, isLeftOut);
  const masses = { z, atom, noiseMass, mass };
  const inner = makeMonotone(masses, x, tail);
  return { pieces: { cuts, x, z, atom, count, noiseMass, mass, logRatio: logRatioEnds(masses, tail) }, inner };
}
