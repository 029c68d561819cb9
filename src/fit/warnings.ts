// What a fit has to say besides its answers. Each message is in the data's own units.
import type { Noise } from "../noise/noise.js";
import { valueAt } from "../noise/z-map.js";
import { massOf, type Stretch } from "./blemishes/holes.js";
import { shareOfNoise } from "./calibration/contest.js";
import { type Correction, correctedMap, NO_CORRECTION } from "./calibration/correction.js";
import type { Level } from "./calibration/trials.js";
import type { Fit } from "./fitted.js";
import { MOST_COMPONENTS } from "./mixture/fitter.js";
import type { MethodOptions, Settings } from "./settings.js";
import { callsOf, type Stages } from "./stages.js";
import type { Verdict } from "./stories.js";

export interface Warning {
  code: string;
  message: string;
  /** Options that answer the warning, if the message's condition holds. */
  remedy?: Pick<MethodOptions, "tail" | "calibrate">;
}

interface Findings extends Verdict {
  fit: Fit;
  settings: Settings;
}

/** Among at least this many values, less than this share of noise is more often a slip than a finding. */
const LEAST_TO_DOUBT = 20;
const LEAST_LIKELY_SHARE = 0.1;
/** A level is worth naming if it takes in this share of the values: with less, the peak may well be signal. */
const WHOLE_SHARE = 0.85;
/** A blemish is worth naming if it has this share of the values, and at least this many. */
const NOTABLE = { share: 0.005, count: 5 };
/** Values that follow neither noise nor signal are worth naming from this share on. */
const NOTABLY_UNEXPLAINED = 0.1;
/** Past this genomic λ, most of the tests are more likely real than inflated. */
const MOST_LAMBDA = 2;

const brief = (x: number): number => Number(x.toPrecision(3));
const percent = (share: number): string => `${Number((100 * Math.min(1, share)).toPrecision(2))}%`;
const whole = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

/** Numbers that differ in about their third digit. */
function told(...values: number[]): number[] {
  const finite = values.filter(Number.isFinite);
  const span = Math.max(...finite) - Math.min(...finite) || Math.abs(finite[0]) || 1;
  const unit = 10 ** (Math.floor(Math.log10(span)) - 2);
  return values.map((x) => (Math.abs(x / unit) < 1e15 ? Number((Math.round(x / unit) * unit).toPrecision(15)) : x));
}

function between(from: number, to: number, [low, high]: readonly [number, number]): string {
  const [a, b] = told(from, to);
  return from <= low ? `below ${b}` : to >= high ? `above ${a}` : `between ${a} and ${b}`;
}

/** The noise's median, and the range of its middle two thirds. */
function levelInWords({ data }: Noise, correction: Correction): string {
  const at = (z: number): number =>
    valueAt(correctedMap(data.map, correction), correction.shift + correction.scale * z);
  const [low, median, high] = told(at(-1), at(0), at(1));
  return `a median of ${median}, with two thirds from ${low} to ${high}`;
}

const noiseCorrected = (noise: Noise, { correction }: Level, now: Stages, before: Stages): Warning => ({
  code: "noise-corrected",
  message:
    `The noise was corrected: the values show ${levelInWords(noise, correction)}, where ${noise.label} has ` +
    `${levelInWords(noise, NO_CORRECTION)}. The stated noise would give about ${whole(callsOf(before))} calls by the ` +
    `Bayes rule, in place of about ${whole(callsOf(now))}. If it is exactly as stated, set calibrate: false.`,
  remedy: { calibrate: false },
});

function noiseMismatch(noise: Noise, { correction, mixture }: Level): Warning | undefined {
  const lambda = correction.inflation?.lambda;
  if (shareOfNoise(mixture) < WHOLE_SHARE || (lambda && (lambda < 1 || lambda > MOST_LAMBDA))) return undefined;
  const message = lambda
    ? `The p-values look too small throughout, as if their statistics had ${lambda.toFixed(2)} times the variance that they ` +
      `should (a genomic λ of ${lambda.toFixed(2)}), so some calls may be false. ` +
      "If they are two-sided, and the cause is confounding and not many weak effects, set calibrate: true."
    : `The noise model may be wrong: ${percent(shareOfNoise(mixture))} of the values form one peak with ` +
      `${levelInWords(noise, correction)}, where ${noise.label} has ${levelInWords(noise, NO_CORRECTION)}. ` +
      "If that peak is the noise and not signal, mend the noise's parameters or set calibrate: true.";
  return { code: "noise-mismatch", message, remedy: { calibrate: true } };
}

const hardlyAnyNoise = ({ label, data }: Noise, share: number): Warning => ({
  code: "noise-mismatch",
  message:
    `The noise model may be wrong: only ${percent(share)} of the values look like ${label}. Unless nearly all really are ` +
    `signal, check the column, and ${data.pValues || data.minusLog10 ? "give the total if these are the best of many tests" : "the noise's parameters and units"}.`,
});

const unexplained = ({ label }: Noise, share: number): Warning => ({
  code: "noise-mismatch",
  message:
    `The values do not follow ${label}: they are crowded in one part of its range and scarce in another. That is not ` +
    `how signal looks, so the crowded part, ${percent(share)} of the values, was counted as noise, and only the tails are called.`,
});

const noCentralPeak = (noise: Noise): Warning => ({
  code: "no-central-peak",
  message:
    `The noise could not be calibrated: no peak of the shape of ${noise.label} holds most of the values. ` +
    "Check the noise model, or give a noise-only recording.",
});

function levelWarning({ fit, settings, level, declined, stages, asStated }: Findings): Warning | undefined {
  const { noise, count } = fit.counts;
  if (level && asStated) return noiseCorrected(noise, level, stages, asStated);
  const mismatch = declined && noiseMismatch(noise, declined);
  if (mismatch) return mismatch;
  const explained = stages.share - stages.unexplained;
  if (settings.calibrate === true && !level && explained < 0.5) return noCentralPeak(noise);
  if (count < LEAST_TO_DOUBT) return undefined;
  if (stages.unexplained > Math.max(NOTABLY_UNEXPLAINED, explained)) return unexplained(noise, stages.unexplained);
  return stages.share < LEAST_LIKELY_SHARE ? hardlyAnyNoise(noise, stages.share) : undefined;
}

const isNotable = (values: number, { counts }: Fit): boolean =>
  values >= Math.max(NOTABLE.count, NOTABLE.share * counts.count);

function missingValues({ fit, stages: { axis, blemishes, estimate } }: Findings): Warning | undefined {
  const { x, worth, below } = axis;
  if (estimate.estimator !== "mixture") return undefined;
  const missing = ([from, to]: Stretch): number =>
    (estimate.noiseCount.mean / worth) * massOf(axis, [from, to]) - (below[to] - below[from]);
  const [worst] = [...blemishes.holes, ...blemishes.dips].sort((a, b) => missing(b) - missing(a));
  if (!worst || !isNotable(missing(worst), fit)) return undefined;
  return {
    code: "values-missing",
    message:
      `Values seem to be missing ${between(x[worst[0]], x[worst[1]], fit.counts.noise.support)}, where the noise would ` +
      `give about ${whole(brief(missing(worst)))} more. The fit leaves that stretch out. If only the most extreme values were kept, give the total.`,
  };
}

function innerExcess({ fit, stages: { axis, blemishes, inner } }: Findings): Warning | undefined {
  const { x, below, total } = axis;
  const { noise } = fit.counts;
  const held = ([from, to]: Stretch): number => below[to] - below[from];
  const [pile] = blemishes.piles.toSorted((a, b) => held(b) - held(a));
  const found = pile ? { from: x[pile[0]], to: x[pile[1]], share: held(pile) / total } : inner;
  if (!found || !isNotable(found.share * total, fit)) return undefined;
  // Discrete and cautious tests pile up at p = 1 as a matter of course.
  const isAtOne = noise.data.pValues
    ? found.to >= noise.fromZ(1)
    : noise.data.minusLog10 && found.from <= noise.fromZ(-1);
  if (isAtOne) return undefined;
  return {
    code: "inner-excess",
    message:
      `Values pile up ${between(found.from, found.to, noise.support)}, where the fit does not look for signal, and were ` +
      'counted as noise. If signal may lie there, set tail: "any".',
    remedy: { tail: "any" },
  };
}

const bandwidthFallback = (bandwidth: number): Warning => ({
  code: "bandwidth-fallback",
  message: `Cross-validation could not choose a bandwidth, as happens with tied or very few values. The fit uses a bandwidth of ${brief(bandwidth)}.`,
});

const tooManyLines = (): Warning => ({
  code: "too-many-lines",
  message:
    `The values have more than ${MOST_COMPONENTS - 1} narrow peaks, too many to fit one by one, so the fit uses the "variable" ` +
    "estimator. If the peaks come from rounding or a converter's uneven steps, round the values more coarsely.",
});

export function warningsOf(findings: Findings): Warning[] {
  const { estimate } = findings.stages;
  const level = levelWarning(findings);
  const isWrong = level && level.code !== "noise-corrected" && !findings.stages.unexplained;
  return [
    level,
    !isWrong && missingValues(findings),
    !isWrong && !findings.declined && innerExcess(findings),
    estimate.estimator !== findings.settings.estimator && tooManyLines(),
    estimate.estimator !== "mixture" && estimate.bandwidth?.fellBack && bandwidthFallback(estimate.bandwidth.value),
  ].filter((warning) => !!warning);
}

export const levelDrifts = (): Warning => ({
  code: "level-drifts",
  message:
    "The level of the values changes along them, but the fit uses one noise for all, so it calls noise where the level " +
    "is high and misses signal where it is low. For a spectrum, a series or an image, use scan.",
});
