// What a fit has to say besides its answers.

import type { Noise } from "../noise/noise.js";
import type { Peak } from "./calibration/peak.js";
import type { Estimate } from "./estimate.js";
import type { Estimator } from "./estimators.js";
import { MOST_COMPONENTS } from "./mixture/fitter.js";
import type { MethodOptions, Settings } from "./settings.js";

export interface Warning {
  code: string;
  message: string;
  /** Options that answer the warning, if the message's account of the values is right. */
  remedy?: Pick<MethodOptions, "tail" | "calibrate">;
}

interface Findings {
  noise: Noise;
  settings: Settings;
  count: number;
  /** The peak that the values have in place of the stated noise. */
  peak: Peak | undefined;
  /** Whether calibration, if it was asked for, succeeded. */
  calibrated: boolean;
  estimator: Estimator;
  estimate: Estimate;
  /** The noise share by stage 2. */
  bend: number;
}

/** Among at least this many values, less than this share of noise is more often a slip than a finding. */
const LEAST_TO_DOUBT = 20;
const LEAST_LIKELY_SHARE = 0.1;

const brief = (x: number): number => Number(x.toPrecision(3));

function noiseMismatch(noise: Noise, { shift, scale, share }: Peak): Warning {
  const seen = `${Math.min(100, Math.round(100 * share))}% of the values form one peak with a shift of ${brief(shift)} and a scale of ${brief(scale)}`;
  return {
    code: "noise-mismatch",
    message:
      `The noise model may be wrong: ${seen}, in the z units of ${noise.label}, whose own are 0 and 1. ` +
      "Unless most values really are signal, check the noise's parameters and units, or turn on calibrate.",
  };
}

const hardlyAnyNoise = (noise: Noise, share: number): Warning => ({
  code: "noise-mismatch",
  message:
    `The noise model may be wrong: only ${Math.round(100 * share)}% of the values look like ${noise.label}. Unless nearly ` +
    `all really are signal, check the column, and ${noise.data.pValues ? "state any cut-off as max" : "the noise's parameters and units"}.`,
});

const noCentralPeak = (noise: Noise): Warning => ({
  code: "no-central-peak",
  message:
    "The noise could not be calibrated: there is no central peak of its shape that holds most of the values. " +
    `The fit uses ${noise.label} as it is, which fits them poorly. Check the noise model, or give a noise-only recording.`,
});

const bandwidthFallback = (bandwidth: number): Warning => ({
  code: "bandwidth-fallback",
  message: `UCV found no minimum, as happens with tied or very few values. The fit uses a bandwidth of ${brief(bandwidth)}.`,
});

const tooManyLines = (): Warning => ({
  code: "too-many-lines",
  message:
    `The values have more lines than the mixture has components (${MOST_COMPONENTS - 1}), so the fit uses the "variable" ` +
    "estimator. If the lines come from rounding or a converter's uneven steps, round the values more coarsely.",
});

export function warningsOf({
  noise,
  settings,
  count,
  peak,
  calibrated,
  estimator,
  estimate,
  bend,
}: Findings): Warning[] {
  const warnings: Warning[] = [];
  if (peak) warnings.push(noiseMismatch(noise, peak));
  else if (settings.calibrate && !calibrated) warnings.push(noCentralPeak(noise));
  else if (bend < LEAST_LIKELY_SHARE && count >= LEAST_TO_DOUBT) warnings.push(hardlyAnyNoise(noise, bend));
  if (estimator !== settings.estimator) warnings.push(tooManyLines());
  if (estimate.bandwidth?.fellBack) warnings.push(bandwidthFallback(estimate.bandwidth.value));
  return warnings;
}

export const levelDrifts = (): Warning => ({
  code: "level-drifts",
  message:
    "The level of the values changes along them, but the fit uses one noise for all, so it calls noise where the level " +
    "is high and misses signal where it is low. For a spectrum, a series or an image, use scan.",
});
