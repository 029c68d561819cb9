import { checkNumber, checkOptions, fault, PROBABILITY } from "../check.js";

/** The limits that a rule may set. */
export interface Limits {
  /** Call each value whose probability of being noise is at most this. */
  lfdr?: number;
  /** Call as many as possible, while at most this share of the calls is expected to be false. */
  fdr?: number;
  /** Call the likeliest signals, until this share of pure noise would be called (Neyman and Pearson). */
  falseAlarmRate?: number;
}

export type Measure = keyof Limits;

type Only<Chosen extends Measure> = Pick<Limits, Chosen> & { [Other in Exclude<Measure, Chosen>]?: undefined };

/** How to decide. Give at most one limit; with none, the Bayes rule f̂/f0 > 2p̂ applies, which is `lfdr: 0.5`. */
export type Rule = Only<"lfdr"> | Only<"fdr"> | Only<"falseAlarmRate">;

export const BAYES_LFDR = 0.5;
export const RULE_OPTIONS: readonly Measure[] = ["lfdr", "fdr", "falseAlarmRate"];

/** The measure that a rule limits, and the limit. `known` are the options that the caller takes. */
export function readRule(where: string, rule: Limits, known: readonly string[] = RULE_OPTIONS): [Measure, number] {
  checkOptions(where, rule, known);
  const { lfdr, fdr, falseAlarmRate } = rule;
  if (Number(lfdr !== undefined) + Number(fdr !== undefined) + Number(falseAlarmRate !== undefined) > 1) {
    throw fault(
      TypeError,
      "invalid-argument",
      `${where}: give one rule, not ${RULE_OPTIONS.filter((name) => rule[name] !== undefined).join(" and ")}`,
    );
  }
  if (fdr !== undefined) return ["fdr", checkNumber(where, "fdr", fdr, PROBABILITY)];
  if (falseAlarmRate !== undefined)
    return ["falseAlarmRate", checkNumber(where, "falseAlarmRate", falseAlarmRate, PROBABILITY)];
  return ["lfdr", lfdr === undefined ? BAYES_LFDR : checkNumber(where, "lfdr", lfdr, PROBABILITY)];
}
