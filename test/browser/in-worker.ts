import { expect, inject, test } from "vitest";

test.each(inject("portable"))("%s passes in a worker", async (path) => {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage(`/${path}`);
  const { passed, failures } = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  }).finally(() => worker.terminate());
  expect(failures).toEqual([]);
  expect(passed).toBeGreaterThan(0);
});
