// Timing on tinybench, and the Markdown tables that the benchmarks print.
import { cpus } from "node:os";
import { Bench } from "tinybench";

/** The first job also waits for the engine to optimise the code that later ones share. */
let warmUpMs = 600;
const WARM_UP_MS = 60;
const MEASURE_MS = 150;

/** The median time of one warm call, in milliseconds. */
export async function time(job, { async = false } = {}) {
  const bench = new Bench({
    warmupTime: warmUpMs,
    warmupIterations: 2,
    time: MEASURE_MS,
    iterations: 5,
    throws: true,
  });
  const [task] = await bench.add("job", job, { async }).run();
  warmUpMs = WARM_UP_MS;
  return task.result.latency.p50;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Three significant digits. */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });
export const speedUp = (ours, theirs) => `${figure(theirs / ours)}x`;
export const size = (n) => n.toExponential().replace("+", "");
export const nsPerValue = (ms, n) => (1e6 * ms) / n;

/** Prints a table's head, and returns the function that prints each row as it is measured. */
export function table(title, ...columns) {
  const row = (...cells) =>
    console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map((_, i) => (i === 0 ? "---" : "---:")));
  return row;
}

export function printTable(title, columns, rows) {
  const row = table(title, ...columns);
  for (const cells of rows) row(...cells);
}

/** Awaits `measure` on each item in turn, since timings must not overlap. */
export async function inTurn(items, measure) {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

export function printMachine() {
  console.log(
    `${cpus()[0].model}, ${cpus().length} cores, ${process.platform} ${process.arch}, Node ${process.version}`,
  );
}
