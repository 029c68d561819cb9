import { type Rule, readRule } from "../../decide/rule.js";
import type { Model } from "../../model/model.js";
import type { Values } from "../../values.js";
import { type Chunk, located, toChunk } from "./chunks.js";

/** A chunk of values with the model's verdict on each. */
export interface Labels {
  values: Values;
  signal: Uint8Array;
  lfdr: Float64Array;
  qValue: Float64Array;
}

export function labelValues(model: Model, values: Values, rule?: Rule): Labels {
  return { values, signal: model.classify(values, rule), lfdr: model.lfdr(values), qValue: model.qValues(values) };
}

/** Turns chunks of values into chunks of labels. It takes a chunk only when its reader asks for one. */
export function labelStream(model: Model, rule?: Rule): TransformStream<Values | Chunk, Labels> {
  readRule("labelStream", rule ?? {}); // Refuses a bad rule now, not at the first chunk.
  let offset = 0;
  return new TransformStream({
    transform(item, controller): void {
      const { values, locate } = toChunk("labelStream", item, offset);
      controller.enqueue(located(locate, () => labelValues(model, values, rule)));
      offset += values.length;
    },
  });
}
