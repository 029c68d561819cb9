import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, Model, Summary } from "../../src/index.js";
import { cook, fitOptions, recipe, runs } from "./cases.js";
import { edit, opened } from "./damage.js";

const PROBES = [0, 1e-300, 0.01, 0.5, 1];

function expectUsable(model) {
  for (const scores of [model.lfdr(PROBES), model.qValues(PROBES), model.noiseShareInterval()]) {
    expect([...scores].filter((p) => !(p >= 0 && p <= 1))).toEqual([]);
  }
  const rule = { falseAlarmRate: 0.01 };
  expect([...model.classify(PROBES, rule)]).toEqual(PROBES.map((x) => Number(model.isSignal(x, rule))));
}

test("a damaged summary is refused by name, or fits soundly", () => {
  const property = fc.property(recipe, edit, (sample, change) => {
    const { noise, values } = cook(sample);
    const summary = opened(Summary, new Summary(noise).add(values), change);
    if (summary?.count > 0) expectUsable(fit(summary));
  });
  fc.assert(property, runs(150));
});

test("a damaged model is refused by name, or answers soundly", () => {
  const property = fc.property(recipe, fitOptions, edit, (sample, options, change) => {
    const { noise, values } = cook(sample);
    const model = opened(Model, fit(values, { noise, ...options }), change);
    if (model) expectUsable(model);
  });
  fc.assert(property, runs(150));
});
