// The noise's shift and scale: fitted from the values, or tested for a mismatch.
import { type Axis, type Calibration, calibrated, modelledCount } from "../axis/axis.js";
import type { Estimate } from "../density/estimate.js";
import { binCuts, binsAt } from "../density/mixture/bins.js";
import { BACKGROUND, noiseKernel } from "../density/mixture/kinds.js";
import { averageOf, mixtureEstimate } from "../density/mixture/mixture.js";
import { search, totalEvidence } from "../density/mixture/search.js";
import { type Bins, type Refined, withFitter } from "../wasm/mixture.js";
import { findPeak, type Peak } from "./peak.js";

export const UNCALIBRATED: Calibration = { shift: 0, scale: 1 };

/** Noise is what most of the values are: a law that accounts for less does not explain them. */
const LEAST_SHARE = 0.5;
/** The scale of the Student t prior on a shift and on a log scale. */
const PRIOR_SCALE = 0.2;
/** Nats by which a calibration must beat noise that explains the values too. */
const LEAST_EVIDENCE = 2;
/** Kernels that take more than this share from the peak are reshaping the noise, and must not move it. */
const MOST_OVERLAP = 0.1;

/** A mismatch is a peak that holds nearly all the values, and that the noise misses by this many nats and this much. */
const MISMATCH_SHARE = 0.85;
const MISMATCH_GAIN = 10;
const MISMATCH_SIZE = 0.04;
/** If the stated noise and some signal explain the values too, the peak must beat them by this many nats. */
const MISMATCH_EVIDENCE = 6;
/** With this much noise in the fit there is no mismatch to look for. */
const PLAINLY_RIGHT = 0.8;

interface Contest {
  /** The share of the values that the stated noise keeps in its best mixtures. */
  statedShare: number;
  /** The log Bayes factor of the peak, as the noise, against the stated noise. */
  evidence: number;
  calibration: Calibration;
}

/** The best of some candidates with its noise free to move, which undoes the bias from signal beside the peak. */
function withFreeNoise(bins: Bins, candidates: readonly Refined[], n: number): Refined & { gain: number } {
  const best = candidates.reduce((a, b) => (b.evidence > a.evidence ? b : a));
  const { kind } = noiseKernel(n, { centre: [0, PRIOR_SCALE, 3], logWidth: [0, PRIOR_SCALE, 3] });
  return withFitter(bins, BACKGROUND, (fitter) => {
    const free = fitter.refine(best.mixture.with(0, { ...best.mixture[0], kind }), -Infinity);
    return { ...free, gain: free.evidence + kind.logWeight - fitter.refine(best.mixture, -Infinity).evidence };
  });
}

/** Fits mixtures around the stated noise and around the peak, to the same bins so that their evidence compares. */
function contest(axis: Axis, peak: Peak): Contest {
  const n = modelledCount(axis);
  const moved = calibrated(axis, peak);
  const cuts = binCuts(moved);
  const [stated, rival] = [axis, moved].map((each) => search(binsAt(each, cuts), noiseKernel(n), n));
  const {
    mixture: [noise],
    gain,
  } = withFreeNoise(binsAt(moved, cuts), rival, n);
  const calibration =
    Math.exp(noise.logCount) / n < peak.share - MOST_OVERLAP
      ? { shift: peak.shift, scale: peak.scale }
      : { shift: peak.shift + peak.scale * noise.centre, scale: peak.scale * Math.exp(noise.logWidth) };
  // The free noise's prior was centred on the peak, and belongs on the stated noise.
  const logPrior = (x: number): number => -2 * Math.log1p((x / PRIOR_SCALE) ** 2 / 3);
  const evidence =
    totalEvidence(rival) +
    gain +
    logPrior(calibration.shift) +
    logPrior(Math.log(calibration.scale)) -
    totalEvidence(stated);
  return { statedShare: averageOf(stated, n).noiseCount.mean / n, evidence, calibration };
}

/** The calibration that the values call for; none if they have no central peak. */
export function calibrate(axis: Axis): Calibration | undefined {
  const peak = findPeak(axis);
  if (!peak)
    return mixtureEstimate(axis).noiseCount.mean > LEAST_SHARE * modelledCount(axis) ? UNCALIBRATED : undefined;
  const { statedShare, evidence, calibration } = contest(axis, peak);
  if (evidence > LEAST_EVIDENCE) return calibration;
  return statedShare > LEAST_SHARE ? UNCALIBRATED : evidence > -LEAST_EVIDENCE ? calibration : undefined;
}

/** The peak that the values have in place of the stated noise, if they plainly have one. */
export function findMismatch(axis: Axis, { noiseCount }: Estimate): Peak | undefined {
  if (noiseCount && noiseCount.mean > PLAINLY_RIGHT * modelledCount(axis)) return undefined;
  const peak = findPeak(axis);
  if (!peak || peak.share < MISMATCH_SHARE || peak.gain < MISMATCH_GAIN) return undefined;
  if (Math.hypot(peak.shift, Math.log(peak.scale)) < MISMATCH_SIZE) return undefined;
  const { statedShare, evidence } = contest(axis, peak);
  return statedShare < LEAST_SHARE || evidence > MISMATCH_EVIDENCE ? peak : undefined;
}
