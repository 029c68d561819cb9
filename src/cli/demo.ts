// The method at work on a simulated scene, where the truth is known.
import { checkChoice, checkNumber, type Domain } from "../check.js";
import { fit } from "../index.js";
import { formatCount, formatNumber, formatPercent } from "../report/format.js";
import { scenes, score } from "../simulate/index.js";
import { inWords, writeReport } from "./account.js";
import { warn } from "./advice.js";
import { checkPaths } from "./paths.js";
import { emit, readable } from "./terminal.js";

const SIZE: Domain = {
  words: "a whole number from 10 to 1e7",
  holds: (v) => Number.isInteger(v) && v >= 10 && v <= 1e7,
};
const BARS = 16;
const BAR_WIDTH = 48;
/** The share of the values left off each end of the histogram. */
const TRIMMED = 0.001;

/** A histogram in characters, each bar split into the values called noise and those called signal. */
function histogram(values: Float64Array, labels: Uint8Array): string[] {
  const sorted = values.toSorted();
  const [low, high] = [TRIMMED, 1 - TRIMMED].map((share) => sorted[Math.floor(share * values.length)]);
  const step = (high - low) / BARS;
  const counts = Array.from({ length: BARS }, () => [0, 0]);
  for (const [i, x] of values.entries())
    if (x >= low && x < high) counts[Math.min(BARS - 1, Math.floor((x - low) / step))][labels[i]]++;
  const tallest = Math.max(...counts.map(([noise, signal]) => noise + signal));
  return counts.map(([noise, signal], j) => {
    // On a square-root scale, so that rare signal shows.
    const length = Math.ceil(BAR_WIDTH * Math.sqrt((noise + signal) / tallest));
    const called = Math.round((length * signal) / (noise + signal || 1));
    return `${formatNumber(low + (j + 0.5) * step, 3).padStart(8)}  ${"░".repeat(length - called)}${"█".repeat(called)}`;
  });
}

function scoreTable(rules: [string, Uint8Array][], truth: Uint8Array): string[] {
  const row = (name: string, cells: string[]): string =>
    name.padEnd(34) + cells.map((cell) => cell.padStart(11)).join("");
  const rows = rules.map(([name, labels]) => {
    const { calls, falseCalls, missed, errorRate } = score(labels, truth);
    return row(name, [...[calls, falseCalls, missed].map(formatCount), `${(100 * errorRate).toFixed(2)}%`]);
  });
  return [row("Against the true labels", ["calls", "false", "missed", "wrong"]), ...rows];
}

export async function demoCommand(name: string, flags: { size: number; seed: number; report?: string }): Promise<void> {
  const scene = scenes[checkChoice("demo", "scene", name, Object.keys(scenes) as (keyof typeof scenes)[])];
  await checkPaths([], flags);
  const world = scene.mixture();
  const { values, truth } = world.sample(checkNumber("demo", "size", flags.size, SIZE), flags.seed);

  const started = performance.now();
  const model = fit(values, { noise: world.noise.model(), ...scene.fitOptions });
  const labels = model.classify(values);
  const milliseconds = performance.now() - started;

  const fitted = { model, file: "simulated", column: scene.quantity };
  const rules: [string, Uint8Array][] = [
    ["nullsift", labels],
    ["Bayes rule that knows the signal", world.classify(values)],
  ];
  const lines = [
    `${scene.title}. ${scene.description} In truth ${formatPercent(1 - world.noiseShare)} is signal; nullsift is told only what the noise is.`,
    "",
    `${scene.quantity}: ░ called noise, █ called signal; the length is √count`,
    ...histogram(values, labels),
    "",
    inWords(fitted, {}),
    "",
    ...scoreTable(rules, truth),
    "",
    `Fitting and labelling took ${formatNumber(milliseconds, 2)} ms, from a cold start.`,
  ];
  await writeReport(fitted, {}, flags.report);
  await emit(readable(lines.join("\n"), process.stdout));
  warn(model);
}
