// Scores the built package on one cell of the league.
import { chiSquared, exponential, fit, normal, rayleigh, studentT, uniform } from "nullsift";
import { draw, identifiableShare } from "./scenarios.mjs";

const NOISES = { chiSquared, exponential, normal, rayleigh, studentT, uniform };
const FDR_LEVEL = 0.1;

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

/** Regret is the share of labels that are wrong beyond what the Bayes rule with everything known gets wrong. */
export function scoreCell(cell, seed, options) {
  const { family, ...parameters } = cell.noise.spec;
  const noise = NOISES[family](parameters);
  const target = identifiableShare(cell);
  const runs = Array.from({ length: cell.replicates }, (_, replicate) => {
    const { x, lfdr: truth } = draw(cell, replicate, seed);
    const model = fit(x, { noise, ...options });
    const [labels, lfdr, q] = [model.classify(x), model.lfdr(x), model.qValues(x)];
    const [low, high] = model.noiseShareInterval();
    const selected = truth.filter((_, i) => q[i] <= FDR_LEVEL);
    return {
      regret: mean(truth.map((t, i) => (labels[i] === Number(t < 0.5) ? 0 : Math.abs(1 - 2 * t)))),
      lfdrMse: mean(truth.map((t, i) => (lfdr[i] - t) ** 2)),
      shareMse: (model.noiseShare - target) ** 2,
      fdr: selected.length ? mean(selected) : 0,
      covered: Number(low <= target && target <= high),
      warned: Number(model.warnings.some(({ code }) => code === "noise-mismatch")),
    };
  });
  const scores = Object.fromEntries(Object.keys(runs[0]).map((key) => [key, mean(runs.map((run) => run[key]))]));
  return { ...cell, ...scores, shareRmse: Math.sqrt(scores.shareMse) };
}
