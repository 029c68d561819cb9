// Every WASM kernel, timed where it works: a stopwatch goes round each export while tinybench repeats whole jobs.
// The median run is shown. What is left of its time is its JavaScript and its copies.
import { table, time } from "../measure.mjs";

let tallies = new Map();
const unused = new Set();

function withStopwatch(name, kernel) {
  unused.add(name);
  return (...args) => {
    const start = performance.now();
    const result = kernel(...args);
    const elapsed = performance.now() - start;
    const tally = tallies.get(name) ?? tallies.set(name, { calls: 0, ms: 0 }).get(name);
    tally.calls++;
    tally.ms += elapsed;
    return result;
  };
}

const { Instance } = WebAssembly;
WebAssembly.Instance = class {
  constructor(module, imports) {
    const entries = Object.entries(new Instance(module, imports).exports);
    this.exports = Object.fromEntries(
      entries.map(([name, item]) => [name, typeof item === "function" ? withStopwatch(name, item) : item]),
    );
  }
};

const { fit, kde, normal, pValues, Summary } = await import("nullsift");
const { comb, drawWith, noise, ordinary } = await import("../inputs.mjs");

const values = ordinary(1e6);
const summary = new Summary(noise).add(ordinary(1e4));
const model = fit(summary);
const combModel = fit(drawWith(comb, 0.7, 2e5), { noise });
const narrow = [Float32Array, Int32Array, Int16Array, Uint16Array].map((Type) =>
  Type.from(values, (x) => 100 + 10 * x),
);
const wideNoise = normal({ mean: 100, sd: 10 });
const probabilities = values.map((x) => 1 / (1 + Math.exp(x)));
const pModel = fit(probabilities, { noise: pValues() });
const [doubles, bytes] = [new Float64Array(values.length), new Uint8Array(values.length)];

const JOBS = {
  "Set up normal noise, fit one value": () => fit([0], { noise: normal({ mean: 1, sd: 2 }), noiseShare: 1 }),
  "Summarise 1e6": () => new Summary(noise).add(values),
  "The same with weights, and merge": () => new Summary(noise).add(values, { weights: probabilities }).merge(summary),
  "The same in four narrow types": () => narrow.map((array) => new Summary(wideNoise).add(array)),
  "Fit a summary of 1e4, find regions": () => fit(summary).regions({ fdr: 0.1 }),
  'The same with `"variable"`': () => fit(summary, { estimator: "variable" }).regions({ fdr: 0.1 }),
  "Classify 1e6": () => model.classify(values, { out: bytes }),
  "The same against a comb": () => combModel.classify(values, { out: bytes }),
  "lfdr of 1e6 p-values": () => pModel.lfdr(probabilities, { out: doubles }),
  "`kde` of 1e6, a grid and a point": () => {
    const estimate = kde(values);
    return [estimate.grid(), estimate.density(1)];
  },
};
/** Kernels under this share of their job are left out of its rows. */
const NEGLIGIBLE = 0.005;

const row = table("WASM kernels within their jobs", "Job", "Kernel", "Calls", "µs", "% of the job");
for (const [name, job] of Object.entries(JOBS)) {
  const runs = [];
  await time(() => {
    tallies = new Map();
    const start = performance.now();
    job();
    runs.push({ total: performance.now() - start, parts: [...tallies] });
  });
  const { total, parts } = runs.sort((a, b) => a.total - b.total)[runs.length >> 1];
  const cost = (ms) => [1000 * ms, Math.round((100 * ms) / total)];
  row(name, "JavaScript and copies", "", ...cost(parts.reduce((rest, [, { ms }]) => rest - ms, total)));
  for (const [kernel, { calls, ms }] of parts.sort(([, a], [, b]) => b.ms - a.ms)) {
    unused.delete(kernel);
    if (ms > NEGLIGIBLE * total) row("", `\`${kernel}\``, calls, ...cost(ms));
  }
}
console.log(`\nNot called by these jobs: ${[...unused].join(", ") || "none"}.`);
