// All that a model holds.
import type { Summary } from "../counts/summary.js";
import type { Fit } from "../fit/fitted.js";
import type { Warning } from "../fit/warnings.js";

export interface ModelState {
  summary: Summary;
  fit: Fit;
  warnings: readonly Warning[];
}
