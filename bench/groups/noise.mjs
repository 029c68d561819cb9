// Each noise model: its set-up, and the passes over values drawn from it.
import { custom, exponential, fit, normal, pValues, Summary, sampled, studentT, uniform } from "nullsift";
import { draw, laws } from "nullsift/simulate";
import { nsPerValue, table, time } from "../measure.mjs";

const N = 1e6;
const FAMILIES = {
  normal: {},
  uniform: {},
  exponential: {},
  rayleigh: {},
  laplace: {},
  logNormal: {},
  weibull: { shape: 1.5, scale: 2 },
  studentT: { df: 5 },
  chiSquared: { df: 3 },
  gamma: { shape: 2.5, rate: 1 },
  beta: { alpha: 2, beta: 5 },
  fisherF: { df1: 4, df2: 20 },
  rice: { nu: 2, sigma: 1 },
  poisson: { lambda: 20 },
  binomial: { n: 100, p: 0.3 },
};

const recording = draw(laws.normal(), N, "recording");
const logistic = (x) => 0.25 / Math.cosh(x / 2) ** 2;
const models = [
  ...Object.entries(FAMILIES).map(([name, options]) => [
    `\`${name}\``,
    () => laws[name](options).model(),
    laws[name](options),
  ]),
  ["`pValues`", () => pValues(), laws.uniform()],
  ["`custom`, from a density", () => custom({ pdf: logistic }), laws.studentT({ df: 8, scale: 1.57 })],
  ["`sampled`, from 1e6 values", () => sampled(recording), laws.normal()],
];
const out = new Float64Array(N);
const row = table(
  "Noise models, at n = 1e6",
  "Model",
  "First set-up and small fit, ms",
  "Summarise, ns a value",
  "Fit, ms",
  "lfdr, ns a value",
);
for (const [name, create, law] of models) {
  const values = draw(law, N);
  // Only the first set-up of a shape tabulates it. The edges are put off until a fit, so one is timed with it.
  const start = performance.now();
  const noise = create();
  fit(values.subarray(0, 100), { noise });
  const setUp = performance.now() - start;
  const summary = new Summary(noise).add(values);
  const model = fit(summary);
  row(
    name,
    setUp,
    nsPerValue(await time(() => new Summary(noise).add(values)), N),
    await time(() => fit(summary)),
    nsPerValue(await time(() => model.lfdr(values, { out })), N),
  );
}

const SERIES = 10_000;
const levelled = {
  normal: (level) => normal({ mean: level - 1, sd: level }),
  studentT: (level) => studentT({ df: 5, scale: level }),
  exponential: (level) => exponential({ scale: level }),
  uniform: (level) => uniform({ min: -level, max: level }),
};
const levelRow = table(
  "A noise level of its own for each fit of 1,000 values",
  "Model",
  "Noise made before, ms",
  "Made in the call, ms",
);
for (const [name, create] of Object.entries(levelled)) {
  const noise = create(1);
  const values = draw(laws.normal(), 1000).map((z, i) => noise.fromZ(i % 10 ? z : z + 3));
  let series = 0;
  const nextLevel = () => 1 + (++series % SERIES) / (100 * SERIES);
  levelRow(
    `\`${name}\``,
    await time(() => fit(values, { noise }).classify(values)),
    await time(() => fit(values, { noise: create(nextLevel()) }).classify(values)),
  );
}
