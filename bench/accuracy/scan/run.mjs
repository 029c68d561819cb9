// node bench/accuracy/scan/run.mjs [SEED]
// The detectors' scores in peers.json are for the seed "open"; under another, the samples are alike but not the same.
import { readFileSync } from "node:fs";
import { scan } from "nullsift";
import { score } from "nullsift/simulate";
import { figure, printTable } from "../../measure.mjs";
import { groups, PEERS } from "./groups.mjs";

const [seed = "open"] = process.argv.slice(2);
const peers = JSON.parse(readFileSync(PEERS, "utf8"));
const RULE = { fdr: 0.05 };
/** Added to the detector's wrong labels, so that a near-perfect scene does not dominate a ratio. */
const SLACK = 3;

const sum = (values) => values.reduce((a, b) => a + b, 0);

function wrongIn(labels, truth) {
  const { falseCalls, missed } = score(labels, truth);
  return falseCalls + missed;
}

function play(name, scene, draw) {
  const options = { noise: scene.noise(), shape: scene.shape, ...scene.options };
  const { values, truth, bayes } = draw(name, scene, seed);
  const found = scan(values, options);
  const { calls, falseCalls } = score(found.classify(RULE), truth);
  return {
    name,
    bayes: bayes ? wrongIn(bayes, truth) : "",
    cfar: peers[name].wrong,
    ours: wrongIn(found.classify(), truth),
    fdr: falseCalls / Math.max(1, calls),
    inNoise: sum(scan(draw(name, { ...scene, share: 0 }, seed).values, options).classify(RULE)),
  };
}

for (const { title, scenes, draw } of groups) {
  const rows = Object.entries(scenes).map(([name, scene]) => play(name, scene, draw));
  printTable(
    `Wrong labels over an uneven floor: ${title}`,
    ["Scene", "Bayes rule", "Best CFAR", "scan", `FDR at ${RULE.fdr}`, "Calls in noise alone"],
    rows.map(({ name, bayes, cfar, ours, fdr, inNoise }) =>
      [name, bayes, cfar, ours, fdr.toFixed(3), inNoise].map(String),
    ),
  );
  const avoidable = (key) => sum(rows.map((row) => row[key] - row.bayes));
  const ratios = rows.map(({ ours, cfar }) => ours / (cfar + SLACK)).sort((a, b) => a - b);
  console.log();
  if (rows[0].bayes !== "")
    console.log(`Beyond the Bayes rule's, the CFAR's over scan's: ${figure(avoidable("cfar") / avoidable("ours"))}`);
  console.log(`scan's over the CFAR's: median ${figure(ratios[ratios.length >> 1])}, worst ${figure(ratios.at(-1))}`);
}
