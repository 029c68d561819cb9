import { checkChoice, checkNumber, checkOptions, fault, PROBABILITY } from "../check.js";
import { Summary } from "../counts/summary.js";
import { ESTIMATORS, type Estimator } from "../fit/estimators.js";
import { type Bandwidth, checkBandwidth, KERNELS, type Kernel } from "../fit/kde/estimate.js";
import { TAILS, type Tail } from "../noise/law.js";
import { checkNoise, type Noise } from "../noise/noise.js";
import { isSameNoise } from "../noise/saved.js";
import type { Values } from "../values.js";

export interface FitOptions {
  /** What the noise looks like. A summary already knows. */
  noise?: Noise;
  /** How many times each value counts. */
  weights?: Values;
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

export type Settings = Required<Omit<FitOptions, "noise" | "weights" | "noiseShare">> & Pick<FitOptions, "noiseShare">;

const NAMES = ["noise", "weights", "estimator", "bandwidth", "kernel", "noiseShare", "tail", "calibrate"];

function settingsOf(options: FitOptions, noise: Noise): Settings {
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

/** Checks `fit`'s arguments, and gives a summary that nobody else holds. */
export function readArguments(input: Values | Summary, options: FitOptions): { summary: Summary; settings: Settings } {
  checkOptions("fit", options, NAMES);
  const given = input instanceof Summary;
  const noise = options.noise ?? (given ? input.noise : undefined);
  checkNoise("fit", noise);
  if (given && !isSameNoise(noise, input.noise)) {
    throw fault(
      RangeError,
      "different-noise",
      `fit: the noise is ${noise.label}, but the summary was made with ${input.noise.label}`,
    );
  }
  if (given && options.weights !== undefined)
    throw fault(TypeError, "invalid-argument", "fit: weights go to a summary's add, not to its fit");
  const settings = settingsOf(options, noise);
  const summary = given ? input.clone() : new Summary(noise).addAs("fit", input, options.weights);
  if (summary.count > 0) return { summary, settings };
  throw fault(
    RangeError,
    "too-few-values",
    `fit: no values to fit; ${summary.missing ? `all ${summary.missing} are missing` : "the input is empty"}`,
  );
}
