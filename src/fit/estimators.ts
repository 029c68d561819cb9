// Stage 1: picks the estimator of f̂.
import type { Axis } from "../counts/axis.js";
import type { Estimate } from "./estimate.js";
import type { Bandwidth, Kernel } from "./kde/estimate.js";
import { MOST_COMPONENTS } from "./mixture/fitter.js";
import { averageOf } from "./mixture/mixture.js";
import { type Candidates, likeliest } from "./mixture/search.js";
import { publishedEstimate } from "./published.js";

export const ESTIMATORS = ["mixture", "variable", "fixed"] as const;

export type Estimator = (typeof ESTIMATORS)[number];

/** A kernel estimate keeps lines apart if its bandwidth is this share of their width. */
const BANDWIDTH_OF_LINE = 0.6;

/** `"variable"` takes over from a mixture that runs out of components. */
export function estimateDensity(
  axis: Axis,
  candidates: Candidates | undefined,
  { estimator, bandwidth, kernel }: { estimator: Estimator; bandwidth: Bandwidth; kernel: Kernel },
): Estimate {
  if (estimator !== "mixture" || !candidates)
    return publishedEstimate(axis, estimator === "fixed" ? "fixed" : "variable", bandwidth, kernel);
  const { mixture } = likeliest(candidates);
  if (mixture.length < MOST_COMPONENTS) return averageOf(candidates);
  const logWidths = mixture.map(({ logWidth }) => logWidth).sort((a, b) => a - b);
  return publishedEstimate(axis, "variable", BANDWIDTH_OF_LINE * Math.exp(logWidths[logWidths.length >> 1]), kernel);
}
