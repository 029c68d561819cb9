// The fit in plain sentences: how much is signal, how sure that is, and what the rule calls.
// The command line prints them on every run, so nothing here may load a chart library.
import type { Interval, Model, Rule } from "../index.js";
import { countOf, formatCount, formatNumber, formatPercent, formatValue } from "./format.js";
import { countCalls, holdsValues, outlineOf } from "./outline.js";

/** More regions than this are counted instead of listed. */
const MAX_LISTED_REGIONS = 4;
/** An edge is written to a twentieth of its distance from the next one. */
const EDGE_RESOLUTION = 1 / 20;

export interface Findings {
  /** How much is signal. */
  headline: string;
  /** How sure that is, which values are called, and how many calls are expected to be wrong. */
  paragraphs: string[];
}

export function findings(model: Model, rule: Rule): Findings {
  const [low, high] = model.noiseShareInterval(0.95);
  const [share, least, most] = [model.noiseShare, high, low].map((noise) => formatPercent(1 - noise, high - low));
  const values = countOf(model.count, "value");
  const found = (high < 1 && (1 - model.noiseShare) * model.count >= 0.5) || countCalls(model, {}).count > 0;

  const sentences = [];
  if (low === high) sentences.push("That share was given, not estimated.");
  else if (high - low === 1) sentences.push("The values are too few to be at all sure of that.");
  else if (!found) sentences.push(`They may all be noise. With 95% confidence, at most ${most} are signal.`);
  else if (high === 1) sentences.push(`With 95% confidence the share is at most ${most}, and it may be zero.`);
  else sentences.push(`With 95% confidence the share is between ${least} and ${most}.`);
  if (low < high) sentences.push("Signal that looks just like the noise cannot be counted.");
  if (model.missing > 0) sentences.push(`The fit leaves out ${countOf(model.missing, "missing value")}.`);
  return {
    headline: found ? `About ${share} of ${values} are signal.` : `No clear signal among ${values}.`,
    paragraphs: [sentences.join(" "), describeCalls(model, rule)],
  };
}

function nameRule({ lfdr, fdr, falseAlarmRate }: Rule): string {
  if (fdr !== undefined) return `a false discovery rate of ${formatPercent(fdr)}`;
  if (lfdr !== undefined) return `an lfdr limit of ${formatNumber(lfdr)}`;
  if (falseAlarmRate !== undefined) return `a false alarm rate of ${formatNumber(falseAlarmRate)}`;
  return "the Bayes rule, which makes the fewest wrong labels";
}

function describeCalls(model: Model, rule: Rule): string {
  const { intervals, expectedCalls, expectedFalse, expectedMissed } = model.regions(rule);
  const { count, exact } = countCalls(model, rule);
  const sentences = [];
  if (count === 0) {
    sentences.push(`Under ${nameRule(rule)}, no value is called signal.`);
  } else {
    const calls = `${exact ? "" : "about "}${countOf(count, "value")} ${count === 1 ? "is" : "are"} called signal`;
    const falseShare = expectedCalls > 0 ? expectedFalse / expectedCalls : 0;
    sentences.push(`Under ${nameRule(rule)}, ${calls}: ${describeRegions(model, intervals)}.`);
    sentences.push(
      falseShare * count < 0.5
        ? "Less than one call is expected to be false."
        : `Expect about ${formatCount(falseShare * count)} of these calls (${formatPercent(falseShare)}) to be false.`,
    );
  }
  if (expectedMissed >= 0.5) {
    sentences.push(`Expect about ${countOf(expectedMissed, "signal value")} to be missed.`);
  }
  return sentences.join(" ");
}

/** The regions that hold data. One that reaches past the noise's support is open on that side. */
function describeRegions(model: Model, intervals: Interval[]): string {
  const { values } = outlineOf(model);
  const occupied = intervals.filter((interval) => holdsValues(model, interval));
  if (occupied.length > MAX_LISTED_REGIONS) return `those in ${formatCount(occupied.length)} separate regions`;

  const [floor, ceiling] = model.noise.support;
  const landmarks = [model.noise.fromZ(0), ...occupied.flatMap(({ from, to }) => [from, to])];
  const edge = (x: number): string =>
    formatValue(x, EDGE_RESOLUTION * Math.min(...landmarks.map((other) => Math.abs(other - x) || Infinity)));
  const phrases = occupied.map(({ from, to }) => {
    const [openBelow, openAbove] = [
      from <= Math.min(floor, values[0]),
      to >= Math.max(ceiling, values[values.length - 1]),
    ];
    if (openBelow && openAbove) return "of any size";
    if (openBelow) return `≤\u00a0${edge(to)}`;
    if (openAbove) return `≥\u00a0${edge(from)}`;
    return from === to ? `equal to ${formatNumber(from)}` : `from ${edge(from)} to ${edge(to)}`;
  });
  return `those ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(phrases)}`;
}
