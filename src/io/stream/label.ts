import { fault, show } from "../../check.js";
import { type Rule, readRule } from "../../decide/rule.js";
import { Model } from "../../model/model.js";
import type { Values, ValuesLike } from "../../values.js";
import { type Chunk, type Located, located, toChunk } from "./chunks.js";

/** A chunk of values with the model's verdict on each. */
export interface Labels {
  values: Values;
  signal: Uint8Array;
  lfdr: Float64Array;
  qValue: Float64Array;
}

export const LABEL_NAMES = ["signal", "lfdr", "q_value"] as const;
export const SCAN_NAMES: readonly string[] = [...LABEL_NAMES, "floor"];

export type LabelColumn = Uint8Array | Float64Array;

/** What is written beside each value. */
export interface Labeller {
  names: readonly string[];
  /** One column for each of the `names`, or for just some. Chunks come in order. */
  label(chunk: Located, names?: readonly string[]): LabelColumn[];
  /** Set if chunks may come in any order: what another thread needs to label them. */
  basis?: { model: Model; rule?: Rule };
}

/** Refuses a bad model or rule before any value is read. */
export function checkLabelling(where: string, model: Model, rule: Rule = {}): void {
  if (!(model instanceof Model))
    throw fault(TypeError, "invalid-argument", `${where}: expected a Model from fit(), got ${show(model)}`);
  readRule(where, rule);
}

export function labellerOf(model: Model, rule?: Rule): Labeller {
  function answer({ values, by }: Located, name: string): LabelColumn {
    if (name === "signal") return model.classify(values, { ...rule, by });
    return name === "lfdr" ? model.lfdr(values, { by }) : model.qValues(values, { by });
  }
  return {
    names: LABEL_NAMES,
    label: (chunk, names = LABEL_NAMES) => located(chunk.locate, () => names.map((name) => answer(chunk, name))),
    basis: { model, rule },
  };
}

/** Turns chunks of values into chunks of labels. It takes a chunk only when its reader asks for one. */
export function labelStream(model: Model, rule?: Rule): TransformStream<ValuesLike | Chunk, Labels> {
  checkLabelling("labelStream", model, rule);
  const labeller = labellerOf(model, rule);
  let offset = 0;
  return new TransformStream({
    transform(item, controller): void {
      const chunk = toChunk("labelStream", item, offset, true);
      const [signal, lfdr, qValue] = labeller.label(chunk);
      controller.enqueue({ values: chunk.values, signal, lfdr, qValue } as Labels);
      offset += chunk.values.length;
    },
  });
}
