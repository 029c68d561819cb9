// Ready-made problems, each with a noise share and a signal strength to move.
import { checkNumber, checkOptions, POSITIVE } from "../check.js";
import type { Tail } from "../noise/law.js";
import { pValues } from "../noise/p-values.js";
import * as laws from "./laws.js";
import { type Mixture, mixture } from "./mixture.js";
import type { NoiseSource, Source } from "./source.js";

export interface SceneOptions {
  noiseShare?: number;
  strength?: number;
}

export interface Scene {
  title: string;
  description: string;
  /** What one value is, for an axis or a column. */
  quantity: string;
  /** The share when none is given. */
  noiseShare: number;
  /** What the strength means, its value when none is given, and a range from barely visible to plain. */
  strength: { meaning: string; standard: number; min: number; max: number };
  /** What `fit` needs besides the noise, as in `fit(values, { noise, ...scene.fitOptions })`. */
  fitOptions: { tail?: Tail };
  mixture(options?: SceneOptions): Mixture;
}

function scene(about: Omit<Scene, "mixture">, noise: NoiseSource, signal: (strength: number) => Source): Scene {
  return {
    ...about,
    mixture(options = {}) {
      checkOptions("scene", options, ["noiseShare", "strength"]);
      const { noiseShare = about.noiseShare, strength = about.strength.standard } = options;
      return mixture({ noise, signal: signal(checkNumber("scene", "strength", strength, POSITIVE)), noiseShare });
    },
  };
}

export const scenes: Readonly<Record<"genes" | "radar" | "line", Scene>> = {
  genes: scene(
    {
      title: "Gene tests",
      description: "One two-sided p-value for each gene. Most genes do not respond, and their p-values are uniform.",
      quantity: "p-value",
      noiseShare: 0.9,
      strength: { meaning: "effect, in standard errors", standard: 3, min: 1, max: 6 },
      fitOptions: {},
    },
    { ...laws.uniform(), model: () => pValues() },
    (strength) => laws.zTest({ mean: strength }),
  ),
  radar: scene(
    {
      title: "Radar",
      description:
        "The echo's envelope in each range cell: Rayleigh where the cell is empty, Rice where it holds a target.",
      quantity: "envelope",
      noiseShare: 0.95,
      strength: { meaning: "target amplitude, in noise sigmas", standard: 4, min: 1, max: 8 },
      fitOptions: {},
    },
    laws.rayleigh(),
    (strength) => laws.rice({ nu: strength }),
  ),
  line: scene(
    {
      title: "Spectral line",
      description: "The energy of each photon: a falling continuum with a mean of 50 keV, and one line at 125 keV.",
      quantity: "energy (keV)",
      noiseShare: 0.95,
      strength: { meaning: "resolving power, the line's energy over its sd", standard: 50, min: 5, max: 500 },
      // The line lies inside the continuum, not beyond it.
      fitOptions: { tail: "any" },
    },
    laws.exponential({ scale: 50 }),
    (strength) => laws.normal({ mean: 125, sd: 125 / strength }),
  ),
};
