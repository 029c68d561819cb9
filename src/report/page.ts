// The report as a page: the findings, the charts, and what was fitted.
import type { Model } from "../index.js";
import { CHARTS } from "./charts/index.js";
import { describeNoise, describeShare, findings } from "./findings.js";
import { formatCount, formatNumber, formatPercent } from "./format.js";
import { html, Markup } from "./html.js";
import { REPORT_STYLE } from "./style.js";
import { type ReportOptions, type Subject, subjectOf } from "./subject.js";

/** The page runs nothing and fetches nothing, and says so to the browser. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const TAIL_WORDS = { any: "anywhere", upper: "in the upper tail", lower: "in the lower tail", both: "in both tails" };

/** One self-contained HTML file. Its size does not depend on the number of values. */
export function renderReport(model: Model, options: ReportOptions = {}): string {
  const subject = subjectOf("renderReport", model, options);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${titleOf(subject)}</title>
<style>${new Markup(REPORT_STYLE)}</style>
</head>
<body>
<main>${article(subject)}</main>
</body>
</html>
`.text;
}

/** The report's `<article>` alone, for a page of your own that includes `REPORT_STYLE`. */
export function renderReportBody(model: Model, options: ReportOptions = {}): string {
  return article(subjectOf("renderReportBody", model, options)).text;
}

function titleOf({ title, file, column }: Subject): string {
  return title ?? ([file, column].filter(Boolean).join(" · ") || "Signal and noise");
}

function article(subject: Subject): Markup {
  const { headline, sureness, calls } = findings(subject.model, subject.rule);
  const warnings = subject.model.warnings.map(
    ({ message }) => html`<p class="warning"><strong>Warning.</strong> ${message}</p>`,
  );
  const figures = Object.entries(CHARTS).map(
    ([name, { title, caption, draw }]) => html`
<figure data-chart="${name}"><h2>${title}</h2>${new Markup(draw(subject))}<figcaption>${caption}</figcaption></figure>`,
  );
  return html`<article class="report">
<header>
<h1>${titleOf(subject)}</h1>
<p class="headline">${headline}</p>
${warnings}
<p>${sureness}</p>
<p class="calls">${calls}</p>
</header>
<div class="charts">${figures}</div>
<footer><h2>The fit</h2><dl>${details(subject)}</dl></footer>
</article>`;
}

function details({ model, file, column }: Subject): Markup[] {
  const { bandwidth } = model;
  const rows = {
    File: file,
    Column: column,
    Values: `${formatCount(model.count)} fitted, ${formatCount(model.missing)} missing`,
    Noise: describeNoise(model),
    "Noise share": describeShare(model, formatPercent),
    "Signal sought": TAIL_WORDS[model.tail],
    Estimator: `nullsift, ${model.estimator}${bandwidth ? `, bandwidth ${formatNumber(bandwidth, 3)}` : ""}`,
  };
  return Object.entries(rows).flatMap(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : []));
}
