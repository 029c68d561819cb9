// The three stages after the summary.
import { fit, Summary } from "nullsift";
import { laws } from "nullsift/simulate";
import { comb, drawWith, noise } from "../inputs.mjs";
import { inTurn, size, table, time } from "../measure.mjs";

const line = (mean, sd) => laws.normal({ mean, sd });

const SIGNALS = {
  None: [line(0, 1), 1],
  "One peak": [line(3, 1), 0.9],
  "Two peaks": [laws.blend([1, line(-3, 1)], [1, line(2.5, 0.5)]), 0.8],
  "A skewed tail": [laws.gamma({ shape: 2, rate: 0.5 }), 0.8],
  "A line 0.004 wide": [line(1, 0.004), 0.99],
  "A comb of 25 lines": [comb, 0.7],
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
    row(name, size(n), ...(await inTurn(ESTIMATORS, (estimator) => time(() => fit(summary, { estimator })))));
  }
}
const summary = summaryOf(SIGNALS["One peak"], SIZES[1]);
const optionRow = table(`The same with options, on one peak at n = ${size(SIZES[1])}`, "Options", "ms");
for (const options of OPTIONS) optionRow(`\`${JSON.stringify(options)}\``, await time(() => fit(summary, options)));
