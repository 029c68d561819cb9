// A strict consumer of the entry points that run anywhere. It is compiled, without Node's types, but never run.
import {
  type ErrorCode,
  exponential,
  fit,
  type LocalModel,
  Model,
  normal,
  type Rule,
  type Scan,
  type ScanEvent,
  SlidingSummary,
  Summary,
  scan,
  summarize,
  ValueError,
} from "nullsift";
import { renderChart, renderReport, renderScanReport } from "nullsift/report";
import { laws, mixture } from "nullsift/simulate";
import { labelTable, readColumn } from "nullsift/table";

const { values } = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3 }), noiseShare: 0.9 }).sample(100);
const model: Model = fit(values, { noise: normal() });
const rule: Rule = { fdr: 0.05 };
const labels = model.classify(values, rule);
export const files: Blob[] = [new Blob([labels]), new Blob([model.lfdr(values), model.qValues(values)])];
export const pages: string[] = [renderReport(model, { rule }), renderChart(model, "lfdr")];
export const codeOf = (error: unknown): ErrorCode | undefined => (error instanceof ValueError ? error.code : undefined);

export async function label(file: File): Promise<void> {
  const summary: Summary = await summarize(readColumn(file.stream(), { column: "z" }), normal());
  for await (const bytes of labelTable(file.stream(), fit(summary), { rule })) console.log(bytes.length);
}

const sensors: (string | null)[] = Array.from(values, (_, i) => (i ? `sensor ${i % 3}` : null));
const sided = fit(new Summary(normal()).add(values, { by: sensors }));
const local: LocalModel = fit(values, { noise: normal(), by: new BigInt64Array(100) }).at(7n);
export const bySide: [Blob, number, number | undefined, string] = [
  new Blob([sided.classify(values, { ...rule, by: sensors }), sided.lfdr(values, { by: sensors })]),
  local.regions(rule).expectedCalls,
  sided.by?.addedCalls(rule),
  renderChart(sided, "cutOffBy", { by: "sensor" }),
];

const found: Scan = scan(values, { noise: exponential(), shape: [10, 10] });
export const events: ScanEvent[] = found.events(rule);
export const scanned: Blob = new Blob([found.classify(rule), found.qValues(), renderScanReport(found, { values })]);

export const recent: Model = fit(new SlidingSummary(normal(), { size: 500 }).add([1n, 2n]).add(new Set([3, 4])));
export const pixels: ImageDataArray = model.classify(values, { out: new Uint8ClampedArray(100) });
export const singles: Float32Array = model.lfdr(values, { out: new Float32Array(100) });

// @ts-expect-error Two rules at once.
found.events({ fdr: 0.05, lfdr: 0.2 });
// @ts-expect-error Two rules at once.
sided.classify(values, { fdr: 0.05, lfdr: 0.2, by: sensors });
// @ts-expect-error Two rules at once.
model.classify(values, { fdr: 0.05, lfdr: 0.2 });
// @ts-expect-error Two rules at once.
model.regions({ fdr: 0.05, falseAlarmRate: 0.01 });
// @ts-expect-error Values need a noise model.
fit(values, {});
// @ts-expect-error Only `fit` and `fromJSON` make a model.
new Model();
// @ts-expect-error An internal member.
new Summary(normal()).noise.data;
