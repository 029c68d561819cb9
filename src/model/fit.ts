// From a caller's arguments to a model. The method itself is in ../fit/fit.ts.
import type { SlidingSummary } from "../counts/sliding.js";
import type { AddOptions, Summary } from "../counts/summary.js";
import { drifts } from "../fit/drift.js";
import { fitCounts } from "../fit/fit.js";
import { hasLevels } from "../fit/side/effect.js";
import { fitSide } from "../fit/side/fit.js";
import { levelDrifts } from "../fit/warnings.js";
import type { Noise } from "../noise/noise.js";
import type { ValuesLike } from "../values.js";
import { Model } from "./model.js";
import { type Arguments, type FitOptions, readArguments } from "./options.js";

/** Estimates how much of the values is noise, and which are signal. */
export function fit(values: ValuesLike, options: FitOptions & AddOptions & { noise: Noise }): Model;
export function fit(summary: Summary | SlidingSummary, options?: FitOptions): Model;
export function fit(input: ValuesLike | Summary | SlidingSummary, options: FitOptions & AddOptions = {}): Model {
  return modelOf(readArguments(input, options));
}

/** @internal */
export function modelOf({ summary, stated, values, settings }: Arguments): Model {
  const pooled = fitCounts(summary, settings, stated);
  const { strata } = summary;
  const { side, warnings } = strata ? fitSide(summary, strata, pooled, settings) : { ...pooled, side: undefined };
  if (values && !hasLevels(side) && drifts(values, summary)) warnings.push(levelDrifts());
  return new Model({ summary, fit: pooled.fit, side, warnings });
}
