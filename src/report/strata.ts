// A model stratum by stratum, for one whose side variable changes its answers.
import type { LocalModel, Model, Stratum } from "../index.js";

export interface Local extends Stratum {
  model: LocalModel;
}

/** What a side variable is called when the user gave no name. */
export const SIDE_NAME = "the side variable";

const known = new WeakMap<Model, Local[]>();

/** Empty if one answer holds for all the values. */
export function localsOf(model: Model): Local[] {
  let locals = known.get(model);
  if (!locals) {
    const strata = model.by?.informative ? model.by.strata : [];
    locals = strata.map((stratum) => ({ ...stratum, model: model.at(stratum.typical) }));
    known.set(model, locals);
  }
  return locals;
}

/** Whether the strata have their own levels of noise. */
export function hasLevels(model: Model): boolean {
  const levels = localsOf(model).map(({ model: { calibration } }) => `${calibration?.shift} ${calibration?.scale}`);
  return new Set(levels).size > 1;
}
