// Races R's locfdr and fdrtool and Python's KDEpy on the same values. Each times itself, warm, in its own process.
// They are installed from conda-forge into build/peers, unless NULLSIFT_PEERS names an environment that has them.
import { execFileSync } from "node:child_process";
import { fit, kde } from "nullsift";
import { condaEnvironment } from "../../scripts/conda.mjs";
import { noise, ordinary, saveOrdinary } from "../inputs.mjs";
import { printMachine, size, speedUp, table, time } from "../measure.mjs";

const PACKAGES = ["r-base", "r-locfdr", "r-fdrtool", "python=3.11", "kdepy"];
const SIZES = [1e3, 1e4, 1e6];
/** KDEpy's default. */
const GRID_POINTS = 1024;
const BANDWIDTH = 0.1;

const prefix = condaEnvironment(process.env.NULLSIFT_PEERS ?? "build/peers", PACKAGES);

function timePeer(program, script, n, ...args) {
  return JSON.parse(
    execFileSync(`${prefix}/bin/${program}`, [`bench/peers/${script}`, saveOrdinary(n), ...args.map(String)]),
  );
}

const versions = new Set();
printMachine();

const fdrRow = table(
  "Against locfdr and fdrtool, in ms",
  "n",
  "locfdr",
  "fdrtool",
  "Fit and lfdr",
  "Lead",
  "The same into `out`",
  "Lead",
  "Fit and classify",
  "Lead",
);
for (const n of SIZES) {
  const values = ordinary(n);
  const peers = timePeer("Rscript", "peers.R", n);
  const faster = Math.min(peers.locfdr, peers.fdrtool);
  const lfdr = await time(() => fit(values, { noise }).lfdr(values));
  const out = new Float64Array(n);
  const reused = await time(() => fit(values, { noise }).lfdr(values, { out }));
  const labels = await time(() => fit(values, { noise }).classify(values));
  fdrRow(size(n), peers.locfdr, peers.fdrtool, ...[lfdr, reused, labels].flatMap((ms) => [ms, speedUp(ms, faster)]));
  versions.add(peers.versions);
}

const kdeRow = table(
  `Against KDEpy, a density on ${GRID_POINTS} points, in ms`,
  "n",
  "Bandwidth",
  "FFTKDE",
  "`kde`",
  "Lead",
);
for (const n of SIZES) {
  const values = ordinary(n);
  const peer = timePeer("python", "peers.py", n, GRID_POINTS, BANDWIDTH);
  for (const [name, theirs, bandwidth] of [
    ["given", peer.given, BANDWIDTH],
    ["Silverman's", peer.silverman, "silverman"],
    ["from the data: its ISJ, our UCV", peer.chosen, "ucv"],
  ]) {
    const ours = await time(() => kde(values, { bandwidth }).grid({ points: GRID_POINTS }));
    kdeRow(size(n), name, theirs, ours, speedUp(ours, theirs));
  }
  versions.add(peer.versions);
}
console.log(`\n${[...versions].join("; ")}`);
