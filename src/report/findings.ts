// The fit in plain sentences: how much is signal, how sure that is, and what the rule calls.
// The command line prints them on every run, so nothing here may load a chart library.
import { extent } from "d3-array";
import type { Model, Rule, SideVariable } from "../index.js";
import { type Calls, countCalls } from "./calls.js";
import { describeRegions } from "./cut-offs.js";
import { countOf, formatCount, formatNumber, formatPercent, formatValue, roughly } from "./format.js";
import { falseShareOf, populationOf, totalOf } from "./outline.js";
import { noiseAt } from "./ruler.js";
import { hasLevels, localsOf, SIDE_NAME } from "./strata.js";

/**
 * If even the Bayes rule misses this much of the signal, so much of it is like noise that some goes uncounted. In
 * simulations of shifted z-scores and two-sided p-values, the interval's far end began to fail at 0.4.
 */
const WEAK_MISSED = 0.25;

export interface Findings {
  /** How much is signal. */
  headline: string;
  /** How sure that is. */
  sureness: string;
  /** Which values are called, and how many labels are expected to be wrong. */
  calls: string;
}

/** What can be said of the signal's share. With `"weak"` signal it is only a lower bound. */
type Standing = "given" | "unknown" | "unseen" | "weak" | "clear";

function standingOf(model: Model): Standing {
  const [low, high] = model.noiseShareInterval();
  const signals = (1 - model.noiseShare) * populationOf(model);
  if (low === high) return "given";
  if (high - low === 1) return "unknown";
  if (signals < 0.5 || (high === 1 && countCalls(model, {}).count === 0)) return "unseen";
  return model.regions().expectedMissed > WEAK_MISSED * signals ? "weak" : "clear";
}

/** The noise share and how sure it is, for a table. */
export function describeShare(model: Model, format: (share: number, width: number) => string): string {
  const [low, high] = model.noiseShareInterval();
  const [share, least, most] = [model.noiseShare, low, high].map((x) => format(x, high - low));
  const interval = `95% interval ${least} to ${most}`;
  const standing = standingOf(model);
  if (standing === "given") return `${share} (given)`;
  const mayBeLess = standing === "weak" || standing === "unseen";
  return `${share} (${interval}${mayBeLess ? ", counting as noise any signal too weak to tell from it" : ""})`;
}

/** The noise as stated and, in the data's units, what a correction made of it. `by` names the side variable. */
export function describeNoise(model: Model, by: string = SIDE_NAME): string {
  const { noise } = model;
  if (hasLevels(model)) return `${noise.label}, corrected along ${by} ${describeLevels(model)}`;
  const { calibration } = localsOf(model)[0]?.model ?? model;
  if (!calibration || (calibration.shift === 0 && calibration.scale === 1)) return noise.label;
  const levels = [-1, 0, 1].map((z) => noiseAt({ noise, calibration }, z));
  const [low, median, high] = levels.map((x) => formatValue(x, (levels[2] - levels[0]) / 20));
  return `${noise.label}, corrected to a median of ${median}, with two thirds from ${low} to ${high}`;
}

function describeLevels(model: Model): string {
  const levels = localsOf(model).map(({ model: { calibration } }) => {
    const [low, median, high] = [-1, 0, 1].map((z) => noiseAt({ noise: model.noise, calibration }, z));
    return { median, width: high - low };
  });
  const [medians, widths] = [
    extent(levels, ({ median }) => median),
    extent(levels, ({ width }) => width),
  ] as number[][];
  const span = (ends: number[]): string =>
    [...new Set(ends.map((x) => formatValue(Math.abs(x) < widths[0] / 200 ? 0 : x, widths[0] / 20)))].join(" to ");
  return `to a median of ${span(medians)}, with two thirds in a range ${span(widths)} wide`;
}

/** The rest of a noise share. It keeps one digit however wide the interval is, so long as it amounts to a value. */
function signalPercent(model: Model, noiseShare: number, round: (x: number) => number): string {
  const [low, high] = model.noiseShareInterval();
  const share = (1 - noiseShare) * populationOf(model) < 0.5 ? 0 : 1 - noiseShare;
  return formatPercent(share, Math.min(high - low, 10 * share), round);
}

function describeSureness(model: Model, standing: Standing, anyStandOut: boolean): string {
  const [low, high] = model.noiseShareInterval();
  const [least, most] = [signalPercent(model, high, Math.floor), signalPercent(model, low, Math.ceil)];
  switch (standing) {
    case "given":
      return "The share of noise was given, not estimated.";
    case "unknown":
      return "The values are too few to be at all sure of that.";
    case "unseen":
      if (anyStandOut) return "The share of signal is too small, or too uncertain, to be estimated.";
      if (model.warnings.some(({ code }) => code === "inner-excess")) return "That holds only where the fit looks.";
      return `They may all be noise. With 95% confidence, under ${most} are signal that stands clear of the noise. Weaker signal cannot be counted.`;
    case "weak":
      return `${least === "0%" ? "That share is uncertain." : `With 95% confidence the share is at least ${least}.`} Much of the signal is weak, and what looks just like the noise cannot be counted.`;
    case "clear":
      return `With 95% confidence the share is between ${least} and ${most}, apart from any signal that looks just like the noise.`;
  }
}

/** `by` names the side variable. */
export function findings(model: Model, rule: Rule, by: string = SIDE_NAME): Findings {
  const share = signalPercent(model, model.noiseShare, Math.round);
  const standing = standingOf(model);
  const calls = countCalls(model, rule);
  const regions = model.regions(rule);
  const { expectedMissed } = regions;
  const falseShare = falseShareOf(regions, calls.count);
  const anyStandOut = calls.count > 0 && falseShare < 0.5;
  const hasShare = share !== "0%" && standing !== "unseen" && (standing !== "unknown" || anyStandOut);

  const total = totalOf(model);
  const values = total ? countOf(total, "test") : countOf(model.count, "value");
  let headline = `No clear signal among ${values}.`;
  if (hasShare) headline = `About ${share} of ${values} are signal${standing === "weak" ? ", and perhaps more" : ""}.`;
  else if (anyStandOut) headline = `Some signal stands out among ${values}.`;

  const sureness = [describeSureness(model, standing, anyStandOut)];
  if (total)
    sureness.push(
      `The fit has the ${countOf(model.count, "most extreme value")}, and takes the rest to be spread as the noise is.`,
    );
  if (model.missing > 0) sureness.push(`The fit leaves out ${countOf(model.missing, "missing value")}.`);

  const which = model.by?.informative ? `the cut-off varies with ${by}` : describeRegions(model, regions);
  const outcome = [describeCalls(rule, calls, falseShare, which)];
  if (hasShare && expectedMissed >= 0.5) {
    const missed = countOf(roughly(expectedMissed), "signal value");
    outcome.push(`Expect about ${missed}${standing === "weak" ? ", or more," : ""} to be missed.`);
  }
  if (model.by) outcome.push(describeSide(model.by, by, rule, calls));
  return { headline, sureness: sureness.join(" "), calls: outcome.join(" ") };
}

/** What the side variable did to the calls. */
function describeSide(
  { informative, missing, addedCalls }: SideVariable,
  name: string,
  rule: Rule,
  calls: Calls,
): string {
  if (!informative) return `Using ${name} adds no calls: the values show no clear dependence on it.`;
  const added = Math.min(roughly(addedCalls(rule)), statedCount(calls));
  const change = `${added > 0 ? "adds" : "takes away"} about ${countOf(Math.abs(added), "call")}`;
  const unplaced = `It is missing for ${countOf(missing, "value")}, for which the fit of all the values is used.`;
  return `Using ${name} ${added ? change : "leaves the number of calls about the same"}.${missing ? ` ${unplaced}` : ""}`;
}

export function nameRule({ lfdr, fdr, falseAlarmRate }: Rule): string {
  if (fdr !== undefined) return `a false discovery rate of ${formatNumber(100 * fdr, 12)}%`;
  if (lfdr !== undefined) return `an lfdr limit of ${formatNumber(lfdr)}`;
  if (falseAlarmRate !== undefined) return `a false alarm rate of ${formatNumber(falseAlarmRate)}`;
  return "the Bayes rule, which makes the fewest wrong labels";
}

/** A count that is in doubt is rounded to about the size of the doubt. */
function statedCount({ count, doubt }: Calls): number {
  const unit = 10 ** Math.max(Math.min(Math.round(Math.log10(doubt)), Math.floor(Math.log10(count)) - 1), 0);
  return unit * Math.round(count / unit);
}

export function describeFalseCalls(calls: number, falseShare: number): string {
  if (falseShare * calls < 0.5) return "Less than one call is expected to be false.";
  return `Expect about ${formatCount(roughly(falseShare * calls))} of these calls (${formatPercent(falseShare)}) to be false.`;
}

/** `which` says what values are called. */
function describeCalls(rule: Rule, calls: Calls, falseShare: number, which: string): string {
  if (calls.count === 0) return `Under ${nameRule(rule)}, no value is called signal.`;
  const called = `${calls.doubt ? "about " : ""}${countOf(statedCount(calls), "value")} ${Math.round(calls.count) === 1 ? "is" : "are"} called signal`;
  return `Under ${nameRule(rule)}, ${called}: ${which}. ${describeFalseCalls(calls.count, falseShare)}`;
}

export function describeStrata({ kind, strata, missing }: SideVariable): string {
  const parts = kind === "groups" ? countOf(strata.length, "group") : `numbers in ${countOf(strata.length, "range")}`;
  return `${parts}, ${formatCount(missing)} missing`;
}
