import { fit } from "../../src/index.js";
import { noise, values } from "./stream/model.js";

/** The signal, which is every tenth value, all lies in the last two of five groups. */
export const levels = Array.from(values, (_, i) =>
  i % 97 === 1 ? null : i % 10 === 0 ? 4 + ((i / 10) % 2) : 1 + ((i % 7) % 5),
);
export const names = levels.map((level) => level && `chr${level}`);
export const numbers = levels.map((level) => level && level / 4);

export const labelsOf = (by, model = fit(values, { noise, by })) => ({
  signal: [...model.classify(values, { by })],
  lfdr: [...model.lfdr(values, { by })],
  qValue: [...model.qValues(values, { by })],
});
