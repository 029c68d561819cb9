// Each estimator's labels beside the truth, and beside those of a rule that knows the signal.
import { type FitOptions, fit, type Rule } from "nullsift";
import { score } from "nullsift/simulate";
import type { MethodScore } from "../messages.js";
import type { Simulation } from "./scene.js";

const ESTIMATORS = { mixture: "Mixture (default)", variable: "Variable bandwidth", fixed: "Fixed bandwidth" } as const;
const Z_95 = 1.96;

/** The true lfdr of all the values, ascending. Sorting ten million takes a second, so it is done once. */
const rankings = new WeakMap<Simulation, Float32Array>();

function rankingOf(simulation: Simulation): Float32Array {
  let ranking = rankings.get(simulation);
  if (!ranking) {
    ranking = new Float32Array(simulation.summary.count);
    let at = 0;
    for (const { lfdr } of simulation.samples) {
      ranking.set(lfdr, at);
      at += lfdr.length;
    }
    rankings.set(simulation, ranking.sort());
  }
  return ranking;
}

/** The true lfdr under which a rule calls. The sum of the calls' lfdr is the number expected to be false. */
function trueThreshold(simulation: Simulation, { lfdr = 0.5, fdr, falseAlarmRate = 0 }: Rule): number {
  if (fdr === undefined && !falseAlarmRate) return lfdr;
  const ranking = rankingOf(simulation);
  const falseAlarms = falseAlarmRate * simulation.noiseShare * ranking.length;
  for (let i = 0, expectedFalse = 0; i < ranking.length; i++) {
    expectedFalse += ranking[i];
    if (expectedFalse > (fdr === undefined ? falseAlarms : fdr * (i + 1))) return ranking[i];
  }
  return Infinity;
}

export function compare(simulation: Simulation, options: FitOptions, rule: Rule): MethodScore[] {
  const { summary, samples, noiseShare } = simulation;
  const threshold = trueThreshold(simulation, rule);
  const allKnowing = {
    method: "All-knowing",
    noiseShare,
    labels: samples.map(({ lfdr }) => new Uint8Array(lfdr.length).map((_, i) => Number(lfdr[i] < threshold))),
  };
  const fitted = Object.entries(ESTIMATORS).map(([estimator, method]) => {
    const model = fit(summary, { ...options, estimator: estimator as keyof typeof ESTIMATORS });
    return { method, noiseShare: model.noiseShare, labels: samples.map(({ values }) => model.classify(values, rule)) };
  });
  const methods = [allKnowing, ...fitted];

  const truth = samples.map((sample) => sample.truth);
  const errors = methods.map(({ labels }) => differences(labels, truth));
  const fewest = Math.min(...errors.map(({ total }) => total));
  const best = methods[errors.findIndex(({ total }) => total === fewest)];
  return methods.map(({ method, noiseShare, labels }, m) => {
    const { falseCalls, missed, total } = errors[m];
    // McNemar's test: only the values on which two methods disagree can tell them apart.
    const mayBeChance = total - fewest <= 1 + Z_95 * Math.sqrt(differences(labels, best.labels).total);
    return { method, noiseShare, falseCalls, missed, gap: total - fewest, mayBeChance };
  });
}

function differences(labels: Uint8Array[], others: Uint8Array[]): Record<"falseCalls" | "missed" | "total", number> {
  const scores = labels.map((chunk, i) => score(chunk, others[i]));
  const falseCalls = scores.reduce((sum, part) => sum + part.falseCalls, 0);
  const missed = scores.reduce((sum, part) => sum + part.missed, 0);
  return { falseCalls, missed, total: falseCalls + missed };
}
