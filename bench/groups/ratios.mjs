// Speed as ratios, which depend less on the machine than times do.
import { density1d } from "fast-kde";
import { fit, Summary } from "nullsift";
import { noise, ordinary } from "../inputs.mjs";
import { speedUp, table, time } from "../measure.mjs";

/** The two sides take turns and each keeps its best median, so that a busy moment does not decide a ratio. */
const ROUNDS = 4;

const [large, medium, small] = [1e7, 1e6, 1e4].map(ordinary);
const model = fit(large, { noise });
const [doubles, bytes] = [new Float64Array(large.length), new Uint8Array(large.length)];

const wholeJob = (values, estimator) => () => fit(values, { noise, estimator }).classify(values);
const givenBandwidth = (values) => [
  "fast-kde's density, bandwidth and extent given",
  () => density1d(values, { bandwidth: 0.1, extent: [-6, 9] }).grid(),
];
const copy = ["a `Float64Array` copy", () => doubles.set(large)];

const row = table("Against fast-kde and a copy", "Job", "Against", "Ours, ms", "Theirs, ms", "Our speed");
for (const [name, job, [rival, rivalJob]] of [
  ["Fit and classify 1e4", wholeJob(small), ["fast-kde with its defaults", () => density1d(small).grid()]],
  ["Fit and classify 1e6", wholeJob(medium), givenBandwidth(medium)],
  ["Fit and classify 1e7", wholeJob(large), givenBandwidth(large)],
  ['The same on 1e6 with `"variable"`', wholeJob(medium, "variable"), givenBandwidth(medium)],
  ["Summarise 1e7", () => new Summary(noise).add(large), copy],
  ["Classify 1e7", () => model.classify(large, { out: bytes }), copy],
  ["lfdr of 1e7", () => model.lfdr(large, { out: doubles }), copy],
  ["q-values of 1e7", () => model.qValues(large, { out: doubles }), copy],
]) {
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    ours = Math.min(ours, await time(job));
    theirs = Math.min(theirs, await time(rivalJob));
  }
  row(name, rival, ours, theirs, speedUp(ours, theirs));
}
