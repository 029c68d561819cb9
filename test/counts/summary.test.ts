import { expect, test } from "vitest";
import { custom, fit, Model, normal, parseNoise, pValues, Summary, sampled } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";

const unit = normal();
const z = draw(laws.blend([9, laws.normal()], [1, laws.normal({ mean: 3 })]), 3000, 1);
const reopened = (Type, saved) => Type.fromJSON(JSON.parse(JSON.stringify(saved)));

test("counts stay exact past 2^32, and stop at 2^53", () => {
  const summary = new Summary(unit).add([0.5, null], { weights: [2 ** 40, 2 ** 33] }).add([0.5, 2]);
  summary.merge(reopened(Summary, summary));
  expect([summary.count, summary.missing]).toEqual([2 ** 41 + 4, 2 ** 34]);
  expect(() => summary.add([1], { weights: [2 ** 53 - 1] })).toThrow(/at most 2\^53/);
  expect(summary.count).toBe(2 ** 41 + 4);
});

test("a refused array leaves the summary as it was", () => {
  const summary = new Summary(pValues()).add([0.1, 0.2]);
  const before = JSON.stringify(summary);
  expect(() => summary.add([0.3, 7])).toThrow(/7 is not a p-value/);
  expect(() => summary.add([0.3, {}] as never)).toThrow(/not a number/);
  expect(JSON.stringify(summary)).toBe(before);
});

test("summaries of different noise refuse to merge", () => {
  const pairs = [
    [unit, normal({ sd: 1.001 })],
    [sampled(draw(laws.normal(), 500, 1)), sampled(draw(laws.normal(), 500, 2))],
    [custom({ pdf: (x) => Math.exp(-Math.abs(x)) / 2 }), custom({ pdf: (x) => 1 / (Math.PI * (1 + x * x)) })],
  ];
  for (const [a, b] of pairs) expect(() => new Summary(a).merge(new Summary(b))).toThrow(/different noise/);
});

test.each([
  ...["normal", "p-values", "rice:nu=2", "student-t:df=1", "poisson:lambda=7"].map(parseNoise),
  sampled(draw(laws.normal(), 2000, 3)),
  custom({ pdf: (x) => Math.exp(-Math.abs(x)) / 2 }),
])("a saved model of $label gives the same bits", (noise) => {
  const values = [...z.map((score) => (noise.data.step ? Math.round(noise.fromZ(score)) : noise.fromZ(score))), null];
  for (const options of [{}, { estimator: "variable", tail: "upper", calibrate: true }] as const) {
    const model = fit(values, { noise, ...options });
    const answers = (m) => [
      m.lfdr(values),
      m.qValues(values),
      m.regions({ falseAlarmRate: 0.01 }),
      m.density(values[0]),
      m.noiseShareInterval(),
      m.shareCurve(),
      m.histogram(),
      JSON.stringify(m),
    ];
    expect(answers(reopened(Model, model))).toEqual(answers(model));
    expect(fit(reopened(Summary, model.summary), options).lfdr(values)).toEqual(model.lfdr(values));
  }
});

test("another document, version or damage is refused by name", () => {
  const model = fit(z, { noise: unit });
  const saved = JSON.parse(JSON.stringify(model));
  expect(() => Summary.fromJSON(saved)).toThrow(/"nullsift-summary", got "nullsift-model"/);
  expect(() => Model.fromJSON({ ...saved, version: 99 })).toThrow(/cannot read version 99/);
  expect(() => Model.fromJSON({ ...saved, noiseShare: 7 })).toThrow(/damaged at noiseShare/);
  expect(() => Model.fromJSON(JSON.stringify(saved).slice(0, 500))).toThrow(/not JSON/);
});
