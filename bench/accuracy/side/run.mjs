// node bench/accuracy/side/run.mjs [SEED]
// The peers' scores in peers.json are for the seed "open"; under another, the samples are alike but not the same.
import { readFileSync } from "node:fs";
import { fit, normal, pValues } from "nullsift";
import { printTable } from "../../measure.mjs";
import { cellsOf, draw } from "./draw.mjs";
import { league } from "./league.mjs";
import { others } from "./others.mjs";
import { average, FDR_LEVEL, scoreCalls } from "./score.mjs";

const [seed = "open"] = process.argv.slice(2);
const peers = JSON.parse(readFileSync(new URL("peers.json", import.meta.url), "utf8"));
const noises = { z: normal(), p: pValues() };

function play(cell, usesSide) {
  const runs = Array.from({ length: cell.replicates }, (_, replicate) => {
    const sample = draw(cell, replicate, seed);
    const by = usesSide ? sample.by : undefined;
    const model = fit(sample.values, { noise: cell.given === "z" ? noises.z : noises.p, by });
    return scoreCalls(model.classify(sample.values, { by, fdr: FDR_LEVEL }), sample.lfdr);
  });
  return average(runs);
}

/** How many times smaller our regret is. The floor keeps a near-perfect cell from dominating a mean. */
const leadOver = (theirs, ours, { n }) => (theirs.regret + 0.1 / n) / (ours.regret + 0.1 / n);
const geometricMean = (xs) => Math.exp(xs.reduce((sum, x) => sum + Math.log(x), 0) / xs.length);

const rows = cellsOf(league).map((cell) => {
  const ours = play(cell, true);
  const [peer, best] = Object.entries(peers)
    .flatMap(([name, scores]) => (scores[cell.id] ? [[name, scores[cell.id]]] : []))
    .reduce((a, b) => (b[1].regret < a[1].regret ? b : a));
  return [cell.family, cell.n.toLocaleString("en"), leadOver(best, ours, cell), ours.power, ours.fdr, peer, best.power];
});
printTable(
  "A side variable, against eight R packages",
  ["Family", "n", "Lead", "Power", "FDR", "Best peer", "Its power"],
  rows,
);
const column = (i) => rows.map((row) => row[i]);
console.log(
  `\nLead ${geometricMean(column(2)).toFixed(2)}; least power ${Math.min(...column(3)).toFixed(3)}; worst FDR ${Math.max(...column(4)).toFixed(3)}.`,
);

printTable(
  "Other side variables, against the fit without one",
  ["Family", "n", "Lead", "Power", "FDR", "Power without", "FDR without"],
  cellsOf(others).map((cell) => {
    const [ours, plain] = [play(cell, true), play(cell, false)];
    return [
      cell.family,
      cell.n.toLocaleString("en"),
      leadOver(plain, ours, cell),
      ours.power,
      ours.fdr,
      plain.power,
      plain.fdr,
    ];
  }),
);
