// Uses the installed package, and prints its labels.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { fit, kde, scan, studentT } from "nullsift";
import { renderReport } from "nullsift/report";
import { laws, mixture } from "nullsift/simulate";

const { exports } = JSON.parse(readFileSync("node_modules/nullsift/package.json", "utf8"));
for (const entry of Object.keys(exports).filter((entry) => !entry.endsWith(".json"))) {
  assert.ok(Object.keys(await import(entry.replace(".", "nullsift"))).length > 0, entry);
}

const noise = laws.studentT({ df: 30 });
const { values } = mixture({ noise, signal: laws.normal({ mean: 5, sd: 1 }), noiseShare: 0.9 }).sample(5000);
const model = fit(values, { noise: studentT({ df: 30 }) });
assert.ok(Math.abs(model.noiseShare - 0.9) < 0.03, `noise share ${model.noiseShare}`);
assert.equal(fit(values, { noise: noise.model() }).noiseShare, model.noiseShare);
assert.ok(Math.abs(kde(values).density(0) - 0.36) < 0.04);
assert.match(renderReport(model), /<svg /);
const by = values.map((_, i) => i % 7);
assert.deepEqual(fit(values, { noise: noise.model(), by }).classify(values, { by }), model.classify(values));
assert.ok(scan(values, { noise: noise.model() }).events().length > 300);
writeFileSync("values.csv", `z\n${values.join("\n")}\n`);
console.log(model.classify(values).join(""));
