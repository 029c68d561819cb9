// Races R's locfdr and fdrtool and Python's KDEpy on the same values. Each times itself, warm, in its own process.
// They are installed from conda-forge into build/peers, unless NULLSIFT_PEERS names an environment that has them.
import { execFileSync } from "node:child_process";
import { fit, kde, normal } from "nullsift";
import { condaEnvironment } from "../../scripts/conda.mjs";
import { ordinary, saveOrdinary } from "../inputs.mjs";
import { printMachine, size, speedUp, table, time } from "../measure.mjs";

const PACKAGES = ["r-base", "r-locfdr", "r-fdrtool", "python=3.11", "kdepy"];
const SIZES = [1e3, 1e4, 1e6];
/** KDEpy's default. */
const GRID_POINTS = 1024;
/** The engine takes about this long to optimise a fit's JavaScript. */
const WARM_UP_MS = 2000;
const BANDWIDTH = 0.1;

const prefix = condaEnvironment(process.env.NULLSIFT_PEERS ?? "build/peers", PACKAGES);

function timePeer(program, script, n, ...args) {
  return JSON.parse(
    execFileSync(`${prefix}/bin/${program}`, [`bench/peers/${script}`, saveOrdinary(n), ...args.map(String)]),
  );
}

const versions = new Set();
printMachine();

/** The noise is made in the call, and differs each time, so that no cache holds it. */
let calls = 0;
const fitted = (values) => fit(values, { noise: normal({ mean: 1e-12 * calls++, sd: 1 }) });

const fdrRow = table(
  "Against locfdr and fdrtool, in ms",
  "Noise",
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
for (const [name, stretch] of Object.entries({ "As stated": 1, "30% wider": 1.3 })) {
  for (const n of SIZES) {
    const values = ordinary(n).map((x) => stretch * x);
    const peers = timePeer("Rscript", "peers.R", n, stretch);
    const faster = Math.min(peers.locfdr, peers.fdrtool);
    for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) fitted(values).lfdr(values);
    const lfdr = await time(() => fitted(values).lfdr(values));
    const out = new Float64Array(n);
    const reused = await time(() => fitted(values).lfdr(values, { out }));
    const labels = await time(() => fitted(values).classify(values));
    const ours = [lfdr, reused, labels].flatMap((ms) => [ms, speedUp(ms, faster)]);
    fdrRow(name, size(n), peers.locfdr, peers.fdrtool, ...ours);
    versions.add(peers.versions);
  }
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
