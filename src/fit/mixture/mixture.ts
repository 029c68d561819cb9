// The default stage 1: f0 plus the components that the evidence pays for, averaged over candidates by their evidence.
import { type Axis, modelledCount } from "../../counts/axis.js";
import type { Estimate } from "../estimate.js";
import { binCuts, binsAt } from "./bins.js";
import { type Component, MOST_COMPONENTS, type Refined, type WeightedComponent } from "./fitter.js";
import { FLAT, noisePull, SIGNAL_PULL } from "./kinds.js";
import { likeliest, search, totalEvidence } from "./search.js";

const LEAST_WEIGHT = 1e-3;
/** A component narrower than this needs finer groups of cells than the usual ones, this many to its width. */
const NARROW = 0.25;
const GROUPS_PER_WIDTH = 4;

function detailsOf({ kind, centre, logWidth, form }: Component): Estimate["details"] {
  const [width, blur] = [Math.exp(logWidth), Math.exp(kind === FLAT ? form : logWidth)];
  if (blur >= NARROW) return [];
  const places = kind === FLAT ? [centre - width, centre + width] : [centre];
  return places.map((z) => ({ from: z - 5 * blur, to: z + 5 * blur, spacing: blur / GROUPS_PER_WIDTH }));
}

export function averageOf(
  candidates: readonly Refined[],
  n: number,
): Estimate & Required<Pick<Estimate, "noiseCount">> {
  const total = totalEvidence(candidates);
  const components: WeightedComponent[] = [];
  const details: Estimate["details"][number][] = [];
  let [mean, square, strayCount] = [0, 0, 0];
  for (const { mixture, evidence, noiseVariance, strays } of candidates) {
    const weight = Math.exp(evidence - total);
    const pulled = Math.exp(mixture[0].logCount);
    // The imagined values have done their work in placing the components.
    const scale = n ? n / (n + SIGNAL_PULL * (mixture.length - 1)) : 0;
    const count = scale * Math.max(0, pulled - noisePull(n));
    strayCount += weight * strays;
    mean += weight * count;
    square += weight * count * count * (1 + Math.max(0, noiseVariance - 1 / pulled));
    if (weight < LEAST_WEIGHT) continue;
    for (let k = 1; k < mixture.length; k++) {
      components.push([weight * scale, mixture[k]]);
      details.push(...detailsOf(mixture[k]));
    }
  }
  return { noiseCount: { mean, sd: Math.sqrt(Math.max(0, square - mean * mean)) }, components, strayCount, details };
}

export function mixtureEstimate(axis: Axis): ReturnType<typeof averageOf> {
  const n = modelledCount(axis);
  const candidates = search(binsAt(axis, binCuts(axis)), n);
  const { mixture } = likeliest(candidates);
  const estimate = averageOf(candidates, n);
  if (mixture.length < MOST_COMPONENTS) return estimate;
  const logWidths = mixture.map(({ logWidth }) => logWidth).sort((a, b) => a - b);
  return { ...estimate, overflow: { lineWidth: Math.exp(logWidths[logWidths.length >> 1]) } };
}
