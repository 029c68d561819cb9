// What a report is about: the model, the rule, and the names that the user gave.
import { checkOptions, fault, show } from "../check.js";
import { readRule } from "../decide/rule.js";
import { Model, type Rule } from "../index.js";
import { printable } from "./format.js";

export interface ReportOptions {
  /** The page's heading. By default the file and the column. */
  title?: string;
  /** Where the values came from. */
  file?: string;
  /** What the values are called. It labels the charts' axes. */
  column?: string;
  /** What the side variable is called. */
  by?: string;
  /** The rule whose calls are shown. By default the Bayes rule. */
  rule?: Rule;
}

export interface Subject extends ReportOptions {
  model: Model;
  rule: Rule;
}

const NAMES = ["title", "file", "column", "by"] as const;

export function subjectOf(where: string, model: Model, options: ReportOptions): Subject {
  if (!(model instanceof Model))
    throw fault(TypeError, "invalid-argument", `${where}: expected a Model from fit(), got ${show(model)}`);
  return { model, ...readReportOptions(where, options) };
}

/** `more` are the further options that the caller takes. */
export function readReportOptions(where: string, options: ReportOptions, more: string[] = []): Omit<Subject, "model"> {
  checkOptions(where, options, [...NAMES, "rule", ...more]);
  const subject: Omit<Subject, "model"> = { rule: options.rule ?? {} };
  readRule(where, subject.rule);
  for (const key of NAMES) {
    const name = options[key];
    if (name === undefined) continue;
    if (typeof name !== "string")
      throw fault(TypeError, "invalid-argument", `${where}: ${key} must be a string, got ${show(name)}`);
    subject[key] = printable(name);
  }
  return subject;
}
