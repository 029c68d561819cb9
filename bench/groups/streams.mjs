// Summarising and labelling a series that comes in chunks.
import { fit, labelStream, summarize } from "nullsift";
import { noise, ordinary } from "../inputs.mjs";
import { nsPerValue, table, time } from "../measure.mjs";

const N = 2 ** 20;

const values = ordinary(N);
const model = fit(values, { noise });
const row = table(
  "Streams, in ns a value",
  "Values in a chunk",
  "`summarize`",
  "`labelStream`: label, lfdr and q-value",
);
for (const length of [2 ** 8, 2 ** 12, 2 ** 16]) {
  async function* chunks() {
    for (let start = 0; start < N; start += length) yield values.subarray(start, start + length);
  }
  const label = () => ReadableStream.from(chunks()).pipeThrough(labelStream(model)).pipeTo(new WritableStream());
  row(
    String(length),
    nsPerValue(await time(() => summarize(chunks(), noise), { async: true }), N),
    nsPerValue(await time(label, { async: true }), N),
  );
}
