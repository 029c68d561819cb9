// Stages 1 and 2 under one story of the noise.
import type { Axis } from "../counts/axis.js";
import { type Blemishes, leftOut, NO_BLEMISHES } from "./blemishes/binning.js";
import { restored } from "./blemishes/restore.js";
import type { Estimate } from "./estimate.js";
import { estimateDensity } from "./estimators.js";
import type { Binning } from "./mixture/bins.js";
import { type Candidates, likeliest } from "./mixture/search.js";
import { piecesOf } from "./pieces/cutting.js";
import type { Excess } from "./pieces/monotone.js";
import type { Pieces } from "./pieces/pieces.js";
import type { Settings } from "./settings.js";
import { hiddenShare } from "./share/hidden.js";
import { lastPlateau } from "./share/plateau.js";
import { curvatureShare, lagFor } from "./share/share.js";

/** The counts on the axis of one story's noise, their bins, and the mixtures that could give them. */
export interface Story {
  axis: Axis;
  binning: Binning & { blemishes: Blemishes };
  candidates: Candidates;
}

export interface Stages {
  axis: Axis;
  estimate: Estimate;
  pieces: Pieces;
  share: number;
  blemishes: Blemishes;
  /** The greatest excess of f̂ that does not grow towards the tail. */
  inner?: Excess;
  /** The share of the values that lies between the least f̂/f0 and a plateau above it, and was counted as noise. */
  unexplained: number;
  /** How many times the values' count of noise such a plateau stands for, if more than once. */
  overcount: number;
}

/** A plateau this little above the bend is the same one. */
const SAME_HEIGHT = 1.001;

/** A published estimator needs only the axis. */
export function runStages(
  { axis, binning, candidates }: Pick<Story, "axis"> & Partial<Story>,
  settings: Settings,
): Stages {
  const { tail } = settings;

  // Stage 1: the density f̂.
  const estimate = estimateDensity(axis, candidates, settings);
  const isMixture = estimate.estimator === "mixture";
  const blemishes = isMixture && binning ? binning.blemishes : NO_BLEMISHES;
  const { pieces, inner } = piecesOf(axis, estimate, tail, leftOut(blemishes));

  // Stage 2: the noise share p̂, where S(p) = ∫ (p·f0 − f̂)⁺ bends most.
  const hidden =
    isMixture && candidates && tail === "any" ? hiddenShare(axis, estimate, likeliest(candidates).mixture) : 0;
  const bend = Math.max(0, curvatureShare(pieces, lagFor(isMixture, axis.worth * axis.total)) - hidden);
  const plateau = (isMixture && tail !== "any" && lastPlateau(pieces)) || 0;
  const stages = { axis, estimate, pieces, share: bend, blemishes, inner, unexplained: 0, overcount: 1 };
  if (plateau <= SAME_HEIGHT * bend)
    return leftOut(blemishes).length ? { ...stages, ...restored(pieces, bend, blemishes, tail) } : stages;
  const unexplained = pieces.mass.reduce((sum, f, j) => sum + Math.min(f, plateau * pieces.noiseMass[j]), -bend);
  return { ...stages, ...restored(pieces, plateau, blemishes, tail), unexplained, overcount: Math.max(1, plateau) };
}

/** The number of values that the Bayes rule calls, to within a piece. */
export function callsOf({ pieces: { count, logRatio }, share }: Stages): number {
  const threshold = Math.log(2 * share);
  let calls = 0;
  for (let j = 0; j < count.length; j++) {
    const a = logRatio[2 * j] - threshold;
    const b = logRatio[2 * j + 1] - threshold;
    calls += count[j] * (a > 0 && b > 0 ? 1 : Math.max(0, a, b) / Math.abs(a - b) || 0);
  }
  return calls;
}
