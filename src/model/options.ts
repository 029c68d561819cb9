import { checkOptions, fault } from "../check.js";
import { Summary } from "../counts/summary.js";
import { METHOD_OPTIONS, type MethodOptions, type Settings, settingsOf } from "../fit/settings.js";
import { checkNoise, type Noise } from "../noise/noise.js";
import { isSameNoise } from "../noise/saved.js";
import type { Values } from "../values.js";

export interface FitOptions extends MethodOptions {
  /** What the noise looks like. A summary already knows. */
  noise?: Noise;
  /** How many times each value counts. */
  weights?: Values;
}

const NAMES = ["noise", "weights", ...METHOD_OPTIONS];

/** Checks `fit`'s arguments, and gives a summary that nobody else holds. */
export function readArguments(input: Values | Summary, options: FitOptions): { summary: Summary; settings: Settings } {
  checkOptions("fit", options, NAMES);
  const given = input instanceof Summary;
  const noise = options.noise ?? (given ? input.noise : undefined);
  checkNoise("fit", noise);
  if (given && !isSameNoise(noise, input.noise)) {
    throw fault(
      RangeError,
      "different-noise",
      `fit: the noise is ${noise.label}, but the summary was made with ${input.noise.label}`,
    );
  }
  if (given && options.weights !== undefined)
    throw fault(TypeError, "invalid-argument", "fit: weights go to a summary's add, not to its fit");
  const settings = settingsOf(options, noise);
  const summary = given ? input.clone() : new Summary(noise).addAs("fit", input, options.weights);
  if (summary.count > 0) return { summary, settings };
  throw fault(
    RangeError,
    "too-few-values",
    `fit: no values to fit; ${summary.missing ? `all ${summary.missing} are missing` : "the input is empty"}`,
  );
}
