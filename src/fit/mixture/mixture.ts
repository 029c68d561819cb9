// The default stage 1: f0 plus the components that the evidence pays for, averaged over candidates by their evidence.
import type { Detail, MixtureEstimate } from "../estimate.js";
import type { Component, WeightedComponent } from "./fitter.js";
import { FLAT, noisePull, SIGNAL_PULL } from "./kinds.js";
import { type Candidates, totalEvidence } from "./search.js";

const LEAST_WEIGHT = 1e-3;
/** A component narrower than this needs finer pieces than the usual ones, this many to its width. */
const NARROW = 0.25;
const PIECES_PER_WIDTH = 4;
/** They go on for this many widths. */
const DETAILED_WIDTHS = 5;

function detailsOf({ kind, centre, logWidth, form }: Component): Detail[] {
  const [width, blur] = [Math.exp(logWidth), Math.exp(kind === FLAT ? form : logWidth)];
  if (blur >= NARROW) return [];
  const places = kind === FLAT ? [centre - width, centre + width] : [centre];
  const reach = DETAILED_WIDTHS * blur;
  return places.map((z) => ({ from: z - reach, to: z + reach, spacing: blur / PIECES_PER_WIDTH }));
}

export function averageOf(candidates: Candidates): MixtureEstimate {
  const { n, seen, list } = candidates;
  const total = totalEvidence(candidates);
  const components: WeightedComponent[] = [];
  const details: Detail[] = [];
  let [mean, square, strayCount] = [0, 0, 0];
  for (const { mixture, evidence, noiseVariance, strays } of list) {
    const weight = Math.exp(evidence - total);
    const pulled = seen * Math.exp(mixture[0].logCount);
    // The imagined values have done their work in placing the components.
    const scale = n ? n / (n + SIGNAL_PULL * (mixture.length - 1)) : 0;
    const count = (scale * Math.max(0, pulled - noisePull(n))) / seen;
    strayCount += weight * strays;
    mean += weight * count;
    square += weight * count * count * (1 + Math.max(0, noiseVariance - 1 / pulled));
    if (weight < LEAST_WEIGHT) continue;
    for (let k = 1; k < mixture.length; k++) {
      components.push([weight * scale, mixture[k]]);
      details.push(...detailsOf(mixture[k]));
    }
  }
  const noiseCount = { mean, sd: Math.sqrt(Math.max(0, square - mean * mean)) };
  return { estimator: "mixture", noiseCount, components, strayCount, details };
}
