// How the noise's level may differ between strata: by an offset and a gain or, beside an edge, by a gain alone.
import type { Noise } from "../../noise/noise.js";
import { clamp, columns } from "../../numeric.js";
import { type Calibration, type Correction, logDensityInUse, NO_CORRECTION } from "../calibration/correction.js";
import { calibrationIn, type Fit } from "../fitted.js";
import type { Level } from "./recount.js";
import type { LevelScores } from "./scores.js";
import type { Shape } from "./shape.js";
import { normalMass } from "./stock.js";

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
