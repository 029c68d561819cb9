// All that a model holds.
import type { Summary } from "../counts/summary.js";
import type { Fit } from "../fit/fitted.js";
import type { SideFit } from "../fit/side/effect.js";
import type { Warning } from "../fit/warnings.js";

export interface ModelState {
  summary: Summary;
  /** The fit of all the values together. */
  fit: Fit;
  side?: SideFit;
  warnings: readonly Warning[];
}
