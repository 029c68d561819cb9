// nullsift/report: a fitted model as an HTML page or as SVG charts.
export { type ChartName, renderChart } from "./charts/index.js";
export { renderReport, renderReportBody } from "./page.js";
export { REPORT_STYLE } from "./style.js";
export type { ReportOptions } from "./subject.js";
