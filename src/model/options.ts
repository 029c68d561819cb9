import { checkOptions, fault } from "../check.js";
import { readBatch } from "../counts/batch.js";
import { SlidingSummary } from "../counts/sliding.js";
import { ADD_OPTIONS, type AddOptions, Summary } from "../counts/summary.js";
import { resolved } from "../fit/calibration/relocate.js";
import { METHOD_OPTIONS, type MethodOptions, type Settings, settingsOf } from "../fit/settings.js";
import { checkNoise, type Noise } from "../noise/noise.js";
import { isSameNoise } from "../noise/saved.js";
import type { Values, ValuesLike } from "../values.js";

export interface FitOptions extends MethodOptions, Pick<AddOptions, "weights"> {
  /** What the noise looks like. A summary already knows. */
  noise?: Noise;
}

const NAMES = ["noise", ...ADD_OPTIONS, ...METHOD_OPTIONS];
/** These speak of all the values together, and say nothing of each stratum. */
const NOT_WITH_BY = ["noiseShare", "total"] as const;

export interface Arguments {
  /** A summary that nobody else holds. With `calibrate`, its noise may be the `stated` one moved to the values. */
  summary: Summary;
  stated: Noise;
  /** The values in their own order, if they were given one by one. */
  values?: Values;
  settings: Settings;
}

export function readSettings(options: MethodOptions, noise: Noise, hasSide: boolean): Settings {
  const clashing = hasSide && NOT_WITH_BY.find((name) => options[name] !== undefined);
  if (!clashing) return settingsOf(options, noise);
  const cause = "it holds for all the values together, and does not say how they fall along the side variable";
  throw fault(TypeError, "invalid-argument", `fit: ${clashing} cannot be used with by: ${cause}`);
}

export function readArguments(
  input: ValuesLike | Summary | SlidingSummary,
  options: FitOptions & AddOptions,
): Arguments {
  checkOptions("fit", options, NAMES);
  const given = input instanceof SlidingSummary ? input.summary : input instanceof Summary ? input.clone() : undefined;
  const noise = options.noise ?? given?.noise;
  checkNoise("fit", noise);
  if (given && !isSameNoise(noise, given.noise)) {
    throw fault(
      RangeError,
      "different-noise",
      `fit: the noise is ${noise.label}, but the summary was made with ${given.noise.label}`,
    );
  }
  const firstOf = (names: readonly string[]): string | undefined =>
    names.find((name) => options[name as keyof typeof options] !== undefined);
  const misplaced = given && firstOf(ADD_OPTIONS);
  if (misplaced)
    throw fault(
      TypeError,
      "invalid-argument",
      `fit: ${misplaced === "by" ? "by goes" : "weights go"} to a summary's add, not to its fit`,
    );
  const settings = readSettings(options, noise, (given ? given.by : options.by) !== undefined);
  const batch = given ? undefined : readBatch("fit", input, options.weights, options.by);
  const count = batch && ((against: Noise): Summary => new Summary(against).addBatch(batch));
  const first = count?.(noise) ?? (given as Summary);
  if (first.count === 0) refuseEmpty(first);
  const summary = settings.calibrate === true ? resolved(first, count) : first;
  return { summary, stated: first.noise, values: batch?.weights ? undefined : batch?.values, settings };
}

function refuseEmpty(summary: Summary): never {
  throw fault(
    RangeError,
    "too-few-values",
    `fit: no values to fit; ${summary.missing ? `all ${summary.missing} are missing` : "the input is empty"}`,
  );
}
