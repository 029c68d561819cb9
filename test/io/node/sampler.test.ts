import { expect, test } from "vitest";
import { Sampler } from "../../../src/io/node/sampler.js";

function sampleOf(length, chunk) {
  const [sampler, series] = [new Sampler(), Int32Array.from({ length }, (_, i) => i)];
  for (let at = 0; at < length; at += chunk) sampler.add(series.subarray(at, at + chunk));
  return [...sampler.values];
}

test("a short series is kept whole", () => {
  expect(sampleOf(9000, 77)).toEqual([...Array(9000).keys()]);
});

test("a long one gives evenly spaced runs from end to end, however it is chunked", () => {
  const sample = sampleOf(1e6, 1e6);
  const starts = sample.filter((x, i) => x !== sample[i - 1] + 1);
  expect(starts).toEqual(starts.map((_, k) => k * starts[1]));
  expect([starts.length >= 64, starts.at(-1) + starts[1] >= 1e6]).toEqual([true, true]);
  expect(sampleOf(1e6, 1000)).toEqual(sample);
});
