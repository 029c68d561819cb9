// What a model with a side variable answers.
import fc from "fast-check";
import { expect, test } from "vitest";
import { PlainDecider } from "../../src/decide/decider.js";
import { CAUTION, GAIN, OFFSET, ROW, WEIGHTS } from "../../src/fit/side/effect.js";
import { fit, Model, Summary } from "../../src/index.js";
import { openModel } from "../../src/model/saved.js";
import { draw, laws } from "../../src/simulate/index.js";
import { CHUNK } from "../../src/wasm/chunks.js";
import { codes, count, integral } from "../model/samples.js";
import { anyFinite, cook, fitOptions, recipe, rule, runs, unrolled } from "../properties/cases.js";
import { among, plain, sample, unit } from "./samples.js";

const SHARES = { g0: 0.01, g1: 0.05, g2: 0.3, g3: 0.1 };
const grouped = sample({ n: CHUNK + 3001, side: among(4), share: (g) => SHARES[g], mean: (g) => (g < "g2" ? -3 : 3) });
const levelled = sample({
  side: among(4),
  share: (g) => SHARES[g] / 2,
  seen: (z, g) => (g === "g1" ? 0.5 + 1.4 * z : z),
});
const rising = sample({});
const fitted = ({ values, by }) => fit(values, { noise: unit, by });

test.each([
  ["shares", grouped],
  ["levels", levelled],
])("with groups' own %s, lfdr is the shared odds, weighed and drawn towards 1", (_, input) => {
  const model = fitted(input);
  const { shared, split, rows } = openModel("test", plain(model)).side.effect;
  const sharedLfdr = (x) => {
    const out = new Float64Array(1);
    new PlainDecider(shared).evaluate({ where: "test", values: [x] }, "lfdr", out);
    return out[0];
  };
  const values = Array.from({ length: 101 }, (_, i) => (i - 50) / 8);
  const by = values.map((_, i) => `g${i % 4}`);
  for (const [i, lfdr] of model.lfdr(values, { by }).entries()) {
    const row = rows.subarray(ROW * (i % 4));
    const x = row[OFFSET] + row[GAIN] * values[i];
    const whole = 1 / sharedLfdr(x) - 1;
    const [weak, strong] = [split.knees[0] / (whole + split.knees[0]), whole / (whole + split.knees[1])];
    const weights = row.subarray(WEIGHTS + (x < split.parting ? 0 : 3));
    const odds = whole * (weights[0] * weak + weights[1] * (1 - weak - strong) + weights[2] * strong);
    const wanted = 1 / (1 + (odds * (row[CAUTION] + odds)) / (1 + row[CAUTION] * odds));
    expect(Math.abs(lfdr / wanted - 1)).toBeLessThan(2e-3);
  }
});

test.each([
  ["groups", grouped],
  ["levels", levelled],
  ["numbers", rising],
])("with %s, one threshold of lfdr is every rule, and q is the mean lfdr of the calls", (_, { values, by }) => {
  const model = fitted({ values, by });
  const [lfdr, q] = [model.lfdr(values, { by }), model.qValues(values, { by })];
  const order = [...lfdr.keys()].sort((a, b) => lfdr[a] - lfdr[b]);
  expect(order.filter((i, k) => k > 0 && q[i] < q[order[k - 1]])).toEqual([]);
  for (const fdr of [0.02, 0.1]) {
    const labels = model.classify(values, { by, fdr });
    expect(labels).toEqual(Uint8Array.from(q, (some) => Number(some <= fdr)));
    const called = lfdr.filter((_, i) => labels[i]);
    expect(called.reduce((a, b) => a + b) / called.length / fdr).toBeCloseTo(1, 0.5);
    expect(model.regions({ fdr }).expectedCalls / called.length).toBeCloseTo(1, 0.7);
  }
});

test("a false-alarm rate holds over fresh noise at the fitted side values", () => {
  const { by } = grouped;
  const labels = fitted(grouped).classify(draw(laws.normal(), by.length, 9), { by, falseAlarmRate: 0.02 });
  expect(count(labels) / by.length / 0.02).toBeCloseTo(1, 0.5);
});

test("at(c) answers as by does, and its regions are exactly where it calls", () => {
  const model = fitted(levelled);
  const local = model.at("g1");
  const values = levelled.values.subarray(0, 500);
  const by = Array(500).fill("g1");
  expect(local.qValues(values)).toEqual(model.qValues(values, { by }));
  expect([...values].map((x) => local.isSignal(x))).toEqual([...values].map((x) => model.isSignal(x, { by: "g1" })));
  const { from } = local.regions({ fdr: 0.1 }).intervals.at(-1);
  expect([...local.classify([from - 1e-9, from], { fdr: 0.1 })]).toEqual([0, 1]);
  expect(local.calibration.shift).toBeCloseTo(0.5, 0.7);
  expect(local.calibration.scale).toBeCloseTo(1.4, 0.7);
  expect(integral((x) => local.density(x), -12, 14)).toBeCloseTo(1, 2);
  expect(local.count).toBe(count(levelled.by.map((g) => g === "g1")));
});

test("each group has its own share, and the model says what the side variable added", () => {
  const { values, by } = grouped;
  const [model, pooled] = [fitted(grouped), fit(values, { noise: unit })];
  expect(model.by.strata.map(({ name }) => name)).toEqual(Object.keys(SHARES));
  for (const [name, share] of Object.entries(SHARES)) expect(1 - model.at(name).noiseShare).toBeCloseTo(share, 1.3);
  const added = count(model.classify(values, { by, fdr: 0.1 })) - count(pooled.classify(values, { fdr: 0.1 }));
  expect(Math.abs(model.by.addedCalls({ fdr: 0.1 }) - added)).toBeLessThan(0.15 * added);
});

test("a missing or new side value gets the pooled lfdr, and a number past the ends that of the end", () => {
  const probes = [-4, 2, 3, 4];
  const pooled = fit(grouped.values, { noise: unit }).lfdr(probes);
  const lfdr = fitted(grouped).lfdr(probes, { by: ["new", null, undefined, ""] });
  for (const i of probes.keys()) expect(lfdr[i]).toBeCloseTo(pooled[i], 4);
  const model = fitted(rising);
  const at = (by) => model.lfdr([2, 2], { by });
  expect(at([-Infinity, 50])).toEqual(at([model.by.strata[0].typical, model.by.strata.at(-1).typical]));
  expect(model.lfdr([Number.NaN], { by: [0.5] })[0]).toBeNaN();
});

test("a forgotten, needless or wrong side variable is an error, even if it changed nothing", () => {
  const [useless, without] = [fit([1, 2, 3], { noise: unit, by: [1, 2, 3] }), fit([1, 2, 3], { noise: unit })];
  for (const model of [fitted(rising), useless, Model.fromJSON(plain(useless))]) {
    for (const ask of ["classify", "lfdr", "qValues"]) expect(() => model[ask]([1])).toThrow(/give by with the values/);
    expect(() => model.isSignal(1)).toThrow(/give by with the values/);
    expect(() => model.lfdr([1], { by: ["a"] })).toThrow(/by must hold numbers/);
    expect(() => model.at("a")).toThrow(/by must hold numbers/);
    expect(() => model.at(1).lfdr([1], { by: [1] })).toThrow(/by does not apply/);
  }
  expect(() => without.lfdr([1], { by: [1] })).toThrow(/by does not apply/);
  expect(() => without.at(1)).toThrow(/without a side variable/);
  expect(() => fit([1], { noise: unit, by: [1], total: 9 })).toThrow(/total cannot be used with by/);
  expect(() => fit([1], { noise: unit, by: [1], noiseShare: 0.9 })).toThrow(/noiseShare cannot be used with by/);
  expect(() => fit(new Summary(unit).add([1]), { by: [1] })).toThrow(/by goes to a summary's add/);
});

test("weights count as repeats do", () => {
  const { values, by } = sample({ n: 3000 });
  const weights = values.map((_, i) => i % 3);
  const repeated = (xs) => [...xs].flatMap((x, i) => Array(weights[i]).fill(x));
  const saved = (model) => plain(model).by;
  const model = fit(values, { noise: unit, by, weights });
  expect([model.by.informative, codes(model)]).toEqual([true, []]);
  expect(saved(model)).toEqual(saved(fit(repeated(values), { noise: unit, by: repeated(by) })));
});

function expectSound(model, values, by, chosen) {
  const [lfdr, q] = [model.lfdr(values, { by }), model.qValues(values, { by })];
  const shares = model.by.strata.slice(0, 3).map(({ typical }) => model.at(typical).noiseShare);
  const all = [...lfdr, ...q, ...shares, model.noiseShare, ...model.noiseShareInterval()];
  expect(all.filter((p) => !(p >= 0 && p <= 1))).toEqual([]);
  const opened = Model.fromJSON(JSON.stringify(model));
  expect(opened.qValues(values, { by }).every((some, i) => some === q[i])).toBe(true);
  const labels = model.classify(values, { ...chosen, by });
  for (const i of [0, values.length - 1]) expect(opened.at(by[i]).isSignal(values[i], chosen)).toBe(labels[i] === 1);
}

/** Side values from a value, its index, and its rank's being high. Some of them tell the value. */
const SIDES = {
  index: (_, i) => i,
  value: (x) => x,
  size: (x, i) => Math.abs(x) + (i % 7),
  halves: (x, i) => (i % 3 ? `${x > 0.5}` : "other"),
  many: (_, i) => `g${i % 300}`,
  one: () => "one",
  missing: (x, i) => (i % 2 ? null : -x),
};
const sideName = fc.constantFrom(...Object.keys(SIDES));

test("any sample, side variable and options give probabilities that agree, and a model that saves", () => {
  const property = fc.property(recipe, sideName, fitOptions, rule, (given, name, options, chosen) => {
    const { noise, values } = cook(given);
    const by = Array.from(values, SIDES[name]);
    expectSound(fit(values, { noise, ...options, by }), values, by, chosen);
  });
  fc.assert(property, runs(100));
}, 60_000);

test("so do any finite doubles", () => {
  const property = fc.property(anyFinite, sideName, fitOptions, rule, (pairs, name, options, chosen) => {
    const values = unrolled(pairs);
    const by = Array.from(values, SIDES[name]);
    expectSound(fit(values, { noise: unit, ...options, by }), values, by, chosen);
  });
  fc.assert(property, runs(60));
}, 60_000);
