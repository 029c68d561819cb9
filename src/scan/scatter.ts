// How widely positive noise scatters, over what its stated law says. Averaging narrows it, and spiky clutter widens it.
import type { Model } from "../model/index.js";
import type { Values } from "../values.js";
import { QUARTILE_Z } from "./form.js";
import type { Settings } from "./options.js";
import { countBelow, median, placesIn, quantileIn } from "./statistics.js";

const SAMPLE = { least: 64, most: 256 };
/** Cells this far apart are past the correlation of a window's main lobe. */
const LAG = 8;
/** Values that are narrower than the least are constant, or rounded flat. Above the most, the fit corrects them. */
const NARROWING = { least: 1e-3, most: 0.7 };
/** This share of a normal law's lower half lies below this z. */
const PROBE = { z: -1.5, share: 0.1336 };
/**
 * A widening must pass the least by three standard errors, which are `doubt`/√n. Past the most, cells have dropped
 * out.
 */
const WIDENING = { least: 1.05, doubt: 5, most: 3 };

/**
 * A scatter well below 1, or else 1. It would leave the floor's weights and cuts far too loose, so it is read first,
 * from contrasts of cells that a slope does not reach.
 */
export function narrowingOf(values: Values, { form, shape, decibel, floor }: Settings): number {
  if (form.kind !== "gain" || floor) return 1;
  const logAt = (i: number): number => {
    const x = Number(values[i] ?? Number.NaN);
    return decibel ? decibel * x : Math.log(x);
  };
  // Along the longer axis.
  const lag = LAG * (shape.length > 1 && shape[0] > shape[1] ? shape[1] : 1);
  const sizes: number[] = [];
  for (const i of placesIn(values.length - 2 * lag, SAMPLE.most)) {
    const logs = [logAt(i), logAt(i + lag), logAt(i + 2 * lag)];
    if (logs.includes(-Infinity)) sizes.push(Infinity);
    else if (logs.every(Number.isFinite)) sizes.push(Math.abs(logs[0] - 2 * logs[1] + logs[2]) / Math.sqrt(6));
  }
  const narrowing = (form.stretch * median(sizes)) / QUARTILE_Z;
  return sizes.length >= SAMPLE.least && narrowing > NARROWING.least && narrowing < NARROWING.most ? narrowing : 1;
}

/** A scatter above 1, or else 1, from the scores below the floor. The fit alone could take it for weak signal. */
export function wideningOf(model: Model, { form, noise, tail, floor }: Settings): number {
  if (form.kind !== "gain" || tail !== "upper" || floor) return 1;
  const histogram = model.histogram();
  const depthOf = (z: number): number => Math.log(noise.fromZ(0) / noise.fromZ(z));
  const probed = quantileIn(histogram, PROBE.share * countBelow(histogram, 0));
  const widening = Number.isFinite(probed) ? depthOf(probed) / depthOf(PROBE.z) : 1;
  return widening > WIDENING.least + WIDENING.doubt / Math.sqrt(model.count) && widening < WIDENING.most ? widening : 1;
}
