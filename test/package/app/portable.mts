// A strict consumer of the entry points that run anywhere. It is compiled, without Node's types, but never run.
import { type ErrorCode, fit, Model, normal, type Rule, Summary, summarize, ValueError } from "nullsift";
import { renderChart, renderReport } from "nullsift/report";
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
