// The published stage 1 on the fitting axis: a kernel estimate with a fixed or a variable bandwidth.
import { type Axis, FAR_Z, innerEdges } from "../counts/axis.js";
import { clamp } from "../numeric.js";
import type { PublishedEstimate } from "./estimate.js";
import { type Bandwidth, type Kernel, kernelEstimate } from "./kde/estimate.js";

/** Within this z, pieces are half a bandwidth wide, or a whole one where that is under `FINE`. */
const FINE = 1 / 30;
const DETAILED_Z = 6;

export function publishedEstimate(
  axis: Axis,
  estimator: "variable" | "fixed",
  wanted: Bandwidth,
  kernel: Kernel,
): PublishedEstimate {
  const [from, to] = innerEdges(axis);
  const { modelledBelow: below, worth } = axis;
  if (below[to] === below[from])
    return { estimator, countsBetween: (edges) => new Float64Array(edges.length - 1), details: [] };
  const z = axis.z.slice(from, to + 1);
  z[0] = clamp(z[0], -2 * FAR_Z, -FAR_Z);
  z[to - from] = clamp(z[to - from], FAR_Z, 2 * FAR_Z);
  const counts = new Float64Array(to - from);
  for (let j = 0; j < counts.length; j++) counts[j] = worth * (below[from + j + 1] - below[from + j]);
  const { mass, bandwidth, fellBack } = kernelEstimate(
    { z, counts },
    { variable: estimator === "variable", bandwidth: wanted, kernel },
  );
  return {
    estimator,
    countsBetween: mass,
    details: [{ from: -DETAILED_Z, to: DETAILED_Z, spacing: clamp(FINE, bandwidth / 2, bandwidth) }],
    bandwidth: { value: bandwidth, fellBack },
  };
}
