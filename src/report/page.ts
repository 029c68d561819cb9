// The report of a fit: the findings, the charts, and what was fitted.
import type { Model } from "../index.js";
import { chartsOf, figureOf } from "./charts/index.js";
import { describeNoise, describeShare, describeStrata, findings } from "./findings.js";
import { formatCount, formatNumber, formatPercent } from "./format.js";
import { groupTable } from "./groups.js";
import type { Markup } from "./html.js";
import { article, type Contents, wholePage } from "./layout.js";
import { totalOf } from "./outline.js";
import { type ReportOptions, type Subject, subjectOf } from "./subject.js";

const TAIL_WORDS = { any: "anywhere", upper: "in the upper tail", lower: "in the lower tail", both: "in both tails" };

/** One self-contained HTML file. Its size does not depend on the number of values. */
export function renderReport(model: Model, options: ReportOptions = {}): string {
  const subject = subjectOf("renderReport", model, options);
  return wholePage(subject, body(subject));
}

/** The report's `<article>` alone, for a page of your own that includes `REPORT_STYLE`. */
export function renderReportBody(model: Model, options: ReportOptions = {}): string {
  return body(subjectOf("renderReportBody", model, options)).text;
}

function body(subject: Subject): Markup {
  return article(subject, {
    findings: findings(subject.model, subject.rule, subject.by),
    warnings: subject.model.warnings,
    figures: chartsOf(subject.model).map((name) => figureOf(name, subject)),
    more: groupTable(subject),
    details: describeFit(subject),
  });
}

export function describeFit({ model, file, column, by }: Subject): Contents["details"] {
  const { bandwidth } = model;
  const total = totalOf(model);
  return {
    File: file,
    Column: column,
    "Side variable": model.by && [by, describeStrata(model.by)].filter(Boolean).join(": "),
    Values: `${formatCount(model.count)} fitted, ${formatCount(model.missing)} missing`,
    Tests: total ? formatCount(total) : undefined,
    Noise: describeNoise(model, by),
    "Noise share": describeShare(model, formatPercent),
    "Signal sought": TAIL_WORDS[model.tail],
    Estimator: `nullsift, ${model.estimator}${bandwidth ? `, bandwidth ${formatNumber(bandwidth, 3)}` : ""}`,
  };
}
