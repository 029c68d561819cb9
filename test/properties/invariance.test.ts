import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, Model, normal, Summary } from "../../src/index.js";
import { cook, fitOptions, recipe, runs } from "./cases.js";

const answers = (model, values) => ({
  noiseShare: model.noiseShare,
  interval: model.noiseShareInterval(),
  labels: model.classify(values).join(""),
  lfdr: model.lfdr(values).join(),
  q: model.qValues(values).join(),
});

test("the order of the values changes nothing", () => {
  const property = fc.property(recipe, fitOptions, (sample, options) => {
    const { noise, values } = cook(sample);
    const expected = answers(fit(values, { noise, ...options }), values);
    for (const reordered of [values.toSorted(), values.toReversed()]) {
      expect(answers(fit(reordered, { noise, ...options }), values)).toEqual(expected);
    }
  });
  fc.assert(property, runs(40));
});

test("adding in chunks, merging and saving change nothing", () => {
  const property = fc.property(recipe, fitOptions, fc.array(fc.nat(), { maxLength: 5 }), (sample, options, cuts) => {
    const { noise, values } = cook(sample);
    const ends = [0, ...cuts.map((cut) => cut % (values.length + 1)), values.length].sort((a, b) => a - b);
    const chunks = ends.slice(1).map((end, i) => values.subarray(ends[i], end));
    const saved = (state) => JSON.parse(JSON.stringify(state));
    const added = chunks.reduce((summary, chunk) => summary.add(chunk), new Summary(noise));
    const parts = chunks.map((chunk) => Summary.fromJSON(saved(new Summary(noise).add(chunk))));
    const merged = parts.reduceRight((all, part) => all.merge(part));
    const model = fit(values, { noise, ...options });
    const expected = answers(model, values);
    for (const same of [fit(added, options), fit(merged, options), Model.fromJSON(saved(model))]) {
      expect(answers(same, values)).toEqual(expected);
    }
    expect(chunks.flatMap((chunk) => [...model.lfdr(chunk)]).join()).toBe(expected.lfdr);
  });
  fc.assert(property, runs(40));
});

test("the array's type changes nothing, and the array is left as it was", () => {
  const noise = normal({ mean: 50, sd: 7 });
  const types = [Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array];
  const property = fc.property(recipe, fitOptions, (sample, options) => {
    const counts = cook({ ...sample, name: "normal" }).values.map((x) =>
      Math.min(Math.max(Math.round(50 + 7 * x), 0), 127),
    );
    const expected = answers(fit(counts, { noise, ...options }), counts);
    for (const Type of types) {
      const values = Type.from(counts);
      expect(answers(fit(values, { noise, ...options }), values)).toEqual(expected);
      expect(values.join()).toBe(counts.join());
    }
  });
  fc.assert(property, runs(15));
});

test("units and offsets change no answer beyond rounding", () => {
  const units = fc.constantFrom([0, 1e-200], [0, 3e7], [1e4, 0.37], [-273.15, 1.8], [0, 1e200]);
  const property = fc.property(recipe, fitOptions, units, (sample, options, [mean, sd]) => {
    const { noise, values } = cook({ ...sample, name: "normal", decimals: undefined });
    const moved = values.map((x) => mean + sd * x);
    const [model, other] = [
      fit(values, { noise, ...options }),
      fit(moved, { noise: normal({ mean, sd }), ...options }),
    ];
    expect(other.noiseShare).toBeCloseTo(model.noiseShare, 3);
    const lfdr = other.lfdr(moved);
    expect(Math.max(...model.lfdr(values).map((expected, i) => Math.abs(expected - lfdr[i])))).toBeLessThan(1e-3);
  });
  fc.assert(property, runs(40));
});
