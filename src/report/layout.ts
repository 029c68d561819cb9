// The markup that every report shares.
import type { Warning } from "../index.js";
import type { Figure } from "./charts/chart.js";
import type { Findings } from "./findings.js";
import { html, Markup } from "./html.js";
import { REPORT_STYLE } from "./style.js";
import type { ReportOptions } from "./subject.js";

/** The page runs nothing and fetches nothing, and says so to the browser. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export interface Contents {
  findings: Findings;
  warnings: readonly Warning[];
  figures: Figure[];
  /** Follows the figures. */
  more?: Markup;
  /** The table at the foot. A row without text is left out. */
  details: Record<string, string | undefined>;
}

const titleOf = ({ title, file, column }: ReportOptions): string =>
  title ?? ([file, column].filter(Boolean).join(" · ") || "Signal and noise");

export function wholePage(names: ReportOptions, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${titleOf(names)}</title>
<style>${new Markup(REPORT_STYLE)}</style>
</head>
<body>
<main>${body}</main>
</body>
</html>
`.text;
}

const figure = ({ name, title, caption, svg, isWide }: Figure): Markup => html`
<figure data-chart="${name}"${new Markup(isWide ? ' class="wide"' : "")}><h2>${title}</h2><div>${new Markup(svg)}</div><figcaption>${caption}</figcaption></figure>`;

export function table(title: string, heads: string[], rows: string[][], note: string): Markup {
  return html`<section class="listing"><h2>${title}</h2>
<table><thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => html`<tr>${cells.map((text) => html`<td>${text}</td>`)}</tr>`)}</tbody></table>
<p>${note}</p></section>`;
}

export function article(names: ReportOptions, { findings, warnings, figures, more, details }: Contents): Markup {
  const rows = Object.entries(details).flatMap(([name, text]) => (text ? html`<dt>${name}</dt><dd>${text}</dd>` : []));
  return html`<article class="report">
<header>
<h1>${titleOf(names)}</h1>
<p class="headline">${findings.headline}</p>
${warnings.map(({ message }) => html`<p class="warning"><strong>Warning.</strong> ${message}</p>`)}
<p>${findings.sureness}</p>
<p class="calls">${findings.calls}</p>
</header>
<div class="charts">${figures.map(figure)}</div>${more ?? ""}
<footer><h2>The fit</h2><dl>${rows}</dl></footer>
</article>`;
}
