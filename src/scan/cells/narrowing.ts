// Whether positive noise is much narrower than its stated law, as averaged powers are. The floor's weights and cuts
// would then be far too loose, so this is read first, from contrasts of cells that a slope does not reach.
import type { Values } from "../../values.js";
import { QUARTILE_Z } from "../form.js";
import type { Settings } from "../options.js";
import { median, placesIn } from "../statistics.js";

const SAMPLE = { least: 64, most: 256 };
/** Cells this far apart are past the correlation of a window's main lobe. */
const LAG = 8;
/** The fit can correct any less narrowing than the most; and values with the least are constant, or rounded flat. */
const NARROWING = { least: 1e-3, most: 0.7 };

/** The noise's scatter over that of its law, or 1. */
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
