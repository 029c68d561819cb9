// Each value's z-score against the floor, by assembly/scan/score.ts.
import type { Units } from "./cells/units.js";
import type { Floor } from "./floor/floor.js";
import type { Form } from "./form.js";
import { address, copyOf, loops, zeros } from "./wasm.js";

/**
 * A rounded value stands for an interval of z. It is labelled by the `middle` of that, so that equal values get equal
 * labels. The fit gets a point `drawn` from it, so that noise is standard normal, and no comb. For others both are one.
 */
export interface Scores {
  middle: Float32Array;
  drawn: Float32Array;
}

/** The scores take the place of the floor's values. */
export function score({ y, level, logSpread, fields }: Floor, form: Form, { scale, step, stretch }: Units): Scores {
  const { scoreValues, scoreRounded, scoreCounts } = loops();
  const table = copyOf(form.table);
  const variance = fields.level?.variances() ?? zeros(y.length);
  const floor = [level, variance, logSpread, fields.spread?.variances()].map((cells) => address(cells));
  if (scale === "counts") scoreCounts(address(y), y.length, address(level), address(variance));
  else if (step) scoreRounded(address(y), y.length, address(table), ...floor, step, scale === "linear" ? 0 : stretch);
  else scoreValues(address(y), y.length, address(table), ...floor);
  return { middle: y, drawn: step ? variance : y };
}
