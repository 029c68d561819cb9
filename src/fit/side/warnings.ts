// What a fit has to say of a noise that changes with the side variable.
import type { Warning } from "../warnings.js";

export const levelsCorrected = (): Warning => ({
  code: "noise-corrected",
  message:
    "The noise's level changes with the side variable, and was corrected along it. " +
    "If the noise is exactly as stated throughout, set calibrate: false.",
  remedy: { calibrate: false },
});

export const noiseVariesInPart = (share: number): Warning => ({
  code: "noise-varies",
  message:
    `The noise itself depends on the side variable: about ${Math.ceil(100 * share)}% of it lies where its tail is too ` +
    "thin, as with the p-values of rows with few counts. The side variable adds no calls there.",
});

/** `mayBeLevel` is set if the noise has a level, and the fit was not free to move it. */
export const noiseVaries = (mayBeLevel?: boolean): Warning => ({
  code: "noise-varies",
  message:
    "The noise itself depends on the side variable, so the fit does not use it. It must not be computed from the values. " +
    `If the noise differs along it, ${mayBeLevel ? "set calibrate: true" : "fit each group on its own"}.`,
  ...(mayBeLevel && { remedy: { calibrate: true } }),
});
