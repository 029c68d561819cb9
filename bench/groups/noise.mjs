// Each noise model: its set-up, and the passes over values drawn from it.
import { custom, fit, pValues, Summary, sampled } from "nullsift";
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
  "Set-up, ms",
  "Summarise, ns a value",
  "Fit, ms",
  "lfdr, ns a value",
);
for (const [name, create, law] of models) {
  const values = draw(law, N);
  const noise = create();
  const summary = new Summary(noise).add(values);
  const model = fit(summary);
  row(
    name,
    // With an empty summary, so that nothing put off until first use escapes the timer.
    await time(() => new Summary(create())),
    nsPerValue(await time(() => new Summary(noise).add(values)), N),
    await time(() => fit(summary)),
    nsPerValue(await time(() => model.lfdr(values, { out })), N),
  );
}
