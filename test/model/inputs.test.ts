// Values as other libraries hold them, the arrays that answers go into, and values that a noise does not allow.
import * as arrow from "apache-arrow";
import { describe, expect, test } from "vitest";
import { fit, minusLog10P, normal, pValues, SlidingSummary, Summary } from "../../src/index.js";
import { CHUNK } from "../../src/wasm/chunks.js";
import { sample } from "../side/samples.js";

const noise = normal({ sd: 100 });
const drawn = sample({ n: CHUNK + 999 });
const wholes = Array.from(drawn.values, (z, i) => (i % 50 ? Math.round(100 * z) + 0 : null));
const sides = drawn.by.map((c, i) => (i % 70 ? Math.round(1000 * c) : null));
const names = sides.map((c) => (c === null ? null : `g${Math.floor(c / 200)}`));
const bigints = (xs) => xs.map((x) => (x === null ? null : BigInt(x)));

const HOLDERS = {
  bigints,
  "a generator": (xs) => xs.values(),
  "an Arrow vector of doubles": (xs) => arrow.vectorFromArray(xs, new arrow.Float64()),
  "an Arrow vector of 64-bit integers": (xs) => arrow.vectorFromArray(bigints(xs), new arrow.Int64()),
  "slices of Arrow vectors": (xs) =>
    arrow
      .vectorFromArray([0, 0, 0, ...xs.slice(0, 77)], new arrow.Int32())
      .slice(3)
      .concat(arrow.vectorFromArray(xs.slice(77), new arrow.Int32())),
};

/** All that is saved and answered, given functions that make the values and the side values anew. */
function everything(values, by) {
  const model = fit(values(), { noise, by: by() });
  const window = new SlidingSummary(noise, { size: 5000 }).add(values(), { by: by() });
  const saved = [model, new Summary(noise).add(values(), { by: by() }), window.summary];
  const answers = ["classify", "lfdr", "qValues"].map((ask) => model[ask](values(), { by: by() }).join());
  return [model.missing, ...saved.map((some) => JSON.stringify(some)), ...answers];
}

describe.each([
  ["no side variable", undefined],
  ["numbers beside them", sides],
])("with %s", (_, by) => {
  const wanted = everything(
    () => Float64Array.from(wholes, (x) => x ?? Number.NaN),
    () => by,
  );
  test.each(Object.entries(HOLDERS))("%s give the same bits as doubles, with nulls missing", (_, hold) => {
    const got = everything(
      () => hold(wholes),
      () => by && hold(by),
    );
    expect(got[0]).toBe(Math.ceil(wholes.length / 50));
    expect(got.map((some, i) => some === wanted[i])).not.toContain(false);
  });
});

test.each([
  ["an iterator", () => names.values()],
  ["Arrow's text", () => arrow.vectorFromArray(names, new arrow.Utf8())],
  ["an Arrow dictionary", () => arrow.vectorFromArray(names)],
])("names may come as %s", (_, by) => {
  const [got, wanted] = [by, () => names].map((side) => everything(() => wholes, side));
  expect(got.map((some, i) => some === wanted[i])).not.toContain(false);
});

test("a few bigints or Arrow values at a time count as doubles do", () => {
  const wanted = JSON.stringify(new Summary(noise).add(wholes.slice(0, 90)));
  for (const hold of [bigints, HOLDERS["an Arrow vector of doubles"]]) {
    const summary = new Summary(noise);
    for (let i = 0; i < 90; i += 3) summary.add(hold(wholes.slice(i, i + 3)));
    expect(JSON.stringify(summary)).toBe(wanted);
  }
});

describe.each([
  ["without", undefined],
  ["with", Float64Array.from(drawn.by)],
])("out, %s a side variable,", (_, by) => {
  const values = drawn.values.map((z) => 100 * z);
  const { length } = values;
  const model = fit(values, { noise, by });
  const [labels, lfdr] = [model.classify(values, { by }), model.lfdr(values, { by })];

  test("may be clamped bytes or floats, and is what comes back", () => {
    const [bytes, floats] = [new Uint8ClampedArray(length), new Float32Array(length)];
    expect(model.classify(values, { by, out: bytes })).toBe(bytes);
    expect(model.lfdr(values, { by, out: floats })).toBe(floats);
    expect([bytes.join(), floats.join()]).toEqual([labels.join(), Float32Array.from(lfdr).join()]);
  });

  test.each([0, 1, 5000])("may share the input's buffer, %i values on", (lag) => {
    const shared = () => {
      const all = new Float64Array(length + lag);
      all.set(values);
      return [all.subarray(0, length), all.buffer] as const;
    };
    const [first, doubles] = shared();
    expect(model.lfdr(first, { by, out: new Float64Array(doubles, 8 * lag) }).join()).toBe(lfdr.join());
    const [second, bytes] = shared();
    const out = new Uint8Array(bytes, 7 * length + lag, length);
    expect(model.classify(arrow.makeVector(second), { by, out }).join()).toBe(labels.join());
  });

  test("of another type or length is refused", () => {
    expect(() => model.lfdr(values, { by, out: new Uint8Array(length) })).toThrow(/a Float64Array or a Float32Array/);
    expect(() => model.classify(values, { by, out: new Uint8Array(3) })).toThrow(/out has length 3/);
  });
});

test("out may be the side variable itself", () => {
  const by = Float64Array.from(drawn.by);
  const model = fit(drawn.values, { noise: normal(), by });
  const wanted = model.lfdr(drawn.values, { by }).join();
  expect(model.lfdr(drawn.values, { by, out: by }).join()).toBe(wanted);
});

describe.each([
  ["a p-value above 1", pValues(), (p) => p, 1.5],
  ["a p-value below 0", pValues(), (p) => p, -0.01],
  ["a negative −log10 p", minusLog10P(), (p) => -Math.log10(p), -2],
])("%s is refused", (_, noise, form, bad) => {
  const good = drawn.values.map((z) => form(normal().cdf(-z)));
  const refusal = (position) => expect.objectContaining({ code: "invalid-value", position });

  test.each([1, 20, 300, CHUNK + 5])("at the end of %i values, on every path", (length) => {
    const values = good.slice(0, length).fill(bad, -1);
    for (const all of [undefined, drawn.by]) {
      const [model, by] = [fit(good, { noise, by: all }), all?.slice(0, length)];
      const paths = [
        () => fit(values, { noise, by }),
        () => fit([...values], { noise, by, weights: values.map(() => 2) }),
        () => new Summary(noise).add(values, { by }),
        () => model.summary.add(values, { by }),
        () => new SlidingSummary(noise, { size: 100 }).add(values, { by }),
        ...["classify", "lfdr", "qValues"].map((ask) => () => model[ask](values, { by })),
        () => (all ? model.at(0.5) : model).lfdr(values),
      ];
      for (const path of paths) expect(path).toThrow(refusal(length - 1));
      expect(() => model.isSignal(bad, { by: all?.[0] })).toThrow(refusal(0));
      expect(() => (all ? model.at(0.5) : model).isSignal(bad)).toThrow(refusal(0));
    }
  });
});
