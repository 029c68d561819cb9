// How the noise's level may differ between strata: by an offset and a gain or, beside an edge, by a gain alone.
import type { Noise } from "../../noise/noise.js";
import { clamp, columns } from "../../numeric.js";
import { normalMass } from "../../wasm/normal.js";
import {
  type Calibration,
  type Correction,
  logDensityInUse,
  NO_CORRECTION,
  QUARTILE_Z,
} from "../calibration/correction.js";
import { calibrationIn, type Fit } from "../fitted.js";
import { REACH } from "../stories.js";
import { type Level, quartilesOf, type Spans } from "./recount.js";
import { type LevelScores, PARAMETERS, SHIFT, STRETCH } from "./scores.js";
import type { Shape } from "./shape.js";

/** A level is a shift, in units of `unit`, and the logarithm of a stretch about `centre`. */
export interface Frame {
  centre: number;
  unit: number;
  shifts: boolean;
}

/** Undefined for p-values in either form, and for any continuous law with two edges: they have no level to move. */
export function frameOf(noise: Noise): Frame | undefined {
  const edges = noise.data.step ? [] : noise.support.filter(Number.isFinite);
  if (edges.length === 2 || noise.data.minusLog10) return undefined;
  return { centre: edges[0] ?? noise.fromZ(0), unit: (noise.fromZ(1) - noise.fromZ(-1)) / 2, shifts: !edges.length };
}

/** The strata's parameters, of which the shift and the stretch are read, and their posterior variances if known. */
export interface Levels {
  theta: readonly Float64Array[];
  doubt?: readonly Float64Array[];
}

/** Fewer values show no level by their quartiles. */
const LEAST_COUNT = 12;
/** No band resolves a level this many times further or wider, and one within it keeps a saved gain in range. */
const FURTHEST = 1e9;

/** The levels that the strata's own quartiles give, if any is too far from the noise for a climb to reach. */
export function distantLevels(strata: readonly Spans[], noise: Noise, frame: Frame): Levels | undefined {
  const theta = columns(...Array(PARAMETERS).fill(strata.length));
  const [low, median, high] = [-QUARTILE_Z, 0, QUARTILE_Z].map((z) => noise.fromZ(z));
  for (const [s, spans] of strata.entries()) {
    const { count, quartiles } = quartilesOf(spans);
    const [from, middle, to] = quartiles;
    const stretch = frame.shifts ? (to - from) / (high - low) : (middle - frame.centre) / (median - frame.centre);
    const shift = frame.shifts ? (middle - median) / frame.unit : 0;
    if (count >= LEAST_COUNT && Math.max(Math.abs(shift), stretch, 1 / stretch) < FURTHEST && stretch > 0)
      [theta[SHIFT][s], theta[STRETCH][s]] = [shift, Math.log(stretch)];
  }
  const exceeds = (d: number, most: number): boolean => theta[d].some((some) => Math.abs(some) > most);
  return exceeds(SHIFT, REACH.shift) || exceeds(STRETCH, Math.log(REACH.factor)) ? { theta } : undefined;
}

export function levelOf({ centre, unit }: Frame, shift: number, logStretch: number): Level {
  const gain = Math.exp(-logStretch);
  return { offset: centre - gain * (centre + unit * shift), gain };
}

/** Where a stratum's noise lies, in the z units of the stated one. A fit of moved levels has no correction of its own. */
export function calibrationAt(shared: Fit, { offset, gain }: Level): Calibration | undefined {
  if (offset === 0 && gain === 1) return calibrationIn(shared);
  const { noise } = shared.counts;
  const [low, shift, high] = [-1, 0, 1].map((z) => (shared.stated ?? noise).z((noise.fromZ(z) - offset) / gain));
  return { shift, scale: (high - low) / 2 };
}

/** No bin of noise pulls on a level harder than one this far out does on normal noise. */
const FURTHEST_PULL = 6;

/** For each bin, the derivatives of the log of the noise's mass by the shift and by the log stretch. */
export function levelScores(
  { x, z }: Shape,
  noise: Noise,
  frame: Frame,
  correction: Correction = NO_CORRECTION,
): LevelScores {
  const density = x.map((edge, e) =>
    Math.abs(z[e]) < 2 * FURTHEST_PULL ? Math.exp(logDensityInUse(noise.data.map, correction, edge)) : 0,
  );
  const moment = (e: number): number => density[e] && density[e] * (x[e] - frame.centre);
  const [shift, stretch] = columns(x.length - 1, x.length - 1);
  for (let j = 0; j < shift.length; j++) {
    const mass = normalMass(z[j], z[j + 1]);
    shift[j] = clamp((frame.unit * (density[j] - density[j + 1])) / mass || 0, -FURTHEST_PULL, FURTHEST_PULL);
    stretch[j] = clamp((moment(j) - moment(j + 1)) / mass || 0, -(FURTHEST_PULL ** 2), FURTHEST_PULL ** 2);
  }
  return [shift, stretch];
}
