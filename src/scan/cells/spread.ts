// A first guess at the spread of noise that has one, from contrasts of neighbours that a slope does not reach.
import { QUARTILE_Z } from "../form.js";
import type { Grid } from "../grid.js";
import { median, placesIn } from "../statistics.js";

const SAMPLE = 512;
/** Floats resolve this share of the values' typical distance from their median. */
const RESOLUTION = 8e-6;
/** Rounded values show no spread below this many steps. */
const LEAST_SPREAD = 0.45;

export interface Spread {
  guess: number;
  least: number;
  /** The step of the values. Where they have no noise to speak of, that of the floats. */
  step: number;
}

export function firstSpread(y: Float32Array, { pitch, down }: Grid, rounding: number): Spread {
  const [sizes, distances]: number[][] = [[], []];
  for (const i of placesIn(y.length, SAMPLE)) {
    const contrast =
      down.cells > 1
        ? (y[i] - y[i + 1] - y[i + pitch] + y[i + pitch + 1]) / 2
        : (y[i] - 2 * y[i + 1] + y[i + 2]) / Math.sqrt(6);
    if (!Number.isNaN(contrast)) sizes.push(Math.abs(contrast));
    if (!Number.isNaN(y[i])) distances.push(Math.abs(y[i]));
  }
  const seen = sizes.length ? median(sizes) / QUARTILE_Z : 1;
  const resolution = RESOLUTION * Math.max(1, median(distances) || 0);
  const step = seen < resolution ? Math.max(rounding, resolution) : rounding;
  const least = LEAST_SPREAD * (step || resolution / 8);
  return { guess: Math.max(seen, least), least, step };
}
