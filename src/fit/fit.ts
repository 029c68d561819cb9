// The method on one set of counts: stages 1 and 2. Stage 3, the rule f̂/f0 > 2p̂, is in ../decide.
import { axisOf } from "../counts/axis.js";
import { type Counts, evidenceCount } from "../counts/counts.js";
import type { Noise } from "../noise/noise.js";
import { withOmitted } from "./blemishes/omitted.js";
import { composed, corrected, correctedMap, NO_CORRECTION } from "./calibration/correction.js";
import { startFor } from "./calibration/relocate.js";
import type { Fit } from "./fitted.js";
import { checkCounts, type Settings } from "./settings.js";
import { exactly, spreadOf } from "./share/interval.js";
import { weighStories } from "./stories.js";
import { type Warning, warningsOf } from "./warnings.js";

/** `stated` is the caller's noise, if the counts are against a moved copy of it. */
export function fitCounts(
  counts: Counts,
  settings: Settings,
  stated: Noise = counts.noise,
): { fit: Fit; warnings: Warning[] } {
  checkCounts(counts, settings);
  const { tail, total = counts.count } = settings;
  const { map } = counts.noise.data;
  const start = (settings.calibrate === true && startFor(counts)) || NO_CORRECTION;
  const given = start === NO_CORRECTION ? axisOf(counts) : corrected(axisOf(counts), map, start);
  const axis = total > counts.count ? withOmitted(given, counts.occupied, total, tail) : given;

  const verdict = weighStories(axis, correctedMap(map, start), counts, settings);
  const { estimate, pieces, share, overcount } = verdict.stages;

  const n = evidenceCount({ noise: counts.noise, occupied: counts.occupied, count: total });
  const fit: Fit = {
    counts,
    estimator: estimate.estimator,
    tail,
    stated: stated === counts.noise ? undefined : stated,
    correction: verdict.level
      ? composed(start, verdict.level.correction)
      : settings.calibrate === true
        ? start
        : undefined,
    pieces,
    noiseShare: settings.noiseShare ?? share,
    spread:
      settings.noiseShare === undefined
        ? spreadOf(pieces, share, n, estimate, verdict.level?.noiseVariance)
        : exactly(settings.noiseShare),
    total: total > counts.count ? total : undefined,
    ...(estimate.estimator === "mixture"
      ? { components: estimate.components, tests: total / overcount }
      : { bandwidth: estimate.bandwidth?.value }),
  };
  return { fit, warnings: warningsOf({ fit, settings, ...verdict }) };
}
