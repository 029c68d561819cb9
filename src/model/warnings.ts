// What a fit has to say besides its answers.
import type { Peak } from "../calibration/peak.js";
import type { Noise } from "../noise/noise.js";
import { MOST_KERNELS } from "../wasm/mixture.js";

export interface Warning {
  code: string;
  message: string;
}

const brief = (x: number): number => Number(x.toPrecision(3));

export function noiseMismatch(noise: Noise, { shift, scale, share }: Peak): Warning {
  const seen = `${Math.min(100, Math.round(100 * share))}% of the values form one peak with a shift of ${brief(shift)} and a scale of ${brief(scale)}`;
  return {
    code: "noise-mismatch",
    message:
      `The noise model may be wrong: ${seen}, in the z units of ${noise.label}, whose own are 0 and 1. ` +
      "Unless most values really are signal, check the noise's parameters and units, or turn on calibrate.",
  };
}

export const noCentralPeak = (noise: Noise): Warning => ({
  code: "no-central-peak",
  message:
    "The noise could not be calibrated: there is no central peak of its shape that holds most of the values. " +
    `The fit uses ${noise.label} as it is, which fits them poorly. Check the noise model, or give a noise-only recording.`,
});

export const bandwidthFallback = (bandwidth: number): Warning => ({
  code: "bandwidth-fallback",
  message: `UCV found no minimum, as happens with tied or very few values. The fit uses a bandwidth of ${brief(bandwidth)}.`,
});

export const tooManyLines = (): Warning => ({
  code: "too-many-lines",
  message:
    `The values have more lines than the mixture has kernels (${MOST_KERNELS - 1}), so the fit uses the "variable" ` +
    "estimator. If the lines come from rounding or a converter's uneven steps, round the values more coarsely.",
});
