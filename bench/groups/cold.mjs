// The first call in a fresh process, and that process's peak memory.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { SIZES, saveOrdinary } from "../inputs.mjs";
import { median, size, table } from "../measure.mjs";

const PROCESSES = 5;
const JOBS = { mixture: "Fit and classify", variable: 'Fit and classify, `"variable"`', kde: "`kde` and its grid" };

const results = SIZES.map((n) => {
  const file = saveOrdinary(n);
  // Through a shell that forks it, since on Linux a direct child starts with this process's peak memory as its own.
  const run = (job) => JSON.parse(execSync(`"${process.execPath}" bench/fresh.mjs ${file} ${job} && exit`));
  const runs = Object.fromEntries(
    ["none", ...Object.keys(JOBS)].map((job) => [job, Array.from({ length: PROCESSES }, () => run(job))]),
  );
  rmSync(file);
  return { n, of: (job, key) => median(runs[job].map((result) => result[key])) };
});

const row = table("Whole jobs, cold, in ms", "n", ...SIZES.map(size));
row("`import`", ...results.map(({ of }) => of("none", "import")));
for (const [job, name] of Object.entries(JOBS)) row(name, ...results.map(({ of }) => of(job, "job")));

const memoryRow = table("Peak memory beyond the import, the values and their labels, in MB", "n", ...SIZES.map(size));
for (const [job, name] of Object.entries(JOBS)) {
  const extra = ({ n, of }) => of(job, "peakBytes") - of("none", "peakBytes") - (job === "kde" ? 0 : n);
  memoryRow(name, ...results.map((result) => (extra(result) / 1e6).toFixed(1)));
}
