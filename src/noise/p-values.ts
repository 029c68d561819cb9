import { checkNumber, checkOptions } from "../check.js";
import { EXPONENTIAL } from "./families/exponential.js";
import type { Law } from "./law.js";
import { type Noise, noiseFromLaw, remembered } from "./noise.js";

export interface PValuesOptions {
  /** The cut-off, if only the p-values up to it were kept. Default 1. */
  max?: number;
}

/** Noise for p-values: uniform, with signal towards 0. */
export function pValues(options: PValuesOptions = {}): Noise {
  checkOptions("pValues", options, ["max"]);
  const domain = { words: "above 0 and at most 1", holds: (v: number): boolean => v > 0 && v <= 1 };
  const max = checkNumber("pValues", "max", options.max ?? 1, domain);
  const law: Law = {
    label: max === 1 ? "pValues()" : `pValues(max=${max})`,
    support: [0, max],
    centre: max / 2,
    scale: max / Math.sqrt(12),
    logPdf: () => -Math.log(max),
    logCdf: (x) => Math.log(x / max),
    logSf: (x) => Math.log((max - x) / max),
  };
  return remembered(law.label, () => noiseFromLaw(law, { pValues: true }));
}

/** Noise for a column of −log10 p: exponential with rate ln 10, with signal upwards. It goes on past p = 1e-308. */
export function minusLog10P(): Noise {
  const law = { label: "minusLog10P()", ...EXPONENTIAL.formulas({ rate: Math.LN10 }) };
  return remembered(law.label, () => noiseFromLaw(law, { minusLog10: true }));
}
