// Everything that a fit finds. A model's answers follow from this alone, so this is what is saved.
import type { Correction } from "../calibration/correction.js";
import type { Estimator } from "../density/estimators.js";
import type { Pieces } from "../density/pieces.js";
import type { Tail } from "../noise/law.js";
import type { Spread } from "../share/interval.js";
import type { Summary } from "../summary/summary.js";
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
