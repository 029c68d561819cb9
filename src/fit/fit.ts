// The method on one set of counts: stages 1 and 2. Stage 3, the rule f̂/f0 > 2p̂, is in ../decide.
import { axisOf } from "../counts/axis.js";
import { type Counts, evidenceCount } from "../counts/counts.js";
import type { Noise } from "../noise/noise.js";
import { calibrate, findMismatch } from "./calibration/calibrate.js";
import { corrected, NO_CORRECTION } from "./calibration/correction.js";
import { estimateDensity } from "./estimators.js";
import type { Fit } from "./fitted.js";
import { piecesOf } from "./pieces/cutting.js";
import type { Settings } from "./settings.js";
import { exactly, spreadOf } from "./share/interval.js";
import { curvatureShare, lagFor } from "./share/share.js";
import { type Warning, warningsOf } from "./warnings.js";

export function fitCounts(
  counts: Counts,
  settings: Settings,
  statedNoise: Noise = counts.noise,
): { fit: Fit; warnings: Warning[] } {
  const { tail } = settings;
  const { noise, count } = counts;
  const stated = axisOf(counts);
  const found = settings.calibrate ? calibrate(stated, noise) : undefined;
  const axis = found ? corrected(stated, noise.data.map, found) : stated;
  const n = evidenceCount(counts);

  // Stage 1: the density f̂.
  const { estimator, estimate } = estimateDensity(axis, settings);
  const pieces = piecesOf(axis, estimate, tail);

  // Stage 2: the noise share p̂, where S(p) = ∫ (p·f0 − f̂)⁺ bends most.
  const bend = curvatureShare(pieces, lagFor(estimator === "mixture", n));
  const noiseShare = settings.noiseShare ?? bend;
  const spread = settings.noiseShare === undefined ? spreadOf(pieces, noiseShare, n, estimate) : exactly(noiseShare);

  const peak = settings.calibrate ? undefined : findMismatch(axis, noise, estimate, bend);
  const warnings = warningsOf({ noise, settings, count, peak, calibrated: !!found, estimator, estimate, bend });
  const tests = estimator === "mixture" ? count : undefined;
  const correction = settings.calibrate ? (found ?? NO_CORRECTION) : undefined;
  const [bandwidth, components] = [estimate.bandwidth?.value, estimate.components];
  return {
    fit: {
      counts,
      stated: statedNoise === noise ? undefined : statedNoise,
      estimator,
      tail,
      bandwidth,
      correction,
      components,
      pieces,
      noiseShare,
      spread,
      tests,
    },
    warnings,
  };
}
