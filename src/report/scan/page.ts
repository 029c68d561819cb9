// The report of a scan: the findings, the pictures, and the strongest events.
import { sort } from "d3-array";
import type { Scan, ScanEvent } from "../../index.js";
import { figureOf } from "../charts/index.js";
import { formatCount, formatNumber } from "../format.js";
import type { Markup } from "../html.js";
import { article, table, wholePage } from "../layout.js";
import { describeFit } from "../page.js";
import { scanFindings } from "./findings.js";
import { imageFigures } from "./image.js";
import { seriesFigures } from "./series.js";
import { type ScanReportOptions, type ScanSubject, scanSubjectOf } from "./subject.js";

const LISTED_EVENTS = 20;

/** One self-contained HTML file. Its size does not depend on the number of cells. */
export function renderScanReport(found: Scan, options: ScanReportOptions = {}): string {
  const subject = scanSubjectOf("renderScanReport", found, options);
  const { rule, shape, file, column } = subject;
  const events = found.events(rule);
  const ofScores = { model: found.model, rule, column: "z-score against the floor" };
  const pictures = (shape[0] > 1 ? imageFigures : seriesFigures)(subject);
  const { "Noise share": share, "Signal sought": sought } = describeFit(ofScores);
  const cells = `${found.shape.map(formatCount).join(" by ")}, of which ${formatCount(found.missing)} are missing`;
  const body = article(subject, {
    findings: scanFindings(found, rule, events),
    warnings: found.warnings,
    figures: [
      ...pictures,
      figureOf("logHistogram", ofScores, "The values against the floor"),
      figureOf("quantiles", ofScores),
    ],
    more: eventTable(subject, events),
    details: { File: file, Column: column, Cells: cells, "Noise share": share, "Signal sought": sought },
  });
  return wholePage(subject, body);
}

function eventTable({ found, value, floor }: ScanSubject, events: ScanEvent[]): Markup | undefined {
  if (events.length === 0) return;
  const cellOf = ({ peak }: ScanEvent): number =>
    peak.reduce((cell, index, axis) => cell * found.shape[axis] + index, 0);
  const strongest = sort(
    events,
    ({ qValue }) => qValue,
    (event) => -Math.abs(found.z[cellOf(event)]),
  );
  const rows = strongest.slice(0, LISTED_EVENTS).map((event) => {
    const { from, to, peak, size, qValue } = event;
    const span = from.map((start, axis) => (start === to[axis] ? `${start}` : `${start} to ${to[axis]}`));
    const levels = [value, floor].flatMap((at) => (at ? formatNumber(at(cellOf(event)), 5) : []));
    return [peak.join(", "), span.join(", "), formatCount(size), ...levels, formatNumber(qValue, 2)];
  });
  const heads = ["Peak", "Span", "Cells", ...(value ? ["Value"] : []), "Floor", "q-value"];
  const title = events.length > LISTED_EVENTS ? `The ${LISTED_EVENTS} strongest events` : "The events, strongest first";
  const note = `Places count from 0${found.shape.length > 1 ? ", the row first" : ""}. The last columns are of the peak.`;
  return table(title, heads, rows, note);
}
