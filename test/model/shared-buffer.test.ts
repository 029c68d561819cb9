import { expect, test } from "vitest";
import { model, values } from "../io/stream/model.js";

/** Several of a pass's chunks, so that an early result could land on a later value. */
const LENGTH = 40_000;

test.each([
  ["Float32Array", 0, 0],
  ["Float32Array", 800, 0],
  ["Float64Array", 0, 0],
  ["Float64Array", 0, 800],
])("%s values at byte %i may share a buffer with out at byte %i", (type, valuesAt, outAt) => {
  const Type = globalThis[type];
  const own = Type.from({ length: LENGTH }, (_, i) => values[i % values.length]);
  for (const [method, Out] of [
    ["lfdr", Float64Array],
    ["classify", Uint8Array],
  ]) {
    const buffer = new ArrayBuffer(8 * LENGTH + 800);
    const shared = new Type(buffer, valuesAt, LENGTH);
    shared.set(own);
    const [got, expected] = [model[method](shared, { out: new Out(buffer, outAt, LENGTH) }), model[method](own)];
    expect(got.findIndex((x, i) => x !== expected[i])).toBe(-1);
  }
});
