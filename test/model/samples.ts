import { fit, normal } from "../../src/index.js";
import { laws, mixture } from "../../src/simulate/index.js";

export const unit = normal();
export const codes = (model) => model.warnings.map(({ code }) => code);
export const count = (flags) => flags.reduce((sum, flag) => sum + (flag ? 1 : 0), 0);

/** A sample with its truth, the problem that it came from, and its fit. */
export function trial({
  noise = laws.normal(),
  signal = laws.normal({ mean: 3 }),
  noiseShare = 0.9,
  n = 20_000,
  seed = 1 as number | string,
  ...options
}) {
  const problem = mixture({ noise, signal, noiseShare });
  const { values, truth } = problem.sample(n, seed);
  return { problem, values, truth, model: fit(values, { noise: unit, ...options }) };
}

/** The share of labels that are wrong beyond the Bayes rule's, in expectation. */
export function regret({ problem, values, model }) {
  const labels = model.classify(values);
  const lfdr = problem.lfdr(values);
  return lfdr.reduce((sum, t, i) => sum + (labels[i] === Number(t < 0.5) ? 0 : Math.abs(1 - 2 * t)), 0) / values.length;
}

export function integral(f, from, to, steps = 4000) {
  let sum = 0;
  for (let i = 0.5; i < steps; i++) sum += f(from + (i / steps) * (to - from));
  return (sum * (to - from)) / steps;
}
