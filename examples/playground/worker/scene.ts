// A simulated scene, with the truth about each of its values.
import { Summary } from "nullsift";
import { type Sample, scenes } from "nullsift/simulate";
import type { SceneSource } from "../messages.js";
import { checkpoint } from "./jobs.js";

/** Drawn in a few hundredths of a second, so that progress shows and a slider can interrupt. */
const CHUNK_SIZE = 100_000;

export interface Simulation {
  summary: Summary;
  names: { title: string; column: string };
  noiseShare: number;
  /** `lfdr` is the true chance that each value is noise. */
  samples: (Sample & { lfdr: Float32Array })[];
}

export async function simulate(source: SceneSource, signal: AbortSignal): Promise<Simulation> {
  const { scene, noiseShare, strength, size, seed } = source;
  const { title, quantity } = scenes[scene];
  const mixture = scenes[scene].mixture({ noiseShare, strength });
  const summary = new Summary(mixture.noise.model());
  const samples: Simulation["samples"] = [];
  for (let drawn = 0; drawn < size; drawn += CHUNK_SIZE) {
    await checkpoint({ task: "Simulating", done: drawn / size }, signal);
    const sample = mixture.sample(Math.min(CHUNK_SIZE, size - drawn), `${seed}/${drawn}`);
    samples.push({ ...sample, lfdr: new Float32Array(mixture.lfdr(sample.values)) });
    summary.add(sample.values);
  }
  return { summary, names: { title: `${title}, simulated`, column: quantity }, noiseShare, samples };
}
