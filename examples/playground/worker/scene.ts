// A simulated scene, and each estimator's labels beside the truth.
import { type FitOptions, fit, type Rule, Summary } from "nullsift";
import { type Sample, scenes, score } from "nullsift/simulate";
import type { MethodScore, SceneSource } from "../messages.js";
import { checkpoint } from "./jobs.js";

/** Drawn in a few hundredths of a second, so that progress shows and a slider can interrupt. */
const CHUNK_SIZE = 100_000;

const ESTIMATORS = { mixture: "Mixture (default)", variable: "Variable bandwidth", fixed: "Fixed bandwidth" } as const;

export interface Simulation {
  summary: Summary;
  names: { title: string; column: string };
  samples: Sample[];
  allKnowing: MethodScore;
}

function tally(total: MethodScore, labels: Uint8Array, truth: Uint8Array): void {
  const { falseCalls, missed } = score(labels, truth);
  total.falseCalls += falseCalls;
  total.missed += missed;
}

export async function simulate(source: SceneSource, signal: AbortSignal): Promise<Simulation> {
  const { scene, noiseShare, strength, size, seed } = source;
  const { title, quantity } = scenes[scene];
  const mixture = scenes[scene].mixture({ noiseShare, strength });
  const summary = new Summary(mixture.noise.model());
  const samples: Sample[] = [];
  const allKnowing = { method: "All-knowing Bayes rule", noiseShare, falseCalls: 0, missed: 0 };
  for (let drawn = 0; drawn < size; drawn += CHUNK_SIZE) {
    await checkpoint({ task: "Simulating", done: drawn / size }, signal);
    const sample = mixture.sample(Math.min(CHUNK_SIZE, size - drawn), `${seed}/${drawn}`);
    samples.push(sample);
    summary.add(sample.values);
    tally(allKnowing, mixture.classify(sample.values), sample.truth);
  }
  return { summary, names: { title: `${title}, simulated`, column: quantity }, samples, allKnowing };
}

export function compare({ summary, samples, allKnowing }: Simulation, options: FitOptions, rule: Rule): MethodScore[] {
  const scores = Object.entries(ESTIMATORS).map(([estimator, method]) => {
    const model = fit(summary, { ...options, estimator: estimator as keyof typeof ESTIMATORS });
    const total = { method, noiseShare: model.noiseShare, falseCalls: 0, missed: 0 };
    for (const { values, truth } of samples) tally(total, model.classify(values, rule), truth);
    return total;
  });
  return [allKnowing, ...scores];
}
