// The options that steer the fit of one set of counts, and their defaults.
import { checkChoice, checkNumber, type Domain, fault, PROBABILITY } from "../check.js";
import type { Counts } from "../counts/counts.js";
import { TAILS, type Tail } from "../noise/law.js";
import type { Noise } from "../noise/noise.js";
import { ESTIMATORS, type Estimator } from "./estimators.js";
import { type Bandwidth, checkBandwidth, KERNELS, type Kernel } from "./kde/estimate.js";
import { outwardTail } from "./tail.js";

export interface MethodOptions {
  /** `"mixture"` (the default), `"variable"` (the published method) or `"fixed"` (one bandwidth throughout). */
  estimator?: Estimator;
  /** For `"variable"` and `"fixed"`: `"ucv"` (the default), `"silverman"` or a number of noise z units. */
  bandwidth?: Bandwidth;
  /** For `"variable"` and `"fixed"`. Default `"gaussian"`. */
  kernel?: Kernel;
  /** A known noise share, in place of the estimate. */
  noiseShare?: number;
  /** Which way signal grows more likely. By default it lies outwards, or with a published estimator anywhere. */
  tail?: Tail;
  /** `true`: the noise's level is unknown. `false`: it is exactly as stated. Unset: it may be somewhat off. */
  calibrate?: boolean;
  /** How many tests were made, if only the most extreme values are given. */
  total?: number;
}

export interface Settings extends Pick<MethodOptions, "noiseShare" | "total"> {
  estimator: Estimator;
  bandwidth: Bandwidth;
  kernel: Kernel;
  tail: Tail;
  /** `"near"` corrects a level that is within reach of the stated one. */
  calibrate: boolean | "near";
}

export const METHOD_OPTIONS: readonly string[] = [
  "estimator",
  "bandwidth",
  "kernel",
  "noiseShare",
  "tail",
  "calibrate",
  "total",
];

const TESTS: Domain = { words: "a whole number of tests", holds: (v) => Number.isSafeInteger(v) && v > 0 };

/** Whether a level is corrected unasked. A recording has its own, and that of p-values or two edges is fixed by theory. */
const hasDoubtfulLevel = ({ data, support }: Noise): boolean =>
  !(data.minusLog10 || data.sampleSize || support.every(Number.isFinite));

/** Refuses counts that the settings cannot apply to. */
export function checkCounts({ count, occupied }: Counts, { total = Infinity }: Settings): void {
  if (total < count)
    throw fault(RangeError, "invalid-argument", `fit: total is ${total}, but there are ${count} values`);
  if (2 * count >= occupied.count.length) return;
  throw fault(
    RangeError,
    "invalid-argument",
    `fit: the weights sum to ${Number(count.toPrecision(3))} over ${occupied.count.length} or more distinct values, so they ` +
      "cannot be counts. A weight says how many times its value was seen: scale them to sum to the number of observations.",
  );
}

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
  const { noiseShare, total, calibrate } = options;
  const { pValues, minusLog10 } = noise.data;
  const isPublished = estimator !== "mixture";
  return {
    estimator,
    bandwidth: checkBandwidth("fit", options.bandwidth ?? "ucv"),
    kernel: checkChoice("fit", "kernel", options.kernel ?? "gaussian", KERNELS),
    noiseShare: noiseShare === undefined ? undefined : checkNumber("fit", "noiseShare", noiseShare, PROBABILITY),
    tail: checkChoice(
      "fit",
      "tail",
      options.tail ?? (isPublished && !pValues && !minusLog10 ? "any" : outwardTail(noise)),
      TAILS,
    ),
    calibrate:
      calibrate === undefined
        ? !isPublished && hasDoubtfulLevel(noise) && "near"
        : checkChoice<boolean>("fit", "calibrate", calibrate, [true, false]),
    total: total === undefined ? undefined : checkNumber("fit", "total", total, TESTS),
  };
}
