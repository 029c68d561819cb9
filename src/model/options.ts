import { checkOptions, fault } from "../check.js";
import { Summary } from "../counts/summary.js";
import { resolved } from "../fit/calibration/relocate.js";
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

interface Arguments {
  /** A summary that nobody else holds. With `calibrate`, its noise may be the `stated` one moved to the values. */
  summary: Summary;
  stated: Noise;
  /** The values in their own order, if they were given one by one. */
  values?: Values;
  settings: Settings;
}

export function readArguments(input: Values | Summary, options: FitOptions): Arguments {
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
  const count = (against: Noise): Summary => new Summary(against).addAs("fit", input as Values, options.weights);
  const first = given ? input.clone() : count(noise);
  if (first.count === 0) refuseEmpty(first);
  const summary = settings.calibrate === true ? resolved(first, given ? undefined : count) : first;
  return { summary, stated: first.noise, values: given || options.weights ? undefined : input, settings };
}

function refuseEmpty(summary: Summary): never {
  throw fault(
    RangeError,
    "too-few-values",
    `fit: no values to fit; ${summary.missing ? `all ${summary.missing} are missing` : "the input is empty"}`,
  );
}
