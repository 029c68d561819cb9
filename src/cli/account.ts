// The result of a fit: in sentences, as JSON, and as a report.
import type { Model, Rule, SideVariable } from "../index.js";
import { describeNoise, describeShare, describeStrata, findings } from "../report/findings.js";
import { formatFraction } from "../report/format.js";
import { totalOf } from "../report/outline.js";
import { emit } from "./terminal.js";

/** A model, and where its values came from. */
export interface Fitted {
  model: Model;
  file: string;
  column?: string;
  by?: string;
  /** `file` holds the model, not the values. */
  saved?: boolean;
}

/** A column that was picked by its number is not called by the bare number. */
const inProse = (by?: string): string | undefined => by?.replace(/^\d+$/, "column $&");

export function inWords({ model, file, column, by, saved }: Fitted, rule: Rule): string {
  const { headline, sureness, calls } = findings(model, rule, inProse(by));
  return [
    `${saved ? "Model " : "Values"}       ${file}${column ? `, column ${column}` : ""}`,
    ...(model.by ? [`By           ${by ? `column ${by}: ` : ""}${describeStrata(model.by)}`] : []),
    `Noise        ${describeNoise(model, inProse(by))}`,
    `Noise share  ${describeShare(model, formatFraction)}`,
    "",
    ...(saved ? ["These figures are of the values that the model was fitted to."] : []),
    `${headline} ${sureness}`,
    calls,
  ].join("\n");
}

function sideAsJson(model: Model, side: SideVariable, rule: Rule): object {
  const strata = side.strata.map(({ typical, ...stratum }) => {
    const local = model.at(typical);
    return { ...stratum, noiseShare: local.noiseShare, regions: local.regions(rule).intervals };
  });
  return { kind: side.kind, missing: side.missing, addedCalls: side.addedCalls(rule), strata };
}

/** JSON has no infinity, so an open end of a region is null. */
export function asJson({ model, column, by }: Fitted, rule: Rule): string {
  const { count, missing, noiseShare, warnings, estimator, tail, bandwidth, calibration } = model;
  const { intervals, ...expected } = model.regions(rule);
  const total = totalOf(model);
  const fit = { noise: model.noise.label, estimator, tail, bandwidth, calibration };
  const share = { noiseShare, noiseShareInterval: model.noiseShareInterval() };
  return JSON.stringify({
    column,
    count,
    missing,
    total,
    ...share,
    ...fit,
    rule,
    regions: intervals,
    ...expected,
    by: model.by && { column: by, ...sideAsJson(model, model.by, rule) },
    warnings,
  });
}

export async function writeReport({ model, file, column, by }: Fitted, rule: Rule, path?: string): Promise<void> {
  if (path === undefined) return;
  const { renderReport } = await import("../report/index.js");
  await emit(renderReport(model, { file, column, by: inProse(by), rule }), path);
}
