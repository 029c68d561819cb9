import fc from "fast-check";
import { expect, test } from "vitest";
import { fit } from "../../src/index.js";
import { cook, fitOptions, recipe, rule, runs } from "./cases.js";

/** The doubles on either side of a finite x, and x. */
function around(x) {
  if (x === 0) return [-Number.MIN_VALUE, 0, Number.MIN_VALUE];
  const [bits] = new BigInt64Array(Float64Array.of(x).buffer);
  return [...new Float64Array(BigInt64Array.of(bits - 1n, bits, bits + 1n).buffer)];
}

/** A model, and the values to try it on: its own, and those at each edge of the rule's regions. */
function probe(sample, options, chosen) {
  const { noise, values } = cook(sample);
  const model = fit(values, { noise, ...options });
  const { intervals } = model.regions(chosen);
  const edges = intervals
    .flatMap(({ from, to }) => [from, to])
    .filter(Number.isFinite)
    .flatMap(around);
  const points = [...values.subarray(0, 300), ...edges].filter((x) => sample.name !== "pValues" || (x >= 0 && x <= 1));
  return { model, intervals, points };
}

test("classify, isSignal and regions agree, also at every edge", () => {
  const property = fc.property(recipe, fitOptions, rule, (sample, options, chosen) => {
    const { model, intervals, points } = probe(sample, options, chosen);
    const labels = model.classify(points, chosen);
    const inRegion = (x) => intervals.some(({ from, to }) => from <= x && x <= to);
    expect(points.filter((x, i) => inRegion(x) !== Boolean(labels[i]))).toEqual([]);
    expect(points.filter((x, i) => model.isSignal(x, chosen) !== Boolean(labels[i]))).toEqual([]);
    expect(intervals.every(({ from, to }, i) => from <= to && (i === 0 || intervals[i - 1].to < from))).toBe(true);
  });
  fc.assert(property, runs(150));
});

test("a rule calls the values whose lfdr or q-value is under its level, also at every edge", () => {
  const levelled = rule.filter((chosen) => !("falseAlarmRate" in chosen));
  const property = fc.property(recipe, fitOptions, levelled, (sample, options, chosen) => {
    const { model, points } = probe(sample, options, chosen);
    const labels = model.classify(points, chosen);
    const scores = "fdr" in chosen ? model.qValues(points) : model.lfdr(points);
    const level = chosen.fdr ?? chosen.lfdr ?? 0.5;
    expect(points.filter((_, i) => (labels[i] ? scores[i] > level : scores[i] < level))).toEqual([]);
  });
  fc.assert(property, runs(150));
});

test("a looser level calls all that a stricter one does", () => {
  const kind = fc.constantFrom("lfdr", "fdr", "falseAlarmRate");
  const property = fc.property(recipe, fitOptions, kind, (sample, options, name) => {
    const { model, points } = probe(sample, options, {});
    const labels = [1e-6, 0.01, 0.1, 0.5, 0.9].map((level) => model.classify(points, { [name]: level }));
    expect(points.filter((_, i) => labels.some((called, k) => k > 0 && called[i] < labels[k - 1][i]))).toEqual([]);
  });
  fc.assert(property, runs(60));
});
