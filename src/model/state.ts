// Everything that a fit finds. A model's answers follow from this alone, so this is what is saved.

import type { Summary } from "../counts/summary.js";
import type { Correction } from "../fit/calibration/correction.js";
import type { Estimator } from "../fit/estimators.js";
import type { Pieces } from "../fit/pieces/pieces.js";
import type { Spread } from "../fit/share/interval.js";
import type { Tail } from "../noise/law.js";
import type { Warning } from "./warnings.js";

export interface ModelState {
  summary: Summary;
  estimator: Estimator;
  tail: Tail;
  bandwidth?: number;
  correction?: Correction;
  noiseShare: number;
  spread: Spread;
  warnings: readonly Warning[];
  pieces: Pieces;
}

/** The fitted count's worth as evidence, which is less if the noise is known only from a recording. */
export const evidenceCount = ({ summary: { count, noise } }: ModelState): number =>
  count / (1 + count / (noise.data.sampleSize ?? Infinity));
