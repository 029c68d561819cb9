import { checkNumber, checkOptions, PROBABILITY } from "../check.js";

/** How to decide. Give at most one; with none, the Bayes rule f̂/f0 > 2p̂ applies, which is `lfdr: 0.5`. */
export interface Rule {
  /** Call each value whose probability of being noise is at most this. */
  lfdr?: number;
  /** Call as many as possible, while at most this share of the calls is expected to be false. */
  fdr?: number;
  /** Call the likeliest signals, until this share of pure noise would be called (Neyman and Pearson). */
  falseAlarmRate?: number;
}

export type Measure = keyof Rule;

const MEASURES: readonly Measure[] = ["lfdr", "fdr", "falseAlarmRate"];
export const BAYES_LFDR = 0.5;

export function readRule(where: string, rule: Rule, otherOptions: readonly string[] = []): [Measure, number] {
  checkOptions(where, rule, [...MEASURES, ...otherOptions]);
  const given = MEASURES.filter((measure) => rule[measure] !== undefined);
  if (given.length > 1) throw new TypeError(`${where}: give one rule, not ${given.join(" and ")}`);
  return given.length ? [given[0], checkNumber(where, given[0], rule[given[0]], PROBABILITY)] : ["lfdr", BAYES_LFDR];
}
