// The method, in its three stages.
import { axisOf } from "../axis/axis.js";
import { mixtureEstimate } from "../density/mixture/mixture.js";
import { makeMonotone } from "../density/monotone.js";
import { piecesOf } from "../density/pieces.js";
import { publishedEstimate } from "../density/published.js";
import { logRatioEnds } from "../density/ratio.js";
import type { Noise } from "../noise/noise.js";
import { spreadOf } from "../share/interval.js";
import { curvatureShare, lagFor } from "../share/share.js";
import type { Summary } from "../summary/summary.js";
import type { Values } from "../wasm/values.js";
import { Model } from "./model.js";
import { type FitOptions, readArguments } from "./options.js";

/** Estimates how much of the values is noise, and which are signal. */
export function fit(values: Values, options: FitOptions & { noise: Noise }): Model;
export function fit(summary: Summary, options?: FitOptions): Model;
export function fit(input: Values | Summary, options: FitOptions = {}): Model {
  const { summary, settings } = readArguments(input, options);
  const { estimator, tail } = settings;
  const axis = axisOf(summary);
  const n = axis.worth * axis.total;

  // Stage 1: the density f̂.
  const estimate =
    estimator === "mixture"
      ? mixtureEstimate(axis)
      : publishedEstimate(axis, { ...settings, variable: estimator === "variable" });
  const pieces = piecesOf(axis, estimate);
  makeMonotone(pieces, tail);

  // Stage 2: the noise share p̂, where S(p) bends most.
  const noiseShare = settings.noiseShare ?? curvatureShare(pieces, logRatioEnds(pieces, tail), lagFor(estimator === "mixture", n));
  const spread =
    settings.noiseShare === undefined
      ? spreadOf(pieces, noiseShare, n, estimate)
      : ([noiseShare, 0, noiseShare, 0] as const);

  // Stage 3: the model calls x signal where f̂(x)/f0(x) > 2p̂.
  const calibration = settings.calibrate ? { shift: 0, scale: 1 } : undefined;
  return new Model({
    summary,
    estimator,
    tail,
    bandwidth: estimate.bandwidth?.value,
    calibration,
    noiseShare,
    spread,
    warnings: [],
    pieces,
  });
}
