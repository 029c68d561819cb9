// scan and classify: of a series beside a sliding ordered-statistic CFAR, and of whole frames.
import { exponential, normal, scan } from "nullsift";
import { laws, mixture } from "nullsift/simulate";
import { speedUp, table, time } from "../measure.mjs";

const WINDOW = 128;
const [ROWS, COLUMNS] = [1080, 1920];

/** One sorted window, slid along; a cell is called at 6 times its upper quartile. */
function slidingCfar(power) {
  const [sorted, labels] = [power.slice(0, WINDOW).sort(), new Uint8Array(power.length)];
  for (let i = WINDOW; i < power.length; i++) {
    let at = 0;
    for (let step = WINDOW / 2; step; step >>= 1) if (sorted[at + step] <= power[i - WINDOW]) at += step;
    for (; at < WINDOW - 1 && sorted[at + 1] < power[i]; at++) sorted[at] = sorted[at + 1];
    for (; at > 0 && sorted[at - 1] > power[i]; at--) sorted[at] = sorted[at - 1];
    sorted[at] = power[i];
    labels[i - WINDOW / 2] = power[i - WINDOW / 2] > 6 * sorted[0.75 * WINDOW];
  }
  return labels;
}

const sample = (noise, signal, n) => mixture({ noise, signal, noiseShare: 0.995 }).sample(n).values;
const powers = (n) => sample(laws.exponential(), laws.exponential({ scale: 30 }), n);

const seriesRow = table("Scan and classify a spectrum, ms", "Cells", "scan", "Sliding CFAR", "Speed");
for (const n of [1024, 65536, 1e6]) {
  const power = powers(n).map((x, i) => x * (2 + Math.sin(i / 3000)));
  const ours = await time(() => scan(power, { noise: exponential() }).classify());
  const theirs = await time(() => slidingCfar(power));
  seriesRow(n.toLocaleString("en"), ours, theirs, speedUp(ours, theirs));
}

const across = (i) => (i % COLUMNS) / COLUMNS;
const frame = Float32Array.from(powers(ROWS * COLUMNS));
const readings = sample(laws.normal(), laws.normal({ mean: 6 }), ROWS * COLUMNS);
const FRAMES = [
  ["Powers on a tilt", exponential(), frame.map((x, i) => x * 100 ** across(i))],
  [
    "Powers with a cliff across",
    exponential(),
    frame.map((x, i) => (i / frame.length > 0.2 + across(i) / 2 ? 10 * x : x)),
  ],
  ["8-bit pixels on a tilt", normal(), Uint8ClampedArray.from(readings, (z, i) => 50 + 100 * across(i) + 3 * z)],
];
const frameRow = table("Scan and classify a 1920 by 1080 frame, ms", "Frame", "scan");
for (const [name, noise, cells] of FRAMES) {
  frameRow(name, await time(() => scan(cells, { noise, shape: [ROWS, COLUMNS] }).classify()));
}
