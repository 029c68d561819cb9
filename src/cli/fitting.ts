// From files to a summary, and to a model.
import { fault } from "../check.js";
import type { Summary } from "../counts/summary.js";
import { MOST_PASSES, relocated } from "../fit/calibration/relocate.js";
import type { Input } from "../io/node/input.js";
import { loadSummaries } from "../io/node/saved.js";
import { type Summarized, summarizeInputs } from "../io/node/summarize.js";
import { fit, modelOf } from "../model/fit.js";
import { readSettings } from "../model/options.js";
import type { Noise } from "../noise/noise.js";
import type { Fitted } from "./account.js";
import { type Flags, fileOptions, fitOptions } from "./flags.js";
import { working } from "./reading.js";

export function summarizeAll(inputs: Input[], noise: Noise, flags: Flags): Promise<Summarized> {
  return working("Reading", inputs, !flags.quiet, (onProgress) =>
    summarizeInputs(inputs, noise, { ...fileOptions(flags), onProgress }),
  );
}

const nameAll = ([first, ...rest]: string[]): string => (rest.length > 0 ? `${first} and ${rest.length} more` : first);

function checkFilled(file: string, { count, missing }: Summary): void {
  if (count > 0) return;
  const cause = missing > 0 ? `; all ${missing} are missing` : "";
  throw fault(RangeError, "too-few-values", `${file}: has no values to fit${cause}`);
}

/** As `fit` does with an array. With --calibrate the inputs may be read several times, so none may be a pipe. */
export async function fitInputs(inputs: Input[], stated: Noise, flags: Flags): Promise<Fitted> {
  const settings = readSettings(fitOptions(flags), stated, flags.by !== undefined);
  const file = nameAll(inputs.map(({ name }) => name));
  let read = await summarizeAll(inputs, stated, flags);
  checkFilled(file, read.summary);
  for (let pass = 0; flags.calibrate && pass < MOST_PASSES; pass++) {
    const moved = relocated(stated, read.summary);
    if (!moved) break;
    read = await summarizeAll(inputs, moved, flags);
  }
  const values = flags.weights === undefined ? read.sample : undefined;
  const model = modelOf({ summary: read.summary, stated, values, settings });
  return { model, file, column: read.column?.name || undefined, by: flags.by?.toString() };
}

export async function fitSummaries(paths: string[], flags: Flags): Promise<Fitted> {
  const summary = await loadSummaries(paths);
  const file = nameAll(paths.map((path) => (path === "-" ? "standard input" : path)));
  checkFilled(file, summary);
  return { model: fit(summary, fitOptions(flags)), file };
}
