// A service that watches many series, each with its own noise level, and refits them in turn.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { fit, normal, SlidingSummary, Summary } from "nullsift";
import { createRandom, draw, laws } from "nullsift/simulate";
import { printTable, time } from "../measure.mjs";

const SERIES = 10_000;
const LENGTH = 300;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

async function bytesInUse() {
  collectGarbage();
  await new Promise(setImmediate); // buffers are freed after the collection
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const random = createRandom("service");
const unit = draw(laws.normal(), 50_000, "service");
const levels = Array.from({ length: SERIES }, () => ({ mean: 50 + 400 * random(), sd: 2 + 20 * random() }));

/** Latencies in whole milliseconds, with a spike of 4 to 40 deviations in one value of 50. */
function metric({ mean, sd }, length) {
  const start = Math.floor(random() * (unit.length - length));
  const spike = () => (random() < 0.02 ? 4 * 10 ** random() : 0);
  return unit.slice(start, start + length).map((z) => Math.round(mean + sd * (z + spike())));
}

/** The memory that a series holds once it has been fitted and asked, and the time of its refit. */
async function watch(newSummary) {
  const before = await bytesInUse();
  const all = levels.map((level) => {
    const summary = newSummary(normal(level));
    for (const value of metric(level, LENGTH)) summary.add([value]);
    const model = fit(summary);
    model.isSignal(level.mean, { fdr: 0.05 });
    return { summary, model };
  });
  const kilobytes = ((await bytesInUse()) - before) / SERIES / 1000;
  let next = 0;
  const refit = () => {
    const series = all[next++ % SERIES];
    series.model = fit(series.summary);
  };
  return [kilobytes, await time(refit)];
}

printTable(
  `${SERIES.toLocaleString("en")} series of ${LENGTH} values`,
  ["Values held in", "A series' noise, summary and model, in KB", "A refit, in ms"],
  [
    ["`Summary`", ...(await watch((noise) => new Summary(noise)))],
    ["`SlidingSummary`", ...(await watch((noise) => new SlidingSummary(noise, { size: LENGTH })))],
  ],
);

const longer = levels.slice(0, 200).map((level) => new Summary(normal(level)).add(metric(level, 500)));
const models = longer.map((summary) => fit(summary));
const few = metric(levels[0], 16);

/** The time of one of `times` calls, in ms. */
async function each(times, job) {
  const ms = await time(() => {
    for (let i = 0; i < times; i++) job(i);
  });
  return ms / times;
}

const adding = (summary) => each(unit.length, (i) => summary.add([unit[i]]));
const [forever, window] = [new Summary(normal()), new SlidingSummary(normal(), { size: 10_000 })];
printTable(
  "One call",
  ["Call", "µs"],
  [
    ["`add` one value to a `Summary`", 1000 * (await adding(forever))],
    ["`add` one value to a `SlidingSummary` of 10,000", 1000 * (await adding(window))],
    ["`isSignal`, 200 models in turn", 1000 * (await each(200, (i) => models[i].isSignal(few[i % 16])))],
    ["`lfdr` of 16 values, one model", 1000 * (await each(200, () => models[0].lfdr(few)))],
    ["`lfdr` of 16 values, 200 models in turn", 1000 * (await each(200, (i) => models[i].lfdr(few)))],
    ["`fit` 500 rounded, spiky values, 200 series in turn", 1000 * (await each(200, (i) => fit(longer[i])))],
    ["The same with `calibrate: true`", 1000 * (await each(200, (i) => fit(longer[i], { calibrate: true })))],
  ],
);
