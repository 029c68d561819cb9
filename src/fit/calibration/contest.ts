// Weighs a correction that fits the central peak against the noise as stated, each with the signal that it needs.
import { type Axis, modelledCount } from "../../counts/axis.js";
import type { NoiseData } from "../../noise/noise.js";
import type { ZMap } from "../../noise/z-map.js";
import type { Estimate } from "../estimate.js";
import { binCuts, binsAt } from "../mixture/bins.js";
import { integrate, withFitter } from "../mixture/fitter.js";
import { BACKGROUND, noiseComponent } from "../mixture/kinds.js";
import { averageOf } from "../mixture/mixture.js";
import { likeliest, search, totalEvidence } from "../mixture/search.js";
import { asFrame, type Correction, calibrationOf, corrected, sizeOf } from "./correction.js";
import { findPeak, type Peak } from "./peak.js";

export interface Contest {
  /** The most of the values that can be the stated noise, and that can be the corrected noise. */
  statedShare: number;
  correctedShare: number;
  /** The best correction, how far it moves the noise, and its log Bayes factor against the stated noise. */
  correction: Correction;
  size: number;
  evidence: number;
}

/** The scale of the Student t prior on a shift and on a log scale. */
const PRIOR_SCALE = 0.2;
/** Components that take more than this share from the peak are reshaping the noise, and must not move it. */
const MOST_OVERLAP = 0.1;
const FRAME_ROUNDS = 2;

const logPrior = (x: number): number => -2 * Math.log1p((x / PRIOR_SCALE) ** 2 / 3);

/** A law must fit under f̂ between these z-scores. */
const BULK = Float64Array.from({ length: 25 }, (_, e) => e / 4 - 3);

/** The largest share of the noise that fits under f̂. A mixture's own noise count is less if a component looks like it. */
export function roomFor({ noiseCount, components = [] }: Estimate, n: number): number {
  const { noiseMass, counts } = integrate(BULK, components);
  return (Math.min(...counts.map((count, j) => count / noiseMass[j])) + (noiseCount?.mean ?? 0)) / n;
}

/** A peak's correction, polished with the signal in place, which undoes the bias from signal beside the peak. */
function weigh(axis: Axis, map: ZMap, cuts: readonly number[], peak: Peak & Correction): Omit<Contest, "statedShare"> {
  const n = modelledCount(axis);
  const bins = binsAt(corrected(axis, map, peak), cuts);
  const candidates = search(bins, n);
  const best = likeliest(candidates).mixture;
  const { kind } = noiseComponent(n, { centre: [0, PRIOR_SCALE, 3], logWidth: [0, PRIOR_SCALE, 3] });
  const [held, free] = withFitter(bins, BACKGROUND, (fitter) =>
    [best, best.with(0, { ...best[0], kind })].map((start) => fitter.refine(start, -Infinity)),
  );
  const [noise] = free.mixture;
  const polished = {
    frame: peak.frame,
    shift: peak.shift + peak.scale * noise.centre,
    scale: peak.scale * Math.exp(noise.logWidth),
  };
  const size = (correction: Correction): number => sizeOf(calibrationOf(map, correction));
  const isPolished = Math.exp(noise.logCount) / n > peak.share - MOST_OVERLAP || size(polished) < size(peak) / 2;
  const correction = isPolished ? polished : { frame: peak.frame, shift: peak.shift, scale: peak.scale };
  // Two free parameters cost evidence, and earn it back only if the correction follows them.
  const freedom = Math.min(
    free.evidence + kind.logWeight - held.evidence,
    isPolished ? Infinity : -Math.log1p(n * PRIOR_SCALE ** 2),
  );
  // The free noise's prior was centred on the peak, and belongs on the stated noise.
  const calibration = calibrationOf(map, correction);
  return {
    correction,
    correctedShare: isPolished ? Math.exp(noise.logCount) / n : roomFor(averageOf(candidates, n), n),
    size: sizeOf(calibration),
    evidence: totalEvidence(candidates) + freedom + logPrior(calibration.shift) + logPrior(Math.log(calibration.scale)),
  };
}

/** The same peak, reached by moving the values rather than their z-scores. */
function framedPeak(axis: Axis, map: ZMap, peak: Peak): (Peak & Correction) | undefined {
  let current: Peak & Correction = peak;
  for (let round = 0; round < FRAME_ROUNDS; round++) {
    const moved = asFrame(map, current);
    const isSound = moved.frame && moved.frame.scale > 0 && Number.isFinite(moved.frame.centre + moved.frame.scale);
    const next = isSound && findPeak(corrected(axis, map, moved));
    if (!next) return undefined;
    current = { ...next, frame: moved.frame };
  }
  return current;
}

const isNormal = ({ s, w }: ZMap): boolean => s.every((knot, i) => Math.abs(knot - w[i]) < 1e-6);

export function contest(axis: Axis, { map, step }: NoiseData, peak: Peak): Contest {
  const n = modelledCount(axis);
  // Every search has the same bins, so that their evidence compares.
  const cuts = binCuts(corrected(axis, map, peak));
  const stated = search(binsAt(axis, cuts), n);
  let best = weigh(axis, map, cuts, peak);
  const framed = !step && !isNormal(map) && framedPeak(axis, map, peak);
  const other = framed && weigh(axis, map, cuts, framed);
  if (other && other.evidence > best.evidence) best = other;
  return {
    ...best,
    evidence: best.evidence - totalEvidence(stated),
    statedShare: roomFor(averageOf(stated, n), n),
  };
}
