import { describe, expect, test } from "vitest";
import { fit, normal, pValues } from "../../src/index.js";
import { describeNoise, describeShare, findings } from "../../src/report/findings.js";
import { formatPercent } from "../../src/report/format.js";
import { draw, laws, mixture, scenes } from "../../src/simulate/index.js";
import { cases, mixed, readNumber as number, sidedCases } from "./cases.js";

const text = (model, rule = {}) => Object.values(findings(model, rule)).join(" ");
const callsOf = (model, values, rule) => model.classify(values, rule).reduce((sum, label) => sum + label, 0);

/** The regions as a reader would apply them. */
function readRegions(account) {
  const [, list = ""] = /called signal: those (.*?)\. [EL]/.exec(account) ?? [];
  return [...list.matchAll(/([≤≥]|equal to|from)\s([^\s,]+)(?: to ([^\s,]+))?|of any size/g)].map(
    ([, sign, a, b = a]) =>
      sign ? [sign === "≤" ? -Infinity : number(a), sign === "≥" ? Infinity : number(b)] : [-Infinity, Infinity],
  );
}

function expectSameCalls({ values, model }, rule) {
  const regions = readRegions(text(model, rule));
  const labels = model.classify(values, rule);
  const differing = values.filter((x, i) => regions.some(([from, to]) => x >= from && x <= to) !== (labels[i] === 1));
  expect([...differing]).toEqual([]);
  return regions;
}

describe("the written cut-offs select exactly the called values", () => {
  test.each(Object.keys(cases))("%s", (name) => {
    const fitted = cases[name]();
    for (const rule of [{}, { fdr: 0.05 }, { falseAlarmRate: 0.01 }]) expectSameCalls(fitted, rule);
  });

  test.each([5, 37, 100, 260, 900, 12_345])("counts with a mean of %i, in whole numbers", (lambda) => {
    const noise = laws.poisson({ lambda });
    const signal = laws.poisson({ lambda: lambda + 4 * Math.sqrt(lambda) });
    const { values } = mixture({ noise, signal, noiseShare: 0.9 }).sample(5000, lambda);
    const [from] = expectSameCalls({ values, model: fit(values, { noise: noise.model() }) }, {}).at(-1);
    expect(values).toContain(from);
  });

  test.each([0.1, 0.01, 0.001])("values rounded to %f", (step) => {
    const values = mixed(50_000).map((x) => Number(x.toFixed(-Math.log10(step))));
    const model = fit(values, { noise: normal() });
    for (const fdr of [0.01, 0.02, 0.05, 0.1, 0.2]) expectSameCalls({ values, model }, { fdr });
  });
});

test("the opening gives the share, its interval, the calls and the false calls", () => {
  const { values } = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 4 }), noiseShare: 0.9 }).sample(5000);
  const [model, rule] = [fit(values, { noise: normal() }), { fdr: 0.1 }];
  const [low, high] = model.noiseShareInterval();
  const calls = callsOf(model, values, rule);
  const pattern =
    /About (.+?)% of 5,000 values.* between (.+?)% and (.+?)%,.* (\d+) values are called.* about (\d+) of/;
  const numbers = pattern.exec(text(model, rule)).slice(1).map(Number);
  const wanted = [100 * (1 - model.noiseShare), 100 * (1 - high), 100 * (1 - low), calls, 0.1 * calls];
  for (const [i, number] of numbers.entries()) expect(number / wanted[i]).toBeCloseTo(1, 1);
});

test("pure noise, a given share and missing values are each said to be so", () => {
  expect(text(cases["pure noise"]().model)).toMatch(/^No clear signal among 5,000 values.*no value is called/);
  const given = fit([...mixed(5000), null, NaN], { noise: normal(), noiseShare: 0.9 });
  expect(text(given)).toMatch(/^About 10% .*given, not estimated.*leaves out 2 missing values/);
});

test("an account that finds no signal expects none to be missed", () => {
  const faint = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 0.6 }), noiseShare: 0.9 });
  const accounts = Array.from({ length: 30 }, (_, seed) =>
    text(fit(faint.sample(2000, seed).values, { noise: normal() })),
  ).filter((account) => /No clear signal|all be noise/.test(account));
  expect(accounts.length).toBeGreaterThan(5);
  for (const account of accounts) expect(account).not.toMatch(/missed|About/);
});

test("the share of weak signal is given as a lower bound", () => {
  const { values } = scenes.genes.mixture({ strength: 1.5, noiseShare: 0.8 }).sample(50_000);
  const account = text(fit(values, { noise: pValues() }));
  expect(account).not.toMatch(/between|at most/);
  expect(Number(/at least ([\d.]+)%/.exec(account)[1])).toBeLessThan(20);
});

test("a count in doubt keeps only the digits that are right", () => {
  const values = mixed(1e6);
  const model = fit(values, { noise: normal() });
  for (const fdr of [0.02, 0.05, 0.1, 0.2]) {
    const [, about, written] = /(about )?([\d,]+) values are called/.exec(text(model, { fdr }));
    const unit = about ? 10 ** /0*$/.exec(number(written))[0].length : 0;
    expect(Math.abs(number(written) - callsOf(model, values, { fdr }))).toBeLessThanOrEqual(unit);
  }
});

test("a share has no more digits than its interval supports", () => {
  const model = fit([...draw(laws.normal(), 1e6), 9], { noise: normal() });
  expect(describeShare(model, formatPercent)).toMatch(/^100% \(95% interval 99\.\d\d?% to 100%/);
});

test("a correction is given in the data's units", () => {
  const values = draw(laws.normal({ mean: 103, sd: 14 }), 100_000);
  const model = fit(values, { noise: normal({ mean: 100, sd: 10 }), calibrate: true });
  expect(describeNoise(model)).toMatch(/median of 103, with two thirds from 8[89](\.\d)? to 117$/);
});

test("with a total, the share is of all the tests", () => {
  const { model, values } = cases["a filtered list"]();
  expect(text(model)).toMatch(new RegExp(`^About 1?\\d(\\.\\d+)?% of 5,000 tests.* the ${values.length} most extreme`));
});

test("a lone value that is called by its rank is not said to be false", () => {
  const model = fit([...draw(laws.uniform(), 20_000), 1e-6], { noise: pValues() });
  expect(text(model, { fdr: 0.05 })).toMatch(/^Some signal stands out.*1 value is called.*Less than one call/);
});

describe.each(Object.keys(sidedCases))("with a side variable: %s", (name) => {
  const { values, by, model } = sidedCases[name]();
  const without = fit(values, { noise: model.noise });

  test.each([{}, { fdr: 0.1 }])("the calls under %o, and those that it added, are the true numbers", (rule) => {
    const account = findings(model, rule, "depth").calls;
    const calls = callsOf(model, values, { ...rule, by });
    const added = calls - callsOf(without, values, rule);
    const [, verb, written = "0"] = /Using depth (?:(adds|takes away) about ([\d,]+))?/.exec(account);
    const said = (verb === "adds" ? 1 : -1) * number(written);
    expect(Math.abs(number(/([\d,]+) values are called/.exec(account)[1]) - calls)).toBeLessThan(0.02 * calls);
    expect(Math.abs(said - added)).toBeLessThan(0.05 * Math.abs(added) + 0.02 * calls);
    expect(account).toMatch(model.by.informative ? "the cut-off varies with depth" : /those ≥.*adds no calls/);
  });
});

test("levels that differ between groups are given in the data's units", () => {
  const noise = describeNoise(sidedCases["groups with their own levels"]().model, "sensor");
  const numbers = /along sensor to a median of (\S+) to (\S+), .* range (\S+) to (\S+) wide/.exec(noise).slice(1);
  for (const [i, wanted] of [-1, 1.375, 1.6, 2.6].entries()) expect(number(numbers[i])).toBeCloseTo(wanted, 0);
});
