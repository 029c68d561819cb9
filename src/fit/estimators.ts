// Stage 1: picks the estimator of f̂.
import type { Axis } from "../counts/axis.js";
import type { Estimate } from "./estimate.js";
import type { Bandwidth, Kernel } from "./kde/estimate.js";
import { publishedEstimate } from "./kde/published.js";
import { mixtureEstimate } from "./mixture/mixture.js";

export const ESTIMATORS = ["mixture", "variable", "fixed"] as const;

export type Estimator = (typeof ESTIMATORS)[number];

/** A kernel estimate keeps lines apart if its bandwidth is this share of their width. */
const BANDWIDTH_OF_LINE = 0.6;

/** The estimate, and the estimator that made it: `"variable"` takes over from a mixture that runs out of components. */
export function estimateDensity(
  axis: Axis,
  options: { estimator: Estimator; bandwidth: Bandwidth; kernel: Kernel },
): { estimator: Estimator; estimate: Estimate } {
  const { estimator, bandwidth, kernel } = options;
  if (estimator !== "mixture") {
    return { estimator, estimate: publishedEstimate(axis, { variable: estimator === "variable", bandwidth, kernel }) };
  }
  const estimate = mixtureEstimate(axis);
  if (!estimate.overflow) return { estimator, estimate };
  return estimateDensity(axis, {
    estimator: "variable",
    bandwidth: BANDWIDTH_OF_LINE * estimate.overflow.lineWidth,
    kernel,
  });
}
