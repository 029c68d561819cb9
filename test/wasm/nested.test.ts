import { expect, test } from "vitest";
import { fit, kde, normal, Summary, sampled } from "../../src/index.js";
import { draw, laws } from "../../src/simulate/index.js";

const noise = normal();
const values = draw(laws.normal(), 500, "nested").fill(6, 0, 20);
const model = fit(values, { noise });
const otherFit = () => fit(values, { noise: normal({ mean: 50, sd: 9 }) }).lfdr(values);

/** A copy of `array` that runs `job` whenever one of its elements is read. */
function withGetter(array, job) {
  const get = () => {
    job();
    return array[300];
  };
  return Object.defineProperty(Array.from(array), 300, { get });
}

const PASSES = {
  add: (input) => new Summary(noise).add(input).cells(),
  weights: (input) => new Summary(noise).add(values, { weights: input }).cells(),
  fit: (input) => fit(input, { noise }).noiseShare,
  classify: (input) => model.classify(input),
  lfdr: (input) => model.lfdr(input),
  qValues: (input) => model.qValues(input),
  kde: (input) => kde(input).density(1),
  sampled: (input) => sampled(input).cdf(1),
};
const counts = values.map((x) => Math.ceil(Math.abs(x)));

test.each(Object.entries(PASSES))("%s refuses a getter that fits, and is unharmed", (_, pass) => {
  const before = pass(counts);
  expect(() => pass(withGetter(counts, otherFit))).toThrow(/reading the values called nullsift again/);
  expect(pass(counts)).toEqual(before);
  const swallow = () => {
    try {
      otherFit();
    } catch {}
  };
  expect(pass(withGetter(counts, swallow))).toEqual(before);
});

test("a getter may use a noise model, and a generator may fit", () => {
  expect(model.lfdr(withGetter(values, () => noise.cdf(1)))).toEqual(model.lfdr(values));
  function* fitting() {
    yield* values.subarray(0, 300);
    otherFit();
    yield* values.subarray(300);
  }
  expect(kde(fitting()).density(1)).toBe(kde(values).density(1));
});
