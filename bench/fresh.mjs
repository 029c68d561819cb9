// Runs in a fresh process: imports the library, does one job on n values, and prints what each step cost.
// The values come from a file, so that nothing of the library is warm.
import { readFileSync } from "node:fs";

const [file, job] = process.argv.slice(2);
const bytes = readFileSync(file);
const values = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);

const start = performance.now();
const { fit, kde, normal } = await import("nullsift");
const imported = performance.now();
const JOBS = {
  mixture: () => fit(values, { noise: normal() }).classify(values),
  variable: () => fit(values, { noise: normal(), estimator: "variable" }).classify(values),
  kde: () => kde(values).grid(),
  none: () => {},
};
JOBS[job]();
const done = performance.now();
console.log(
  JSON.stringify({ import: imported - start, job: done - imported, peakBytes: 1024 * process.resourceUsage().maxRSS }),
);
