// The fit in plain sentences: how much is signal, how sure that is, and what the rule calls.
import type { Model, Rule } from "../index.js";
import { countCalls } from "./calls.js";
import { countOf, formatCount, formatList, formatNumber, formatPercent, formatValue } from "./format.js";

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
  const share = 1 - model.noiseShare;
  const values = countOf(model.count, "value");
  const found = share * model.count >= 0.5;
  return {
    headline: found ? `About ${formatPercent(share)} of ${values} are signal.` : `No signal shows in ${values}.`,
    paragraphs: [describeShare(model, found), describeCalls(model, rule)],
  };
}

function describeShare(model: Model, found: boolean): string {
  const [low, high] = model.noiseShareInterval(0.95);
  const [least, most] = [formatPercent(1 - high), formatPercent(1 - low)];
  const sentences = [];
  if (low === high) sentences.push("That share was given, not estimated.");
  else if (!found) sentences.push(`With 95% confidence, at most ${most} of them are signal.`);
  else if (high === 1) sentences.push(`With 95% confidence the share is at most ${most}, and it may be zero.`);
  else sentences.push(`With 95% confidence the share is between ${least} and ${most}.`);
  if (model.missing > 0) sentences.push(`The fit leaves out ${countOf(model.missing, "missing value")}.`);
  return sentences.join(" ");
}

export function nameRule({ lfdr, fdr, falseAlarmRate }: Rule): string {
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
    sentences.push(`The rule misses about ${countOf(expectedMissed, "signal value")} hidden among the noise.`);
  }
  return sentences.join(" ");
}

/** The regions that hold data. One that reaches past the noise's support is open on that side. */
function describeRegions(model: Model, intervals: { from: number; to: number }[]): string {
  const { min, max } = model.summary.cells();
  const occupied = intervals.filter(({ from, to }) => min.some((least, j) => least <= to && max[j] >= from));
  if (occupied.length > MAX_LISTED_REGIONS) return `those in ${formatCount(occupied.length)} separate regions`;

  const [floor, ceiling] = model.noise.support;
  const landmarks = [model.noise.fromZ(0), ...occupied.flatMap(({ from, to }) => [from, to])];
  const edge = (x: number): string =>
    formatValue(x, EDGE_RESOLUTION * Math.min(...landmarks.map((other) => Math.abs(other - x) || Infinity)));
  const phrases = occupied.map(({ from, to }) => {
    const [openBelow, openAbove] = [from <= Math.min(floor, min[0]), to >= Math.max(ceiling, max[max.length - 1])];
    if (openBelow && openAbove) return "of any size";
    if (openBelow) return `up to ${edge(to)}`;
    if (openAbove) return `from ${edge(from)} up`;
    return from === to ? `equal to ${formatNumber(from)}` : `from ${edge(from)} to ${edge(to)}`;
  });
  return `those ${formatList(phrases, "conjunction")}`;
}
