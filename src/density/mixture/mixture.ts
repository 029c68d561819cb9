// The default stage 1: f0 plus the kernels that the evidence pays for, averaged over candidates by their evidence.
import type { Axis } from "../../axis/axis.js";
import { kernelCounts, withFitter } from "../../wasm/mixture.js";
import type { Estimate } from "../estimate.js";
import { binsOf } from "./bins.js";
import type { Kernel } from "./kinds.js";
import { KP, NP, search } from "./search.js";

const LEAST_WEIGHT = 1e-3;
/** A kernel narrower than this needs finer groups of cells than the usual ones. */
const NARROW = 0.25;

export function mixtureEstimate(axis: Axis): Estimate {
  const bins = binsOf(axis);
  const n = axis.worth * axis.total;
  const pool = withFitter(bins, (fitter) => search(fitter, axis.worth * axis.modelledBelow[axis.z.length - 1]));
  const best = Math.max(...pool.map(({ evidence }) => evidence));
  const kept = pool.filter(({ evidence }) => evidence - best > Math.log(LEAST_WEIGHT));
  const sum = kept.reduce((total, { evidence }) => total + Math.exp(evidence - best), 0);
  (globalThis as any).pool = pool;

  const parts: [number, Kernel][] = [];
  let [mean, square] = [0, 0];
  for (const { evidence, logNoiseCount, noiseVariance, kernels } of kept) {
    const weight = Math.exp(evidence - best) / sum;
    // Each count's prior adds half a value to it.
    const scale = n / (n + NP + KP * kernels.length);
    const share = (scale * Math.exp(logNoiseCount)) / n;
    mean += weight * share;
    square += weight * share * share * (1 + Math.max(0, noiseVariance - 1 / n));
    for (const kernel of kernels) parts.push([weight * scale, kernel]);
  }
  return {
    counts: (edges, noiseMass) => kernelCounts(parts, edges).map((count, j) => count + n * mean * noiseMass[j]),
    details: parts.flatMap(([, { kind, centre, logWidth }]) => {
      const width = Math.exp(logWidth);
      return width < NARROW && kind ? [{ from: centre - 5 * width, to: centre + 5 * width, spacing: width / 4 }] : [];
    }),
    noiseWeight: { mean, sd: Math.sqrt(Math.max(0, square - mean * mean)) },
  };
}
