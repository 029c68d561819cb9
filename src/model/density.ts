// f0, f̂ and f̂1 in data units.
import { limitedEnds, ORDERED_Z } from "../density/ratio.js";
import { clamp, countAtMost } from "../numeric.js";
import type { ModelState } from "./state.js";

/** The pieces' edges in data units. An outer piece that holds values ends where they do. */
export function dataEdges({ pieces: { x, count }, summary }: ModelState): Float64Array {
  const { min, max } = summary.occupied;
  const edges = x.slice();
  if (count[0]) edges[0] = Math.min(min[0], edges[1]);
  if (count[count.length - 1]) edges[count.length] = Math.max(max[max.length - 1], edges[count.length - 1]);
  return edges;
}

export class Densities {
  readonly #state: ModelState;
  readonly #lfdr: (x: number) => number;
  readonly #edges: Float64Array;
  /** log f̂ at both ends of each piece, for where f0 is too small to go by. */
  readonly #logDensity: Float64Array;
  /** ∫ (f̂ − p̂·f0)⁺ */
  readonly #signalMass: number;

  constructor(state: ModelState, lfdr: (x: number) => number) {
    const { mass, noiseMass, atom } = state.pieces;
    const edges = dataEdges(state);
    const middles = mass.map((f, j) => clamp(Math.log(f / (edges[j + 1] - edges[j]) || 0), -750, 700));
    this.#state = state;
    this.#lfdr = lfdr;
    this.#edges = edges;
    this.#logDensity = limitedEnds(middles, edges, atom);
    this.#signalMass = mass.reduce((sum, f, j) => sum + Math.max(0, f - state.noiseShare * noiseMass[j]), 0);
  }

  noise(x: number): number {
    const { summary, calibration } = this.#state;
    return summary.noise.densityOf(x, calibration?.shift ?? 0, calibration?.scale ?? 1);
  }

  mixture(x: number): number {
    const { pieces, noiseShare } = this.#state;
    const edges = this.#edges;
    if (!(x >= edges[0] && x <= edges[edges.length - 1] && Number.isFinite(x))) return Number.isNaN(x) ? x : 0;
    const j = Math.min(countAtMost(edges, x), edges.length - 1) - 1;
    const part = (x - edges[j]) / (edges[j + 1] - edges[j]) || 0;
    const between = (ends: Float64Array): number => (1 - part) * ends[2 * j] + part * ends[2 * j + 1];
    if (!pieces.noiseMass[j] || pieces.z[j] >= ORDERED_Z || pieces.z[j + 1] <= -ORDERED_Z) {
      return Math.exp(between(this.#logDensity));
    }
    const noise = this.noise(x);
    // Through lfdr where that is not capped, so that f̂/f0 crosses 2p̂ exactly where the labels change.
    const lfdr = noise && !pieces.atom[j] ? this.#lfdr(x) : 1;
    return lfdr > 0 && lfdr < 1 ? (noiseShare * noise) / lfdr : Math.exp(between(pieces.logRatio) + Math.log(noise));
  }

  signal(x: number): number {
    const { noiseShare } = this.#state;
    const excess = Math.max(0, this.mixture(x) - noiseShare * this.noise(x));
    return noiseShare < 1 && this.#signalMass > 0 ? excess / this.#signalMass : 0 * excess;
  }
}
