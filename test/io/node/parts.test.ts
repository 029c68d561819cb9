import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openInput } from "../../../src/io/node/input.js";
import { labelFile, labelPart } from "../../../src/io/node/label.js";
import { inParts } from "../../../src/io/node/parts.js";
import { inOrder } from "../../../src/io/node/pool.js";
import { withText } from "../../../src/io/node/read.js";
import { labellerOf } from "../../../src/io/stream/label.js";
import { writerOf } from "../../../src/io/table/label.js";
import { model } from "../stream/model.js";
import { scratch } from "./folder.js";

const { write } = scratch();
const labeller = labellerOf(model);

async function labelInParts(path, partBytes) {
  const input = await openInput(path);
  const read = (part) => labelPart(part, labeller, {});
  return buffer(
    withText(input, {}, async function* (table) {
      yield writerOf(table.plan, labeller).top(table.top);
      for await (const pieces of inParts(input, table, { threads: 1, partBytes, job: {}, read })) yield* pieces;
    }),
  );
}

test.each([
  [
    "g;z",
    "a;7",
    ["b;2", "b;2", "c;2.5", "c;2,5", '"d\ne";3', '"d\n\nx\n";1', "Total;1400", "SUM;1", "# x", ";", "g;z", '"f;1'],
  ],
  ["z", "7", ["2", "2", "", "", " ", "2.5", '""', "x"]],
])("a table under %j gives the same rows or the same fault wherever it is cut", async (header, usual, rows) => {
  const tail = fc.array(fc.constantFrom(...rows), { maxLength: 8 });
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.asyncProperty(tail, lineEnd, fc.integer({ min: 20, max: 40 }), async (some, end, size) => {
    const lines = [
      header,
      ...Array(200).fill(usual),
      ...some.flatMap((row) => [row, " ".repeat(size % 2) + usual].slice(0, 1 + (size % 3))),
    ];
    const path = write("cut.csv", lines.join(end) + end);
    const [whole, cut] = await Promise.allSettled([buffer(labelFile(path, model)), labelInParts(path, size)]);
    expect(String(cut.value ?? cut.reason)).toBe(String(whole.value ?? whole.reason));
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("if no worker can start, this thread does every task", async () => {
  // Beside the sources there is no worker.js, just as there is none beside a user's bundle.
  const here = (task) => new Promise((resolve) => setTimeout(resolve, 40, 2 * task));
  const results = [];
  const work = { tasks: [1, 2, 3, 4, 5, 6], threads: 3, lead: 4, depth: 2, job: {}, here };
  for await (const result of inOrder(work)) results.push(result);
  expect(results).toEqual([2, 4, 6, 8, 10, 12]);
});
