import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, Model, Summary } from "../../src/index.js";
import { runs } from "../properties/cases.js";
import { edit, opened } from "../properties/damage.js";
import { among, plain, sample, unit } from "./samples.js";

const summaries = [
  sample({ n: 700, side: (random) => (random() < 0.1 ? null : Math.round(30 * random()) / 30) }),
  sample({ n: 700, side: among(3), share: (g) => (g === "g1" ? 0.5 : 0.01) }),
  sample({ n: 700, side: among(3), share: () => 0.03, seen: (z, g) => (g === "g1" ? 0.6 * z - 0.5 : z) }),
].map(({ values, by }) => new Summary(unit).add(values, { by }));
const models = summaries.map((summary) => fit(summary));
const PROBES = [-Infinity, -3, 0, 2.5, 4, 1e300];

test.each([0, 1, 2])("summary and model %i come back whole, as version 2", (k) => {
  const [summary, model] = [summaries[k], models[k]];
  const again = Model.fromJSON(JSON.stringify(model));
  expect([plain(summary).version, plain(model).version, model.by.informative]).toEqual([2, 2, true]);
  expect(plain(fit(Summary.fromJSON(JSON.stringify(summary))))).toEqual(plain(model));
  expect(plain(again)).toEqual(plain(model));
  for (const { typical } of model.by.strata) {
    const answers = (local) => [local.qValues(PROBES), local.regions(), local.noiseShare, local.calibration];
    expect(answers(again.at(typical))).toEqual(answers(model.at(typical)));
  }
});

test.each([
  ["a lost stratum", (saved) => saved.summary.by.strata.pop()],
  ["strata out of order", (saved) => saved.summary.by.strata.reverse()],
  ["a value in the wrong band", (saved) => saved.summary.by.strata[0].bands[0]++],
  ["a band cut short", (saved) => saved.summary.by.strata[0].bands.pop()],
  ["no strata", (saved) => Object.assign(saved.summary, { by: undefined })],
  ["no fit of them", (saved) => Object.assign(saved, { by: undefined })],
  ["a lost row", (saved) => saved.by.effect.rows.splice(0, 9)],
  ["a negative weight", (saved) => saved.by.effect.rows.splice(3, 1, -1)],
  ["a start past the strata", (saved) => saved.by.starts.splice(-1, 1, 999)],
])("%s is refused as damage", (_, damage) => {
  for (const model of models) {
    const saved = plain(model);
    damage(saved);
    expect(() => Model.fromJSON(saved)).toThrow(expect.objectContaining({ code: "damaged-data" }));
  }
});

function expectUsable(model) {
  for (const side of [null, ...model.by.strata.slice(0, 3).map(({ typical }) => typical)]) {
    const [local, by] = [model.at(side), PROBES.map(() => side)];
    const all = [...model.lfdr(PROBES, { by }), ...local.qValues(PROBES), local.noiseShare];
    expect([...all, ...model.noiseShareInterval()].filter((p) => !(p >= 0 && p <= 1))).toEqual([]);
    expect(local.regions({ falseAlarmRate: 0.01 }).expectedCalls).toBeGreaterThanOrEqual(0);
  }
  expect(model.by.addedCalls()).not.toBeNaN();
}

/** A document whose first key is `by`, where a path that starts with 0 then leads. */
const aimed = (state) => ({ by: undefined, ...plain(state) });
const aimedEdit = edit.map((change) => ({ ...change, path: change.path.with(0, 0), depth: Math.max(2, change.depth) }));

test("a summary with damaged strata is refused with a code, or fits soundly", () => {
  const property = fc.property(fc.nat(2), aimedEdit, (k, change) => {
    const summary = opened(Summary, aimed(summaries[k]), change);
    if (summary?.by) expectUsable(fit(summary));
  });
  fc.assert(property, runs(200));
}, 60_000);

test("a model with a damaged side variable is refused with a code, or answers soundly", () => {
  const property = fc.property(fc.nat(2), aimedEdit, (k, change) => {
    const model = opened(Model, aimed(models[k]), change);
    if (model) expectUsable(model);
  });
  fc.assert(property, runs(200));
}, 60_000);
