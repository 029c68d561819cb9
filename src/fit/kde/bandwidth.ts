// Choosing the bandwidth: Silverman's rule of thumb, or the minimum of unbiased cross-validation.

import { checkChoice, checkNumber, POSITIVE } from "../../check.js";
import { GOLDEN } from "../../numeric.js";
import { type Clumps, type Spread, spreadOf } from "./clumps.js";
import { TRAITS } from "./kernels.js";
import type { Kernel } from "./sums.js";
import { withUcv } from "./ucv.js";

export type BandwidthRule = "ucv" | "silverman";
export type Bandwidth = BandwidthRule | number;

export interface Sample {
  clumps: Clumps;
  /** The width below which the clumps no longer tell values apart. */
  resolution: number;
  /** Stands in for the spread of values that have none. */
  defaultScale: number;
}

export interface ChosenBandwidth {
  bandwidth: number;
  /** UCV had no minimum in its range, as when many values are tied, so the bandwidth is Silverman's. */
  fellBack: boolean;
}

/** One value has no spread. The bar is short of 2, since a count spread over cells may not sum back exactly. */
const SEVERAL = 1.5;
const NORMAL_IQR = 1.34;
/** A standard deviation under this share of the resolution is rounding error. */
const NO_SPREAD = 1e-3;
/** The scan ends at this multiple of Silverman's bandwidth, three times the oversmoothed one. */
const WIDEST = 4;
const POINTS_PER_OCTAVE = 4;
const SCAN_RATIO = 2 ** (1 / POINTS_PER_OCTAVE);
/** Lattice steps to a bandwidth: enough to tell minima apart, and then to place one to about 1e-4. */
const SCAN_STEPS = 2;
const REFINE_STEPS = 4;
const REFINE_TOLERANCE = 1e-5;

export function checkBandwidth(where: string, value: unknown): Bandwidth {
  if (typeof value === "string") return checkChoice(where, "bandwidth", value, ["ucv", "silverman"] as const);
  return checkNumber(where, "bandwidth", value, POSITIVE);
}

export function chooseBandwidth(sample: Sample, rule: Bandwidth, kernel: Kernel): ChosenBandwidth {
  if (typeof rule === "number") return { bandwidth: rule, fellBack: false };
  const spread = spreadOf(sample.clumps);
  const ruleOfThumb = silverman(scaleOf(spread, sample), spread.count);
  if (rule === "silverman") return { bandwidth: ruleOfThumb, fellBack: false };
  const rough = scanUcv(sample, spread.count, WIDEST * ruleOfThumb);
  if (rough === undefined) return { bandwidth: ruleOfThumb, fellBack: true };
  // UCV is minimised for the Gaussian, and carried over to the bandwidth at which `kernel` smooths as much.
  const equivalent = (TRAITS[kernel].roughness / TRAITS.gaussian.roughness) ** 0.2;
  return { bandwidth: equivalent * refineUcv(sample, spread.count, rough), fellBack: false };
}

/** R's `bw.nrd0`, given the scale. */
export const silverman = (scale: number, count: number): number => 0.9 * scale * Math.max(count, 1) ** -0.2;

function scaleOf({ count, sd, lowerQuartile, upperQuartile }: Spread, { resolution, defaultScale }: Sample): number {
  if (count < SEVERAL) return defaultScale;
  const range = upperQuartile - lowerQuartile;
  if (range > resolution) return Math.min(sd, range / NORMAL_IQR);
  return sd > NO_SPREAD * resolution ? sd : defaultScale;
}

/**
 * The lowest local minimum on a geometric grid. The ends never count, since ties send UCV to −∞ as h → 0.
 * Each octave has its own lattice, so the curve is pieced together from differences taken within one.
 */
function scanUcv({ clumps, resolution }: Sample, count: number, widest: number): number | undefined {
  if (count < SEVERAL) return undefined;
  return withUcv(clumps, count, (atStep) => {
    let best: number | undefined;
    let lowest = Infinity;
    let level = 0;
    let falling = false;
    for (let octave = SCAN_STEPS * resolution; octave < widest; octave *= 2) {
      const ucv = atStep(octave / SCAN_STEPS, 2 * octave);
      let here = ucv(octave);
      for (let point = 0, h = octave; point < POINTS_PER_OCTAVE && h < widest; point++, h *= SCAN_RATIO) {
        const rise = ucv(h * SCAN_RATIO) - here;
        if (falling && rise >= 0 && level < lowest) [best, lowest] = [h, level];
        falling = rise < 0;
        here += rise;
        level += rise;
      }
    }
    return best;
  });
}

/** Golden-section search between the neighbours of the scan's best point. */
function refineUcv({ clumps, resolution }: Sample, count: number, rough: number): number {
  return withUcv(clumps, count, (atStep) => {
    // A whole number of the sample's cells to a step, or the two lattices would beat.
    const step = resolution * 2 ** Math.floor(Math.log2(rough / REFINE_STEPS / resolution));
    const ucv = atStep(step, rough * SCAN_RATIO);
    // `inner` always lies the golden share of the way from `far` to `near`.
    let far = rough / SCAN_RATIO;
    let near = rough * SCAN_RATIO;
    let inner = far + GOLDEN * (near - far);
    let least = ucv(inner);
    while (Math.abs(near - far) > REFINE_TOLERANCE * rough) {
      const probe = near + GOLDEN * (far - near);
      const value = ucv(probe);
      if (value < least) [near, inner, least] = [inner, probe, value];
      else [far, near] = [near, probe];
    }
    return inner;
  });
}
