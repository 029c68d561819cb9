// node bench/accuracy/rough.mjs [SEED]
// Blemished noise, with no option set, beside Benjamini and Hochberg's procedure on the stated noise's p-values.
import { fit, parseNoise } from "nullsift";
import { score } from "nullsift/simulate";
import { printTable } from "../measure.mjs";
import { blemishes, drawBlemished, families } from "./blemishes.mjs";
import { mean } from "./score.mjs";

const [seed = "open"] = process.argv.slice(2);
const SAMPLE = { n: 10_000, share: 0.03, z: 4 };
const REPLICATES = 5;
const FDR = 0.05;
const PAIRS = ["hole", "hump", "roll-off", "rounding"].map((name) => ["level", name]);

function benjaminiHochberg(p) {
  const threshold = p.toSorted().findLast((x, i) => x <= (FDR * (i + 1)) / p.length);
  return p.map((x) => x <= threshold);
}

const P_VALUES = { lower: (c) => c, upper: (c) => 1 - c, both: (c) => 2 * Math.min(c, 1 - c) };

/** The false share of the calls and the share of the signal found, for nullsift and then for the procedure. */
function trial(family, names, replicate) {
  const noise = parseNoise(families[family].stated);
  const sample = { ...SAMPLE, seed: [seed, family, names, replicate].join("/") };
  const { values, truth } = drawBlemished(family, noise, names, sample);
  const model = fit(values, { noise });
  const p = values.map((x) => P_VALUES[model.tail](noise.cdf(x)));
  return [model.classify(values, { fdr: FDR }), benjaminiHochberg(p)].flatMap((labels) => {
    const { calls, falseCalls, missed } = score(labels, truth);
    return [falseCalls / Math.max(1, calls), (calls - falseCalls) / (calls - falseCalls + missed)];
  });
}

printTable(
  `Blemished noise, at FDR ${FDR}`,
  ["Blemish", "False calls", "Signal found", "BH: false calls", "BH: signal found"],
  [[], ...Object.keys(blemishes).map((name) => [name]), ...PAIRS].map((names) => {
    const trials = Object.keys(families).flatMap((family) =>
      Array.from({ length: REPLICATES }, (_, replicate) => trial(family, names, replicate)),
    );
    const means = trials[0].map((_, k) => mean(trials.map((figures) => figures[k])));
    return [names.join(" and ") || "none", ...means.map((share) => `${(100 * share).toFixed(1)}%`)];
  }),
);
