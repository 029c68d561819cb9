// The ordinary fit, of z-scores, and what it shows about the noise's form.
import { fault } from "../check.js";
import { Summary } from "../counts/summary.js";
import { fit, type Histogram, type Model, type Warning } from "../model/index.js";
import { normal } from "../noise/families/normal.js";
import type { Noise } from "../noise/noise.js";
import { QUARTILE_Z } from "./form.js";
import type { Settings } from "./options.js";
import { placesIn, quantileIn } from "./statistics.js";

/** Fewer scores than this say less of their level than the floor's own error does. */
const LEAST_TO_CALIBRATE = 100;
/**
 * Scores whose quartiles, in a sample, lie closer than this were shrunk for doubt or have no noise, and must stay so.
 */
const HUDDLE = { width: 0.2, sample: 256 };
/** Calls are in doubt if they are this share of the cells, and one peak of noise would give this share of them. */
const DOUBTFUL = { ofCells: 0.04, ofCalls: 0.6 };
/** A scatter is worth naming if it is off by this factor. */
const NOTABLE_SCALE = 1.12;
/** The fit's other warnings are of blemishes, which the floor's own error leaves in many scores. */
const MISMATCHES = ["noise-mismatch", "no-central-peak"];

let standard: Noise | undefined;

export interface Fitted {
  model: Model;
  warnings: Warning[];
}

const corrected = ({ label }: Noise, scale: number): Warning => ({
  code: "noise-corrected",
  message:
    `The values scatter about their floor ${scale.toPrecision(2)} times as widely as ${label} does, and were judged ` +
    "by their own scatter. Averaging, correlation or a wrong parameter can cause that: the mean of k powers, for one, " +
    "is gamma noise of shape k.",
});

const mismatch = ({ label }: Noise): Warning => ({
  code: "noise-mismatch",
  message:
    `Against their floor, the values do not have the form of ${label}, so the error rate may be off. Check the noise ` +
    "and the shape, and whether the values are clipped.",
});

function warningsOf({ warnings, calibration }: Model, { noise, form }: Settings): Warning[] {
  const scale = form.scatter * (calibration?.scale ?? 1);
  if (warnings.some(({ code }) => MISMATCHES.includes(code))) return [mismatch(noise)];
  return Math.max(scale, 1 / scale) > NOTABLE_SCALE ? [corrected(noise, scale)] : [];
}

/** The normal law with the scores' median, and their nearer quartile, which signal has moved least. */
function peakOf(histogram: Histogram, total: number): Noise {
  const [lower, mean, upper] = [0.25, 0.5, 0.75].map((share) => quantileIn(histogram, share * total));
  const sd = Math.min(mean - lower, upper - mean) / QUARTILE_Z;
  return sd > 0 && sd < Infinity ? normal({ mean, sd }) : normal();
}

/**
 * Scores whose peak is not quite normal can be fitted as narrow noise with much signal on its flank. If the model has
 * done that, this is the whole peak as one noise.
 */
function splitPeak(model: Model): Noise | undefined {
  if (model.noiseShare > 1 - DOUBTFUL.ofCells) return undefined;
  const histogram = model.histogram();
  const { edges, count, mass, noiseMass } = histogram;
  const peak = peakOf(histogram, model.count);
  let [called, explained] = [0, 0];
  for (let j = 0; j < count.length; j++) {
    if (mass[j] <= 2 * model.noiseShare * noiseMass[j]) continue;
    called += count[j] / model.count;
    explained += peak.cdf(edges[j + 1]) - peak.cdf(edges[j]);
  }
  return called > DOUBTFUL.ofCells && explained > DOUBTFUL.ofCalls * called ? peak : undefined;
}

function areHuddled(scores: Float32Array): boolean {
  const sample = Float32Array.from(placesIn(scores.length, HUDDLE.sample), (i) => scores[i]);
  const sorted = sample.filter((z) => !Number.isNaN(z)).sort();
  return !(sorted[(3 * sorted.length) >> 2] - sorted[sorted.length >> 2] >= HUDDLE.width);
}

/** `idle` cells have no score, but are not missing. */
export function fitScores(scores: Float32Array, idle: number, settings: Settings): Fitted {
  const { noise, tail, floor, shape } = settings;
  standard ??= normal();
  const summary = new Summary(standard).add(scores);
  if (summary.count + idle === 0) {
    const cells = shape.reduce((a, b) => a * b);
    throw fault(RangeError, "too-few-values", `scan: no values to scan; all ${cells} are missing`);
  }
  if (summary.count === 0) summary.add([0]);

  // Against an estimated floor, the scores' level is not quite known either.
  const calibrate = !floor && summary.count >= LEAST_TO_CALIBRATE && !areHuddled(scores);
  const model = fit(summary, { tail, calibrate });
  const peak = calibrate && splitPeak(model);
  if (!peak) return { model, warnings: warningsOf(model, settings) };
  // The cautious answer is a share of 1, which calls the tails alone.
  return { model: fit(scores, { noise: peak, tail, calibrate: false, noiseShare: 1 }), warnings: [mismatch(noise)] };
}
