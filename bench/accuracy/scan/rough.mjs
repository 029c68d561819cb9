// Noise that is not quite as stated: correlated, or of a law that is a little off. No Bayes rule is at hand for it.
import * as lib from "nullsift";
import { erlang, exponential, laplace, student5 } from "../laws.mjs";
import { createRandom } from "../random.mjs";
import { decibels, jagged, photons, poisson, wave } from "./scenarios.mjs";

const SERIES = [65536];
const IMAGE = [256, 256];

/** Unit normal noise, smoothed by these taps along the rows, and by those down the columns. */
function smoothed(random, shape, along, down = [1]) {
  const [width, n] = [shape.at(-1), shape.reduce((a, b) => a * b)];
  const filter = (x, taps, pitch) =>
    x.map((_, i) => taps.reduce((sum, tap, k) => sum + tap * x[(i + k * pitch) % n], 0) / Math.hypot(...taps));
  return filter(filter(Float64Array.from({ length: n }, random.normal), along, 1), down, width);
}

const decaying = (rho) => Array.from({ length: Math.ceil(5 / (1 - rho)) }, (_, k) => rho ** k);
const ripple = (u, v) => decibels(10 * u + 3 * wave(u, 5) + 2 * wave(v, 1));
const HANN = [-0.5, 1, -0.5];

// Each of these takes a generator and a shape, and gives the value of cell i with signal and without.

/** The powers of correlated complex noise, as a window or an overlap makes them. */
const spectrum = (along, down) => (random, shape) => {
  const [re, im] = [smoothed(random, shape, along, down), smoothed(random, shape, along, down)];
  return (i, signal, u, v) => ripple(u, v) * ((re[i] + 5.5 * signal) ** 2 + im[i] ** 2);
};
const blurred = (along, down) => (random, shape) => {
  const noise = smoothed(random, shape, along, down);
  return (i, signal, u, v) => 50 + 20 * wave(u, 2) + 10 * v + noise[i] + 5 * signal;
};
const independent = (value) => (random) => (_, signal, u, v) => value(random, signal, u, v);
const looks = (count, size) =>
  independent((r, signal, u, v) => ripple(u, v) * (erlang(count, 1 / count).draw(r) + size * signal));
const drifting = (law, size) => independent((r, signal, u) => 10 * wave(u, 4) + law.draw(r) + size * signal);

function wandering(random) {
  let level = 0;
  return (_, signal) => {
    level += 0.15 * random.normal();
    return level + random.normal() + 5 * signal;
  };
}

const scene = (noise, shape, cells, options) => ({ noise, shape, share: 0.02, cells, options });

export const rough = {
  "Hann window": scene(lib.exponential, SERIES, spectrum(HANN)),
  "padded transform": scene(lib.exponential, SERIES, spectrum([1, 2, 3, 4, 3, 2, 1])),
  "frames that overlap": scene(lib.exponential, IMAGE, spectrum(HANN, [1, 2, 2, 1])),
  "correlation 0.5": scene(lib.normal, SERIES, blurred(decaying(0.5))),
  "correlation 0.9": scene(lib.normal, SERIES, blurred(decaying(0.9))),
  "blurred image": scene(lib.normal, IMAGE, blurred([1, 2, 1], [1, 2, 1])),
  "random walk": scene(lib.normal, SERIES, wandering),
  "daily cycle": scene(
    lib.normal,
    [4032],
    independent((r, signal, u) => (10 + 5 * wave(u, 14) + 2 * wave(u, 28)) * (20 + r.normal() + 5 * signal)),
  ),
  "2 looks as 1": scene(lib.exponential, SERIES, looks(2, 7)),
  "16 looks as 1": scene(lib.exponential, SERIES, looks(16, 1.5)),
  "6 looks as 8": scene(() => lib.gamma({ shape: 8 }), SERIES, looks(6, 3)),
  "spiky clutter as Rayleigh": scene(
    lib.rayleigh,
    SERIES,
    independent((r, signal, u, v) => ripple(u, v) * (exponential(1).draw(r) ** (1 / 1.7) + 4 * signal)),
  ),
  "textured clutter": scene(
    lib.exponential,
    IMAGE,
    independent(
      (r, signal, u, v) => ripple(u, v) * (erlang(12, 1 / 12).draw(r) * exponential(1).draw(r) + 14 * signal),
    ),
  ),
  "t as normal": scene(lib.normal, SERIES, drifting(student5(0), 9)),
  "normal as Laplace": scene(lib.laplace, SERIES, drifting({ draw: (r) => r.normal() }, 5)),
  "Laplace as t": scene(() => lib.studentT({ df: 5 }), SERIES, drifting(laplace(0, 1), 10)),
  "skewed as normal": scene(lib.normal, SERIES, drifting(erlang(40, 1 / Math.sqrt(40)), 5)),
  "wide counts": scene(
    photons,
    SERIES,
    independent((r, signal, u) => poisson((20 + 10 * wave(u, 6)) * erlang(50, 1 / 50).draw(r) + 30 * signal).draw(r)),
  ),
  "uneven pixels": scene(
    photons,
    IMAGE,
    independent((r, signal, u) => poisson((60 + 40 * u) * (1 + 0.05 * r.normal()) + 55 * signal).draw(r)),
  ),
  "whole dB": scene(
    lib.exponential,
    IMAGE,
    independent((r, signal, u) => {
      const power = (r.normal() + 5.5 * signal) ** 2 + r.normal() ** 2;
      return Math.round(10 * Math.log10(power) - 100 + 20 * u + 3 * jagged(Math.floor(256 * u)));
    }),
    { decibels: true },
  ),
  "clipped at 0": scene(
    lib.normal,
    IMAGE,
    independent((r, signal, u) => Math.max(0, Math.round(2 + 12 * u + 3 * r.normal() + 15 * signal))),
    { tail: "upper" },
  ),
};

/** One sample, with its true labels. */
export function drawRough(name, { shape, share, cells }, seed = "open") {
  const random = createRandom(`${seed}/scan/${name}`);
  const [width, n] = [shape.at(-1), shape.reduce((a, b) => a * b)];
  const truth = Uint8Array.from({ length: n }, () => random.uniform() < share);
  const valueAt = cells(random, shape);
  const place = (i) => [((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / (n / width)];
  return { values: Float64Array.from(truth, (signal, i) => valueAt(i, signal, ...place(i))), truth };
}
