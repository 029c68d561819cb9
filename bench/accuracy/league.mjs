// node bench/accuracy/league.mjs [SEED] [ESTIMATOR]
// The peers' scores in peers.json are for the seed "open"; under another, the samples are alike but not the same.
import { readFileSync } from "node:fs";
import { printTable } from "../measure.mjs";
import { cellsOf, families, otherFamilies } from "./scenarios.mjs";
import { mean, scoreCell } from "./score.mjs";

const [seed = "open", estimator = "mixture"] = process.argv.slice(2);
const peers = JSON.parse(readFileSync(new URL("peers.json", import.meta.url), "utf8"));

// Floors keep a near-perfect cell from dominating a geometric mean.
const ERRORS = [
  (score, n) => score.regret + 0.1 / n,
  (score, n) => score.lfdrMse + 0.1 / n,
  (score) => score.shareRmse + 0.001,
];

const percent = (share, digits) => `${(100 * share).toFixed(digits)}%`;
const groupsBy = (cells, key) =>
  [...new Set(cells.map((cell) => cell[key]))].map((value) => [value, cells.filter((cell) => cell[key] === value)]);

/** For each kind of error, how many times smaller ours is than that of each cell's best rival. */
function leads(cells, rivals = Object.keys(peers)) {
  return ERRORS.map((error) => {
    const logs = cells.flatMap((cell) => {
      const theirs = rivals.flatMap((name) => (peers[name][cell.id] ? error(peers[name][cell.id], cell.n) : []));
      return theirs.length ? Math.log(Math.min(...theirs) / error(cell, cell.n)) : [];
    });
    return Math.exp(mean(logs)).toFixed(2);
  });
}

function printHonesty(cells) {
  const short = cells.filter(({ covered }) => covered < 0.85).map(({ id, covered }) => `${id} ${percent(covered, 0)}`);
  console.log(`\nCells that break FDR 0.1: ${cells.filter(({ isBroken }) => isBroken).length} of ${cells.length}`);
  console.log(
    `Intervals that cover: ${percent(mean(cells.map(({ covered }) => covered)), 1)}; under 85%: ${short.join(", ") || "none"}`,
  );
  console.log(`Needless corrections and warnings: ${percent(mean(cells.map(({ warned }) => warned)), 1)}`);
}

const league = cellsOf(families).map((cell) => scoreCell(cell, seed, { estimator }));
printTable(
  "Against six R packages",
  ["Lead", "Wrong labels", "lfdr error", "Share error"],
  [
    ["All", ...leads(league)],
    ["Without the inner lines", ...leads(league.filter(({ inside }) => !inside))],
    ...groupsBy(league, "family").map(([family, cells]) => [family, ...leads(cells)]),
    ...groupsBy(league, "n").map(([n, cells]) => [`n = ${n.toLocaleString("en")}`, ...leads(cells)]),
    ...Object.keys(peers).map((name) => [`Against ${name} alone`, ...leads(league, [name])]),
  ],
);
printHonesty(league);

const others = cellsOf(otherFamilies).map((cell) => scoreCell(cell, seed, { estimator }));
const regrets = (cells) =>
  groupsBy(cells, "n").map(([, ofSize]) => percent(mean(ofSize.map(({ regret }) => regret)), 3));
printTable(
  "Other laws",
  ["Avoidable wrong labels", ...groupsBy(others, "n").map(([n]) => `n = ${n.toLocaleString("en")}`)],
  groupsBy(others, "family").map(([family, cells]) => [family, ...regrets(cells)]),
);
printHonesty(others);
