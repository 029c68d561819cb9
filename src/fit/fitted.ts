// What the method finds in one set of counts. Every answer follows from this alone, so this is what is saved.
import type { Counts } from "../counts/counts.js";
import type { Tail } from "../noise/law.js";
import type { Correction } from "./calibration/correction.js";
import type { Estimator } from "./estimators.js";
import type { WeightedComponent } from "./mixture/fitter.js";
import type { Pieces } from "./pieces/pieces.js";
import type { Spread } from "./share/interval.js";

export interface Fit {
  counts: Counts;
  estimator: Estimator;
  tail: Tail;
  bandwidth?: number;
  /** How the noise in use differs from the stated one. */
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

export const populationOf = ({ total, counts }: Fit): number => total ?? counts.count;
