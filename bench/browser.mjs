// npm run bench:browser
// Fitting, scanning and labelling in Chromium beside Node, from the pre-bundled file, and the size of what a page loads.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { laws, mixture } from "nullsift/simulate";
import { chromium } from "playwright";
import { preview } from "vite";
import { launchOptions } from "../test/browser/chromium.mjs";
import { ordinary } from "./inputs.mjs";
import { figure, printMachine, table } from "./measure.mjs";

const BUNDLE = "dist/nullsift.min.js";
const ROUNDS = 5;

/** Runs in a new process, page or worker. A page's clock is coarse, so the warm calls are timed in batches. */
async function measure(library, bytes) {
  const values = new Float64Array(bytes);
  const clock = async (job) => {
    const start = performance.now();
    await job();
    return performance.now() - start;
  };
  const load = await clock(() => import(library));
  const { fit, normal } = await import(library);
  const job = () => fit(values, { noise: normal() }).classify(values);
  const first = await clock(job);
  const batches = [];
  for (let i = 0; i < 30; i++) batches.push((await clock(() => [job(), job(), job(), job()])) / 4);
  return { load, first, warm: Math.min(...batches) };
}

/** A scan of a 1920 by 1080 frame of powers whose floor tilts by 20 dB, warm. */
async function measureFrame(library, bytes) {
  const frame = new Float32Array(bytes);
  const { exponential, scan } = await import(library);
  const times = Array.from({ length: 8 }, () => {
    const start = performance.now();
    scan(frame, { noise: exponential(), shape: [1080, 1920] }).classify({ fdr: 0.01 });
    return performance.now() - start;
  });
  return { frame: Math.min(...times) };
}

const powers = mixture({ noise: laws.exponential(), signal: laws.exponential({ scale: 30 }), noiseShare: 0.995 });
const frame = powers.sample(1920 * 1080).values.map((x, i) => x * 100 ** ((i % 1920) / 1920));
const JOBS = [
  [measure, Buffer.from(ordinary(1e6).slice().buffer)],
  [measureFrame, Buffer.from(new Float32Array(frame).buffer)],
];
const server = await preview({ configFile: false, preview: { port: 0 }, logLevel: "silent" });
const [site] = server.resolvedUrls.local;
const browser = await chromium.launch(launchOptions);

async function inChromium(job, input, run) {
  const page = await browser.newPage();
  await page.route(site, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.route(`${site}values`, (route) => route.fulfill({ body: input }));
  await page.goto(site);
  const call = `fetch("${site}values").then((r) => r.arrayBuffer()).then((b) => (${job})("${site}nullsift.min.js", b))`;
  return run(page, call).finally(() => page.close());
}

const places = {
  Node(job, input) {
    const bytes = "new Uint8Array(fs.readFileSync(0)).buffer";
    const script = `(${job})("./${BUNDLE}", ${bytes}).then((times) => console.log(JSON.stringify(times)))`;
    return JSON.parse(execFileSync(process.execPath, ["-e", script], { input }));
  },
  "Chromium, page": (job, input) => inChromium(job, input, (page, call) => page.evaluate(call)),
  "Chromium, worker": (job, input) =>
    inChromium(job, input, async (page, call) => {
      const start = () =>
        void new Worker(URL.createObjectURL(new Blob(["onmessage = () => {}"], { type: "text/javascript" })));
      const [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate(start)]);
      return worker.evaluate(call);
    }),
};

// The places take turns, so that a busy spell slows them all alike.
const runs = Object.fromEntries(Object.keys(places).map((place) => [place, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [place, run] of Object.entries(places)) {
    const times = {};
    for (const [job, input] of JOBS) Object.assign(times, await run(job, input));
    runs[place].push(times);
  }
}
printMachine();
console.log(`Chromium ${browser.version()}`);
await Promise.all([browser.close(), server.close()]);

// Other work on the machine only ever adds time, so the best run is the fairest.
const best = (place, time) => Math.min(...runs[place].map((times) => times[time]));
const timeRow = table(
  "Fit and classify 1e6 values, best run, ms",
  "Where",
  "Import",
  "First call",
  "Warm",
  "Warm, over Node's",
);
for (const place of Object.keys(places)) {
  const [load, first, warm] = ["load", "first", "warm"].map((time) => best(place, time));
  timeRow(place, load, first, warm, `${figure(warm / best("Node", "warm"))}x`);
}

const frameRow = table("Scan and classify a 1920 by 1080 frame, best run, ms", "Where", "Warm");
for (const place of Object.keys(places)) frameRow(place, best(place, "frame"));

const stdin = { contents: 'export { fit, normal } from "nullsift"', resolveDir: "." };
const [app] = (await build({ stdin, bundle: true, minify: true, format: "esm", write: false })).outputFiles;
const sizeRow = table("What a page loads, WASM included", "Script", "KB, gzipped");
sizeRow("An app that imports `fit` and `normal`", gzipSync(app.contents).length / 1000);
sizeRow("`nullsift.min.js`", gzipSync(readFileSync(BUNDLE)).length / 1000);
