// The arguments of one `add`, each with a length and indices.
import { fault } from "../check.js";
import { readValues, type Values } from "../values.js";
import { readSide, type Side } from "./strata/side.js";

export interface Batch {
  /** The caller, for errors. */
  where: string;
  values: Values;
  weights?: Values;
  side?: Side;
}

export function readBatch(where: string, input: unknown, givenWeights?: unknown, by?: unknown): Batch {
  const values = readValues(where, input);
  const weights = givenWeights === undefined ? undefined : readValues(where, givenWeights, "weights");
  if (weights && weights.length !== values.length)
    throw fault(RangeError, "invalid-argument", `${where}: got ${weights.length} weights for ${values.length} values`);
  return { where, values, weights, side: by === undefined ? undefined : readSide(where, by, values.length) };
}
