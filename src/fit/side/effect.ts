// What a side variable changes. With the pooled fit, every answer follows from this, so this is what is saved.
import type { Fit } from "../fitted.js";
import type { Spread } from "../share/interval.js";
import type { Part } from "./partition.js";
import { PARTS, type Split } from "./shape.js";

/**
 * A stratum's numbers: its level, as `offset` and `gain`; the weights of the signal's parts; and the factor by which the
 * doubt about its share draws a value's odds towards 1.
 */
export const [OFFSET, GAIN, WEIGHTS] = [0, 1, 2];
export const CAUTION: number = WEIGHTS + PARTS;
export const ROW: number = CAUTION + 1;

export interface Effect {
  /** The noise and the signal that the strata share, once each is brought to the common level. */
  shared: Fit;
  split: Split;
  /** `ROW` numbers for each stratum. */
  rows: Float64Array;
  /** The share of noise among all the values, and how sure that is. */
  noiseShare: number;
  spread: Spread;
}

export interface SideFit {
  /** The index, among the summary's groups or buckets, of each stratum's first. */
  starts: readonly number[];
  /** The strata that those give. */
  parts: readonly Part[];
  /** Undefined if the side variable says nothing: the pooled fit then holds everywhere. */
  effect?: Effect;
}

/** Whether the strata have their own levels of noise. */
export const hasLevels = (side: SideFit | undefined): boolean =>
  side?.effect?.rows.some((x, i) => (i % ROW === OFFSET ? x !== 0 : i % ROW === GAIN && x !== 1)) ?? false;
