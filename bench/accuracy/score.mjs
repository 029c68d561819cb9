// Scores the built package on one cell of the league.
import { chiSquared, exponential, fit, normal, rayleigh, studentT, uniform } from "nullsift";
import { draw, identifiableShare } from "./scenarios.mjs";

const NOISES = { chiSquared, exponential, normal, rayleigh, studentT, uniform };
const FDR_LEVEL = 0.1;
const FDR_BROKEN = 0.15;

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

/** Regret is the share of labels that are wrong beyond what the Bayes rule with everything known gets wrong. */
export function scoreCell(cell, seed, options) {
  const { family, ...parameters } = cell.noise.spec;
  const noise = NOISES[family](parameters);
  const target = identifiableShare(cell);
  const runs = Array.from({ length: cell.replicates }, (_, replicate) => {
    const { x, lfdr: truth } = draw(cell, replicate, seed);
    const model = fit(x, { noise, ...(cell.inside && { tail: "any" }), ...options });
    const [labels, lfdr, q] = [model.classify(x), model.lfdr(x), model.qValues(x)];
    const [low, high] = model.noiseShareInterval();
    const selected = truth.filter((_, i) => q[i] <= FDR_LEVEL);
    return {
      regret: mean(truth.map((t, i) => (labels[i] === Number(t < 0.5) ? 0 : Math.abs(1 - 2 * t)))),
      lfdrMse: mean(truth.map((t, i) => (lfdr[i] - t) ** 2)),
      shareMse: (model.noiseShare - target) ** 2,
      fdr: selected.length ? mean(selected) : 0,
      covered: Number(low <= target && target <= high),
      warned: Number(model.warnings.some(({ code }) => code.startsWith("noise-"))),
    };
  });
  const scores = Object.fromEntries(Object.keys(runs[0]).map((key) => [key, mean(runs.map((run) => run[key]))]));
  // With few signals one run's FDR is 0 or near 1, so a cell is broken only beyond chance.
  const chance = 3 * Math.sqrt(mean(runs.map(({ fdr }) => (fdr - scores.fdr) ** 2)) / (runs.length - 1));
  const isBroken = !(scores.fdr <= Math.max(FDR_BROKEN, FDR_LEVEL + chance));
  return { ...cell, ...scores, shareRmse: Math.sqrt(scores.shareMse), isBroken };
}
