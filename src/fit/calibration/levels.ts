// The ways in which a noise's level can be off. A search frees the noise on the z axis, where it is always a Gaussian,
// and a family then folds that Gaussian's shift and scale into a correction of its own kind.
import type { Noise } from "../../noise/noise.js";
import type { ZMap } from "../../noise/z-map.js";
import { asFrame, type Calibration, type Correction, composed, NO_CORRECTION, statisticOf } from "./correction.js";

export interface LevelFamily {
  /** Whether the noise's width on the z axis is free, as well as its centre. */
  stretches: boolean;
  fold(correction: Correction, moved: Calibration): Correction;
}

/** Efron's empirical null: a shift and scale of z. */
const OF_Z: LevelFamily = { stretches: true, fold: composed };

/** A shift and scale of the values or, beside an edge, of their logarithm: a wrong offset, gain or exponent. */
const ofValues = (map: ZMap): LevelFamily => ({
  stretches: true,
  fold: (correction, moved) => asFrame(map, composed(correction, moved)),
});

/** Two-sided p-values of an inflated statistic. λ goes by the median, as the genomic λ does. */
const inflation = (side: 1 | -1): LevelFamily => ({
  stretches: false,
  fold({ inflation: before }, { shift }) {
    const lambda = (before?.lambda ?? 1) * (statisticOf(shift, side) / statisticOf(0, side)) ** 2;
    return { ...NO_CORRECTION, inflation: { lambda, side } };
  },
});

const isNormal = ({ s, w }: ZMap): boolean => s.every((knot, i) => Math.abs(knot - w[i]) < 1e-6);

/** A law with two edges has a level only if its density falls by this factor towards one of them. */
const PEAKED = 1.5;

/** The families that suit a noise. One-sided p-values of a shifted statistic are looked for only on request. */
export function levelFamilies(noise: Noise, requested: boolean): LevelFamily[] {
  const { pValues, minusLog10, step, map } = noise.data;
  if (pValues || minusLog10) return [inflation(pValues ? -1 : 1), ...(requested ? [OF_Z] : [])];
  if (step || isNormal(map)) return [OF_Z];
  if (noise.support.every(Number.isFinite)) {
    const [low, middle, high] = [-2, 0, 2].map((z) => noise.pdf(noise.fromZ(z)));
    if (middle < PEAKED * Math.min(low, high)) return [];
  }
  return [ofValues(map)];
}
