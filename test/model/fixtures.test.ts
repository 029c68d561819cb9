// Every release must open these files as they are, and give these answers. Never write them again.
import { expect, test } from "vitest";
import { fit, Model, pValues, rayleigh, Summary } from "../../src/index.js";
import savedModel from "../fixtures/model-v1.json";
import savedModelBy from "../fixtures/model-v2.json";
import savedSummary from "../fixtures/summary-v1.json";
import savedSummaryBy from "../fixtures/summary-v2.json";

test("a version 1 summary opens whole, takes more values and fits", () => {
  const summary = Summary.fromJSON(savedSummary);
  expect(JSON.parse(JSON.stringify(summary))).toEqual(savedSummary);
  expect([summary.count, summary.missing, summary.noise.label]).toEqual([3001, 1, "rayleigh(sigma=2)"]);
  expect(fit(summary, { calibrate: true }).noiseShare).toBeCloseTo(0.9, 1);
  expect(summary.add([1]).merge(new Summary(rayleigh({ sigma: 2 })).add([2])).count).toBe(3003);
});

test("a version 1 model opens whole and gives its answers", () => {
  const model = Model.fromJSON(savedModel);
  expect(JSON.parse(JSON.stringify(model))).toEqual(savedModel);
  expect([model.noiseShare, model.tail, model.count]).toEqual([0.9004825799999999, "upper", 3001]);
  const answers = [
    ...model.noiseShareInterval(),
    ...model.lfdr([9, 11]),
    ...model.qValues([9, 11]),
    model.density(3),
    model.regions().intervals[0].from,
  ];
  const expected = [
    0.866464651192, 0.912765637293, 0.467560238918, 0.013012593756, 0.024676219288, 0.001398974432, 0.207399095358,
    8.867369230866,
  ];
  for (const [i, answer] of answers.entries()) expect(answer).toBeCloseTo(expected[i], 9);
});

test("a version 1 model keeps its q-values among the noise", () => {
  const q = Model.fromJSON(savedModel).qValues([0.5, 2, 4, 5, 6]);
  for (const [i, expected] of [
    0.782345391028, 0.889361957739, 0.889361957739, 0.614904371419, 0.416395118962,
  ].entries())
    expect(q[i]).toBeCloseTo(expected, 9);
});

test("a version 2 summary opens whole, takes more values and fits", () => {
  const summary = Summary.fromJSON(savedSummaryBy);
  expect(JSON.parse(JSON.stringify(summary))).toEqual(savedSummaryBy);
  expect([summary.count, summary.by]).toEqual([600, "numbers"]);
  expect(fit(summary).at(7.5).noiseShare).toBeLessThan(0.7);
  expect(fit(summary).at(-5).noiseShare).toBeGreaterThan(0.9);
  expect(summary.merge(new Summary(pValues()).add([0.5], { by: [1] })).count).toBe(601);
});

test("a version 2 model opens whole and gives its answers", () => {
  const model = Model.fromJSON(savedModelBy);
  expect(JSON.parse(JSON.stringify(model))).toEqual(savedModelBy);
  const [values, by] = [
    [2, 2, 3],
    ["a", "c", null],
  ];
  const answers = [
    model.noiseShare,
    ...model.lfdr(values, { by }),
    ...model.qValues(values, { by }),
    model.at("a").calibration.scale,
    model.at("c").noiseShare,
    model.at("b").regions().intervals.at(-1).from,
  ];
  const expected = [
    0.883391516941, 0.071880306356, 0.733475173287, 0.171689693166, 0.009361515554, 0.103791381019, 0.019372283966,
    0.674819615103, 0.692540592963, 2.583432840707,
  ];
  for (const [i, answer] of answers.entries()) expect(answer).toBeCloseTo(expected[i], 9);
});
