// f0, f̂ and f̂1 in data units.
import { logDensityInUse, NO_CORRECTION } from "../fit/calibration/correction.js";
import type { Fit } from "../fit/fitted.js";
import { integrate } from "../fit/mixture/fitter.js";
import { limitedEnds, ORDERED_Z } from "../fit/pieces/ratio.js";
import { clamp, countAtMost } from "../numeric.js";

/** Two sums of one piece's noise differ by less than this part. */
const ROUNDING_ERROR = 1e-6;

/** The pieces' edges in data units. An outer piece that holds values ends where they do. */
export function dataEdges({ pieces: { x, count }, counts }: Fit): Float64Array {
  const { min, max } = counts.occupied;
  const edges = x.slice();
  if (count[0]) edges[0] = Math.min(min[0], edges[1]);
  if (count[count.length - 1]) edges[count.length] = Math.max(max[max.length - 1], edges[count.length - 1]);
  return edges;
}

export class Densities {
  readonly #fit: Fit;
  readonly #lfdr: (x: number) => number;
  readonly #edges: Float64Array;
  /** log f̂ at both ends of each piece, for where f0 is too small to go by. */
  readonly #logDensity: Float64Array;
  /** ∫ (f̂ − p̂·f0)⁺ */
  readonly #signalMass: number;

  constructor(fit: Fit, lfdr: (x: number) => number) {
    const { mass, noiseMass, atom } = fit.pieces;
    const edges = dataEdges(fit);
    const middles = mass.map((f, j) => clamp(Math.log(f / (edges[j + 1] - edges[j]) || 0), -750, 700));
    this.#fit = fit;
    this.#lfdr = lfdr;
    this.#edges = edges;
    this.#logDensity = limitedEnds(middles, edges, atom);
    this.#signalMass = mass.reduce((sum, f, j) => sum + Math.max(0, f - fit.noiseShare * noiseMass[j]), 0);
  }

  noise(x: number): number {
    const { counts, correction = NO_CORRECTION } = this.#fit;
    const density = Math.exp(logDensityInUse(counts.noise.data.map, correction, x));
    return density && density * this.#blemish(x);
  }

  /** The noise in use over its law: under 1 in a hole, and over 1 in a pile. */
  #blemish(x: number): number {
    const { x: edges, z, noiseMass } = this.#fit.pieces;
    const j = clamp(countAtMost(edges, x) - 1, 0, noiseMass.length - 1);
    const [lawful] = integrate(z.subarray(j, j + 2), []).noiseMass;
    const factor = noiseMass[j] / lawful;
    return Math.abs(factor - 1) > ROUNDING_ERROR && lawful > 0 ? factor : 1;
  }

  mixture(x: number): number {
    const { pieces, noiseShare } = this.#fit;
    const edges = this.#edges;
    if (!(x >= edges[0] && x <= edges[edges.length - 1] && Number.isFinite(x))) return Number.isNaN(x) ? x : 0;
    const j = Math.min(countAtMost(edges, x), edges.length - 1) - 1;
    const part = (x - edges[j]) / (edges[j + 1] - edges[j]) || 0;
    if (!pieces.noiseMass[j] || pieces.z[j] >= ORDERED_Z || pieces.z[j + 1] <= -ORDERED_Z) {
      // The slope comes from the neighbours, and the piece keeps its own mass.
      const rise = this.#logDensity[2 * j + 1] - this.#logDensity[2 * j];
      const shape = Math.abs(rise) > 1e-6 ? (rise * Math.exp(rise * part)) / Math.expm1(rise) : 1;
      return (shape * pieces.mass[j]) / (edges[j + 1] - edges[j]) || 0;
    }
    const noise = this.noise(x);
    // Through lfdr where that is not capped, so that f̂/f0 crosses 2p̂ exactly where the labels change.
    const lfdr = noise && !pieces.atom[j] ? this.#lfdr(x) : 1;
    if (lfdr > 0 && lfdr < 1) return (noiseShare * noise) / lfdr;
    return Math.exp((1 - part) * pieces.logRatio[2 * j] + part * pieces.logRatio[2 * j + 1] + Math.log(noise));
  }

  signal(x: number): number {
    const { noiseShare } = this.#fit;
    if (Number.isNaN(x)) return x;
    const excess = this.mixture(x) - noiseShare * this.noise(x);
    return noiseShare < 1 && excess > 0 ? excess / this.#signalMass : 0;
  }
}
