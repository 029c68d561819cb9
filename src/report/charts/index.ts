// The report's charts, in the order in which it shows them.
import { checkChoice, fault } from "../../check.js";
import type { Model } from "../../index.js";
import { type ReportOptions, type Subject, subjectOf } from "../subject.js";
import type { Chart, Figure } from "./chart.js";
import { discoveries } from "./discoveries.js";
import { histogram, logHistogram } from "./histogram.js";
import { lfdr } from "./lfdr.js";
import { quantiles } from "./quantiles.js";
import { share } from "./share.js";
import { cutOffBy, shareBy } from "./side.js";

export type ChartName =
  "shareBy" | "cutOffBy" | "histogram" | "logHistogram" | "lfdr" | "discoveries" | "quantiles" | "share";

const OF_SIDE = { shareBy, cutOffBy };
const OF_VALUES = { histogram, logHistogram, lfdr, discoveries, quantiles, share };
const CHARTS: Record<ChartName, Chart> = { ...OF_SIDE, ...OF_VALUES };

export const chartsOf = (model: Model): ChartName[] => Object.keys(model.by ? CHARTS : OF_VALUES) as ChartName[];

export function figureOf(name: ChartName, subject: Subject, title: string = CHARTS[name].title): Figure {
  const { caption, draw } = CHARTS[name];
  return { name, title, caption: caption(subject), svg: draw(subject) };
}

/** One chart as an SVG document, to save as a file or to put into a page. */
export function renderChart(model: Model, name: ChartName, options: ReportOptions = {}): string {
  checkChoice("renderChart", "the chart's name", name, Object.keys(CHARTS));
  const subject = subjectOf("renderChart", model, options);
  if (!chartsOf(model).includes(name))
    throw fault(TypeError, "invalid-argument", `renderChart: "${name}" needs a model that was fitted with by`);
  return CHARTS[name].draw(subject);
}
