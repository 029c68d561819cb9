// From a caller's arguments to a model. The method itself is in ../fit/fit.ts.
import type { Summary } from "../counts/summary.js";
import { drifts } from "../fit/drift.js";
import { fitCounts } from "../fit/fit.js";
import { levelDrifts } from "../fit/warnings.js";
import type { Noise } from "../noise/noise.js";
import type { Values } from "../values.js";
import { Model } from "./model.js";
import { type FitOptions, readArguments } from "./options.js";

/** Estimates how much of the values is noise, and which are signal. */
export function fit(values: Values, options: FitOptions & { noise: Noise }): Model;
export function fit(summary: Summary, options?: FitOptions): Model;
export function fit(input: Values | Summary, options: FitOptions = {}): Model {
  const { summary, stated, values, settings } = readArguments(input, options);
  const found = fitCounts(summary, settings, stated);
  if (values && drifts(values, summary)) found.warnings.push(levelDrifts());
  return new Model({ summary, ...found });
}
