// The noise's shift and scale: fitted from the values, or tested for a mismatch.
import { type Axis, modelledCount } from "../../counts/axis.js";
import type { Noise } from "../../noise/noise.js";
import type { Estimate } from "../estimate.js";
import { mixtureEstimate } from "../mixture/mixture.js";
import { contest, roomFor } from "./contest.js";
import { type Correction, NO_CORRECTION, sizeOf } from "./correction.js";
import { findPeak, type Peak, roomInTails } from "./peak.js";

/** Noise is what most of the values are: a law that accounts for less does not explain them. */
const LEAST_SHARE = 0.5;
/** Nats by which a correction must beat stated noise that explains the values too. */
const EVIDENCE_TO_CORRECT = 2;
/** The same for a warning: about a peak that holds nearly all the values, and about one that leaves more over. */
const EVIDENCE_TO_WARN = { whole: 6, partial: 15 };
const WHOLE_SHARE = 0.85;
/** A mismatch is a peak that the noise misses by this many nats, and by this much in shift and log scale. */
const MISMATCH_GAIN = 10;
const MISMATCH_SIZE = 0.04;
/** It also turns at least this share of the values from signal into noise. */
const MISMATCH_SHARE = 0.1;
/** With this much noise in the fit there is no mismatch to look for; nor with less, unless the peak takes in the rest. */
const PLAINLY_RIGHT = 0.89;
const LIKELY_RIGHT = 0.8;
const ALL_SHARE = 0.98;

/** The correction that the values call for; none if they have no central peak. */
export function calibrate(axis: Axis, noise: Noise): Correction | undefined {
  const peak = findPeak(axis);
  if (peak) {
    const { statedShare, correctedShare, evidence, correction } = contest(axis, noise.data, peak);
    if (correctedShare > statedShare && (statedShare < LEAST_SHARE || evidence > EVIDENCE_TO_CORRECT))
      return correction;
    return statedShare < LEAST_SHARE ? undefined : NO_CORRECTION;
  }
  // A strong line can hide the peak of noise that is right as it stands.
  return roomFor(mixtureEstimate(axis), modelledCount(axis)) > LEAST_SHARE ? NO_CORRECTION : undefined;
}

/** A quick test that spares most right models the contest: the peak's law could hold hardly more than p̂ already does. */
function hasLittleToWin(axis: Axis, peak: Peak, noiseShare: number): boolean {
  if (peak.scale < 1 - MISMATCH_SIZE) return false; // noise narrower than stated throws p̂ off
  const worthWinning = noiseShare + MISMATCH_SHARE / 2;
  const rooms = roomInTails(axis, peak);
  // Signal on one side drags the peak's law over the other tail. Two thin tails may only be a law that is not normal.
  return peak.share < worthWinning || Math.min(...rooms) < (Math.max(...rooms) > 1 ? worthWinning : noiseShare);
}

/** The peak that the values have in place of the stated noise, if they plainly have one. */
export function findMismatch(axis: Axis, noise: Noise, { noiseCount }: Estimate, noiseShare: number): Peak | undefined {
  const fitted = (noiseCount?.mean ?? 0) / modelledCount(axis);
  const peak = fitted > PLAINLY_RIGHT ? undefined : findPeak(axis);
  if (!peak || peak.gain < MISMATCH_GAIN || sizeOf(peak) < MISMATCH_SIZE) return undefined;
  if (fitted > LIKELY_RIGHT && peak.share < ALL_SHARE) return undefined;
  if (hasLittleToWin(axis, peak, noiseShare)) return undefined;
  const { statedShare, correctedShare, evidence, size } = contest(axis, noise.data, peak);
  if (size < MISMATCH_SIZE || correctedShare < statedShare + MISMATCH_SHARE) return undefined;
  const isPlain =
    peak.share > WHOLE_SHARE
      ? statedShare < LEAST_SHARE || evidence > EVIDENCE_TO_WARN.whole
      : evidence > EVIDENCE_TO_WARN.partial;
  return isPlain ? peak : undefined;
}
