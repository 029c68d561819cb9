import { expect, test } from "vitest";
import { labelStream, pValues, Summary, summarize } from "../../../src/index.js";
import { model, noise, values } from "./model.js";

const chunks = [values.subarray(0, 7), [], [...values.subarray(7, 3000)], values.subarray(3000)];

function streamOf(items, events = {}) {
  const left = [...items];
  const pull = (controller) => (left.length > 0 ? controller.enqueue(left.shift()) : controller.close());
  return new ReadableStream({ pull, ...events });
}

test("chunks from any source give the summary of the whole", async () => {
  async function* generated() {
    yield* chunks;
  }
  for (const source of [chunks, generated(), streamOf(chunks)]) {
    expect((await summarize(source, noise)).toJSON()).toEqual(new Summary(noise).add(values).toJSON());
  }
});

test("a chunk may carry weights", async () => {
  expect((await summarize([{ values: [1, 2], weights: [3, 4] }], noise)).count).toBe(7);
});

test("a file's bytes are not taken for values, unless they are said to be", async () => {
  const bytes = Uint8Array.of(1, 2, 3);
  await expect(summarize(new Blob([bytes]).stream(), noise)).rejects.toThrow("got bytes, not values");
  expect((await summarize(streamOf([{ values: bytes }]), noise)).count).toBe(3);
  expect((await summarize([bytes, new Set([4n, 5n])], noise)).count).toBe(5);
});

test("a refused value is named by its position in the whole series, and the source is cancelled", async () => {
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  const source = streamOf([[0.1, 0.2], [], [0.3, 7], ...Array(9).fill(new Float64Array(1e4))], { cancel });
  await expect(summarize(source, pValues())).rejects.toThrow(/position 3: 7/);
  expect(cancelled).toBe(true);
  await expect(summarize([1, 2], noise)).rejects.toThrow("each chunk must be an array of values, got 1");
});

test("labelStream gives the model's own answers", async () => {
  const got = { signal: [], lfdr: [], qValue: [] };
  for await (const labels of streamOf(chunks).pipeThrough(labelStream(model, { fdr: 0.01 }))) {
    for (const key in got) got[key].push(...labels[key]);
  }
  expect(got.signal).toEqual([...model.classify(values, { fdr: 0.01 })]);
  expect(got.lfdr).toEqual([...model.lfdr(values)]);
  expect(got.qValue).toEqual([...model.qValues(values)]);
});

test("labelStream holds an endless source back until its labels are read", async () => {
  let pulled = 0;
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue([pulled++]) });
  const reader = endless.pipeThrough(labelStream(model)).getReader();
  await reader.read();
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(pulled).toBeLessThan(5);
  await reader.cancel();
});

test("labelStream refuses a bad rule at once", () => {
  expect(() => labelStream(model, { fdr: 2 })).toThrow(/labelStream.*fdr/);
});
