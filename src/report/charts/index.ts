// The report's charts, in the order in which it shows them.
import { checkChoice } from "../../check.js";
import type { Model } from "../../index.js";
import { type ReportOptions, type Subject, subjectOf } from "../subject.js";
import type { Chart, Figure } from "./chart.js";
import { discoveries } from "./discoveries.js";
import { histogram, logHistogram } from "./histogram.js";
import { lfdr } from "./lfdr.js";
import { quantiles } from "./quantiles.js";
import { share } from "./share.js";

export type ChartName = "histogram" | "logHistogram" | "lfdr" | "discoveries" | "quantiles" | "share";

export const CHARTS: Record<ChartName, Chart> = { histogram, logHistogram, lfdr, discoveries, quantiles, share };

export function figureOf(name: ChartName, subject: Subject, title: string = CHARTS[name].title): Figure {
  const { caption, draw } = CHARTS[name];
  return { name, title, caption, svg: draw(subject) };
}

/** One chart as an SVG document, to save as a file or to put into a page. */
export function renderChart(model: Model, name: ChartName, options: ReportOptions = {}): string {
  checkChoice("renderChart", "the chart's name", name, Object.keys(CHARTS));
  return CHARTS[name].draw(subjectOf("renderChart", model, options));
}
