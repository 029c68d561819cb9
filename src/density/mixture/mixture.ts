// The default stage 1: f0 plus the kernels that the evidence pays for, averaged over candidates by their evidence.
import { type Axis, modelledCount } from "../../axis/axis.js";
import { type Kernel, MOST_KERNELS, type Refined, type WeightedKernel } from "../../wasm/mixture.js";
import type { Estimate } from "../estimate.js";
import { binCuts, binsAt } from "./bins.js";
import { FLAT, noisePull, SIGNAL_PULL } from "./kinds.js";
import { likeliest, search, totalEvidence } from "./search.js";

const LEAST_WEIGHT = 1e-3;
/** A kernel narrower than this needs finer groups of cells than the usual ones, this many to its width. */
const NARROW = 0.25;
const GROUPS_PER_WIDTH = 4;

function detailsOf({ kind, centre, logWidth, form }: Kernel): Estimate["details"] {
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
  const kernels: WeightedKernel[] = [];
  const details: Estimate["details"][number][] = [];
  let [mean, square, strayCount] = [0, 0, 0];
  for (const { mixture, evidence, noiseVariance, strays } of candidates) {
    const weight = Math.exp(evidence - total);
    const pulled = Math.exp(mixture[0].logCount);
    // The imagined values have done their work in placing the kernels.
    const scale = n ? n / (n + SIGNAL_PULL * (mixture.length - 1)) : 0;
    const count = scale * Math.max(0, pulled - noisePull(n));
    strayCount += weight * strays;
    mean += weight * count;
    square += weight * count * count * (1 + Math.max(0, noiseVariance - 1 / pulled));
    if (weight < LEAST_WEIGHT) continue;
    for (let k = 1; k < mixture.length; k++) {
      kernels.push([weight * scale, mixture[k]]);
      details.push(...detailsOf(mixture[k]));
    }
  }
  return { noiseCount: { mean, sd: Math.sqrt(Math.max(0, square - mean * mean)) }, kernels, strayCount, details };
}

export function mixtureEstimate(axis: Axis): ReturnType<typeof averageOf> {
  const n = modelledCount(axis);
  const candidates = search(binsAt(axis, binCuts(axis)), n);
  const { mixture } = likeliest(candidates);
  const estimate = averageOf(candidates, n);
  if (mixture.length < MOST_KERNELS) return estimate;
  const logWidths = mixture.map(({ logWidth }) => logWidth).sort((a, b) => a - b);
  return { ...estimate, overflow: { lineWidth: Math.exp(logWidths[logWidths.length >> 1]) } };
}
