// The options that steer the fit of one set of counts, and their defaults.
import { checkChoice, checkNumber, fault, PROBABILITY } from "../check.js";
import { TAILS, type Tail } from "../noise/law.js";
import type { Noise } from "../noise/noise.js";
import { ESTIMATORS, type Estimator } from "./estimators.js";
import { type Bandwidth, checkBandwidth, KERNELS, type Kernel } from "./kde/estimate.js";

export interface MethodOptions {
  /** `"mixture"` (the default), `"variable"` (the published method) or `"fixed"` (one bandwidth throughout). */
  estimator?: Estimator;
  /** For `"variable"` and `"fixed"`: `"ucv"` (the default), `"silverman"` or a number of noise z units. */
  bandwidth?: Bandwidth;
  /** For `"variable"` and `"fixed"`. Default `"gaussian"`. */
  kernel?: Kernel;
  /** A known noise share, in place of the estimate. */
  noiseShare?: number;
  /** Which way signal grows more likely. Default `"any"`, or `"lower"` for p-values. */
  tail?: Tail;
  /** Fit the noise's shift and scale from the values. */
  calibrate?: boolean;
}

export type Settings = Required<Omit<MethodOptions, "noiseShare">> & Pick<MethodOptions, "noiseShare">;

export const METHOD_OPTIONS: readonly string[] = [
  "estimator",
  "bandwidth",
  "kernel",
  "noiseShare",
  "tail",
  "calibrate",
];

export function settingsOf(options: MethodOptions, noise: Noise): Settings {
  const estimator = checkChoice("fit", "estimator", options.estimator ?? "mixture", ESTIMATORS);
  for (const name of ["bandwidth", "kernel"] as const) {
    if (estimator !== "mixture" || options[name] === undefined) continue;
    throw fault(
      TypeError,
      "invalid-argument",
      `fit: ${name} does not apply to the "mixture" estimator; set estimator to "variable" or "fixed"`,
    );
  }
  const { noiseShare } = options;
  return {
    estimator,
    bandwidth: checkBandwidth("fit", options.bandwidth ?? "ucv"),
    kernel: checkChoice("fit", "kernel", options.kernel ?? "gaussian", KERNELS),
    noiseShare: noiseShare === undefined ? undefined : checkNumber("fit", "noiseShare", noiseShare, PROBABILITY),
    tail: checkChoice("fit", "tail", options.tail ?? (noise.data.pValues ? "lower" : "any"), TAILS),
    calibrate: checkChoice("fit", "calibrate", options.calibrate ?? false, [true, false]),
  };
}
