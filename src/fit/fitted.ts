// What the method finds in one set of counts. Every answer follows from this alone, so this is what is saved.
import type { Counts } from "../counts/counts.js";
import type { Tail } from "../noise/law.js";
import type { Noise } from "../noise/noise.js";
import { type Calibration, type Correction, calibrationOf } from "./calibration/correction.js";
import type { Estimator } from "./estimators.js";
import type { WeightedComponent } from "./mixture/fitter.js";
import type { Pieces } from "./pieces/pieces.js";
import type { Spread } from "./share/interval.js";

export interface Fit {
  counts: Counts;
  estimator: Estimator;
  tail: Tail;
  bandwidth?: number;
  /** The noise as it was stated, if the values lay so far from it that they were counted against a moved copy. */
  stated?: Noise;
  /** How the noise in use differs from that of the counts. */
  correction?: Correction;
  /** The mixture's signal, on the z axis of the noise in use. No answer reads it, so it is not saved. */
  components?: readonly WeightedComponent[];
  pieces: Pieces;
  noiseShare: number;
  spread: Spread;
  /** How many values the pieces' masses stand for, if the counts hold only the most extreme of them. */
  total?: number;
  /** The number of tests in Benjamini and Hochberg's bound on the q-values. Without it there is no such bound. */
  tests?: number;
}

export const calibrationIn = ({ counts, stated, correction }: Fit): Calibration | undefined =>
  correction && calibrationOf(counts.noise.data.map, correction, stated?.data.map);

export const populationOf = ({ total, counts }: Fit): number => total ?? counts.count;
