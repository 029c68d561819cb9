// The passes over the values, for each array type and for orders and ties that upset caches and branch predictors.
import { Int32, makeVector, vectorFromArray } from "apache-arrow";
import { fit, kde, normal, Summary } from "nullsift";
import { ordinary } from "../inputs.mjs";
import { inTurn, nsPerValue, table, time } from "../measure.mjs";

const N = 1e6;
/** Wide enough for the integer types, and narrow enough for Int8Array. */
const SD = 15;

const noise = normal({ mean: 0, sd: SD });
const values = ordinary(N).map((x) => SD * x);
const counts = values.map(Math.round);
const withNulls = (array) => Array.from(array, (x, i) => (i % 10 ? x : null));
const inputs = {
  "`Float64Array`": values,
  "`Float32Array`": Float32Array.from(values),
  "`Int32Array`": Int32Array.from(counts),
  "`Int16Array`": Int16Array.from(counts),
  "`Int8Array`": Int8Array.from(counts),
  "`Array`": Array.from(values),
  "`Array` with nulls": withNulls(values),
  "`BigInt64Array`": BigInt64Array.from(counts, BigInt),
  "`Array` of bigints": Array.from(counts, BigInt),
  "Arrow `Float64`": makeVector(values),
  "Arrow `Float64` with nulls": vectorFromArray(withNulls(values)),
  "Arrow `Int32` with nulls": vectorFromArray(withNulls(counts), new Int32()),
  "An iterator": { [Symbol.iterator]: () => values.values() },
  Sorted: values.toSorted(),
  "Rounded to the noise's sd": values.map((x) => SD * Math.round(x / SD)),
  Constant: new Float64Array(N).fill(1),
  "Half NaN, at random": values.map((x, i) => (values[N - 1 - i] > 0 ? NaN : x)),
  "Half far outliers": values.map((x, i) => (values[N - 1 - i] > 0 ? 1e3 * x : x)),
};
const model = fit(values, { noise });
const [doubles, bytes] = [new Float64Array(N), new Uint8Array(N)];
const passes = {
  Summarise: (input) => new Summary(noise).add(input),
  Classify: (input) => model.classify(input, { out: bytes }),
  lfdr: (input) => model.lfdr(input, { out: doubles }),
  "q-values": (input) => model.qValues(input, { out: doubles }),
  "`kde`": (input) => kde(input, { bandwidth: SD / 10 }),
};
const row = table("Array types and orders, at n = 1e6, in ns a value", "Input", ...Object.keys(passes));
for (const [name, input] of Object.entries(inputs)) {
  row(name, ...(await inTurn(Object.values(passes), async (pass) => nsPerValue(await time(() => pass(input)), N))));
}
