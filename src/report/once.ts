import type { Model } from "../index.js";

/** Keeps what `derive` gives for each model, since a model never changes and every chart asks. */
export function once<Result>(derive: (model: Model) => Result): (model: Model) => Result {
  const known = new WeakMap<Model, Result>();
  return (model) => {
    if (!known.has(model)) known.set(model, derive(model));
    return known.get(model) as Result;
  };
}
