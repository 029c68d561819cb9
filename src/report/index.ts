// nullsift/report: a fitted model or a scan as an HTML page or as SVG charts.
export { type ChartName, renderChart } from "./charts/index.js";
export { renderReport, renderReportBody } from "./page.js";
export { renderScanReport } from "./scan/page.js";
export type { ScanReportOptions } from "./scan/subject.js";
export { REPORT_STYLE } from "./style.js";
export type { ReportOptions } from "./subject.js";
