// The three stages after the summary.
import { fit, Summary } from "nullsift";
import { laws } from "nullsift/simulate";
import { comb, drawWith, noise } from "../inputs.mjs";
import { inTurn, size, table, time } from "../measure.mjs";

const line = (mean, sd) => laws.normal({ mean, sd });

/** The slowest kind of input known: very many lines of mixed widths, spread far into the tails. */
const thicket = (count) =>
  laws.blend(
    ...Array.from({ length: count }, (_, k) => [1, line(16 * ((k * 0.618034) % 1) - 8, 0.003 * 2 ** (k % 5))]),
  );
const INSIDE = { tail: "any" };

/** The signal, the noise's share, and any option that the signal needs. */
const SIGNALS = {
  None: [line(0, 1), 1],
  "One peak": [line(3, 1), 0.9],
  "Two peaks": [laws.blend([1, line(-3, 1)], [1, line(2.5, 0.5)]), 0.8],
  "A skewed tail": [laws.gamma({ shape: 2, rate: 0.5 }), 0.8],
  "One peak, on noise 30% wider": [laws.blend([9, line(0, 1.3)], [1, line(5, 1.3)]), 0],
  "A line 0.004 wide": [line(1, 0.004), 0.99, INSIDE],
  "A comb of 25 lines": [comb, 0.7, INSIDE],
  "70 lines of mixed widths": [thicket(70), 0.6, INSIDE],
  "200 of them": [thicket(200), 0.6, INSIDE],
};
const SIZES = [2e3, 2e5];
const ESTIMATORS = ["mixture", "variable", "fixed"];
const OPTIONS = [
  { tail: "upper" },
  { calibrate: true },
  { noiseShare: 0.9 },
  { estimator: "variable", kernel: "epanechnikov" },
];

const summaryOf = ([signal, share], n) => new Summary(noise).add(drawWith(signal, share, n));

const row = table("Fit from a summary, in ms", "Signal", "n", ...ESTIMATORS.map((name) => `\`"${name}"\``));
for (const [name, scene] of Object.entries(SIGNALS)) {
  for (const n of SIZES) {
    const summary = summaryOf(scene, n);
    const timeOf = (estimator) => time(() => fit(summary, { estimator, ...scene[2] }));
    row(name, size(n), ...(await inTurn(ESTIMATORS, timeOf)));
  }
}
const summary = summaryOf(SIGNALS["One peak"], SIZES[1]);
const optionRow = table(`The same with options, on one peak at n = ${size(SIZES[1])}`, "Options", "ms");
for (const options of OPTIONS) optionRow(`\`${JSON.stringify(options)}\``, await time(() => fit(summary, options)));
