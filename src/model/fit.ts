// The method, in its three stages.
import { axisOf } from "../counts/axis.js";
import type { Summary } from "../counts/summary.js";
import { calibrate } from "../fit/calibration/calibrate.js";
import { corrected, NO_CORRECTION } from "../fit/calibration/correction.js";
import { estimateDensity } from "../fit/estimators.js";
import { piecesOf } from "../fit/pieces/cutting.js";
import { exactly, spreadOf } from "../fit/share/interval.js";
import { curvatureShare, lagFor } from "../fit/share/share.js";
import type { Noise } from "../noise/noise.js";
import type { Values } from "../values.js";
import { Model } from "./model.js";
import { type FitOptions, readArguments } from "./options.js";
import { warningsOf } from "./warnings.js";

/** Estimates how much of the values is noise, and which are signal. */
export function fit(values: Values, options: FitOptions & { noise: Noise }): Model;
export function fit(summary: Summary, options?: FitOptions): Model;
export function fit(input: Values | Summary, options: FitOptions = {}): Model {
  const { summary, settings } = readArguments(input, options);
  const { tail } = settings;
  const { noise } = summary;
  const stated = axisOf(summary);
  const found = settings.calibrate ? calibrate(stated, noise) : undefined;
  const axis = found ? corrected(stated, noise.data.map, found) : stated;
  const n = axis.worth * axis.total;

  // Stage 1: the density f̂.
  const { estimator, estimate } = estimateDensity(axis, settings);
  const pieces = piecesOf(axis, estimate, tail);

  // Stage 2: the noise share p̂, where S(p) = ∫ (p·f0 − f̂)⁺ bends most.
  const bend = curvatureShare(pieces, lagFor(estimator === "mixture", n));
  const noiseShare = settings.noiseShare ?? bend;
  const spread = settings.noiseShare === undefined ? spreadOf(pieces, noiseShare, n, estimate) : exactly(noiseShare);

  const warnings = warningsOf({ noise, settings, axis, calibrated: !!found, estimator, estimate, bend });
  const correction = settings.calibrate ? (found ?? NO_CORRECTION) : undefined;
  const bandwidth = estimate.bandwidth?.value;

  // Stage 3: the model calls x signal where f̂(x)/f0(x) > 2p̂.
  return new Model({ summary, estimator, tail, bandwidth, correction, noiseShare, spread, warnings, pieces });
}
