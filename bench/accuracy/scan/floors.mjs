// More floors, in more families and shapes.
import * as lib from "nullsift";
import { erlang, exponential, laplace, logNormal, mix, normal, student5 } from "../laws.mjs";
import { counts, decibels, envelope, jagged, moved, photons, poisson, power, reading, wave } from "./scenarios.mjs";

const SERIES = [65536];
const IMAGE = [256, 256];

/** Any law of positive noise, whose signal is a draw of `signal` in the same units. */
const gained = (noise, signal) => (gain) => [moved(noise, 0, gain), moved(signal, 0, gain)];
const offset = (noise, size) => (mean, sd) => [
  moved(noise, mean, sd),
  moved(mix([0.5, normal(size, 1)], [0.5, normal(-size, 1)]), mean, sd),
];
const brighter = (mean, sd, size) => [normal(mean, sd), normal(mean + size * sd, sd)];
const weibull = (shape) => ({
  draw: (r) => exponential(1).draw(r) ** (1 / shape),
  pdf: (x) => shape * x ** (shape - 1) * Math.exp(-(x ** shape)),
});
/** Rounds both laws to whole numbers. The density at the middle stands in for the mass. */
const rounded = (laws) =>
  laws.map(({ draw, pdf }) => ({
    draw: (r) => Math.round(draw(r)),
    pdf: (x) => (pdf(x - 0.25 + 1e-9) + pdf(x + 0.25)) / 2 || pdf(x + 0.25),
  }));
const inDecibels = (laws) =>
  laws.map(({ draw, pdf }) => ({ draw: (r) => 10 * Math.log10(draw(r)), pdf: (db) => pdf(decibels(db)) }));
const stairs = (u, count, key = 0) => jagged(key + Math.floor(count * u));
const disc = (u, v, x, y, radius) => Number((u - x) ** 2 + (v - y) ** 2 < radius ** 2);
const looks = gained(erlang(4, 1), erlang(16, 1.1));

// As in scenarios.mjs, but `options` go to `scan`, and `share` may depend on the place.
const scene = (noise, shape, share, at, options) => ({ noise, shape, share, at, options });
const { exponential: powers, normal: readings, rayleigh: envelopes } = lib;

export const floors = {
  "slope of 40 dB": scene(powers, SERIES, 0.01, (u) => power(decibels(40 * u), 11)),
  "fast ripple": scene(powers, SERIES, 0.02, (u) => power(decibels(5 * wave(u, 200)), 11)),
  "short stairs": scene(powers, SERIES, 0.02, (u) => power(decibels(20 * stairs(u, 300, 1000)), 11)),
  sawtooth: scene(envelopes, SERIES, 0.02, (u) => envelope(decibels(8 * ((30 * u) % 1)), 11)),
  "red spectrum": scene(powers, [2048], 0.02, (u) => power((u + 0.0003) ** -2, 12)),
  "dense targets": scene(powers, SERIES, 0.3, (u) => power(decibels(6 * wave(u, 7)), 11)),
  "weak targets": scene(powers, SERIES, 0.1, (u) => power(decibels(6 * wave(u, 7)), 7)),
  "in dB": scene(powers, SERIES, 0.02, (u) => inDecibels(power(decibels(-90 + 15 * wave(u, 4)), 11)), {
    decibels: true,
  }),
  "8-bit envelope": scene(envelopes, SERIES, 0.02, (u) => rounded(envelope(2 + 12 * u, 11))),
  gamma: scene(
    () => lib.gamma({ shape: 4 }),
    SERIES,
    0.02,
    (u) => looks(decibels(8 * wave(u, 9) + 6 * stairs(u, 7))),
  ),
  Weibull: scene(
    () => lib.weibull({ shape: 0.7 }),
    SERIES,
    0.02,
    (u) => gained(weibull(0.7), erlang(8, 5))(decibels(10 * wave(u, 6))),
  ),
  "log-normal": scene(
    () => lib.logNormal({ sigma: 0.5 }),
    SERIES,
    0.02,
    (u) => gained(logNormal(0, 0.5), logNormal(2, 0.5))(1 + 9 * stairs(u, 12)),
  ),
  Laplace: scene(lib.laplace, SERIES, 0.02, (u) => offset(laplace(0, 1), 8)(30 * wave(u, 11), 1 + u)),
  "Student's t": scene(
    () => lib.studentT({ df: 5 }),
    SERIES,
    0.02,
    (u) => offset(student5(0), 9)(20 * stairs(u, 9), 2 + wave(u, 3)),
  ),
  "changing spread": scene(readings, SERIES, 0.02, (u) => reading(5 * wave(u, 2), decibels(10 * stairs(u, 20, 50)), 4)),
  "steep baseline": scene(readings, SERIES, 0.02, (u) => reading(1e9 + 300 * wave(u, 60) + 2000 * stairs(u, 10), 1, 4)),
  "dense spikes": scene(readings, SERIES, 0.2, (u) => brighter(10 * wave(u, 5), 1, 4)),
  "coarse readings": scene(readings, SERIES, 0.02, (u) => rounded(reading(100 + 5 * u, 0.8, 5))),
  "rare counts": scene(photons, SERIES, 0.01, (u) => [poisson(0.02 + 0.3 * u), poisson(5)]),
  "flat counts": scene(photons, SERIES, 0.02, () => [poisson(1), poisson(7)]),
  "stepped counts": scene(photons, SERIES, 0.02, (u) => counts(0.5 + 60 * stairs(u, 25) ** 3, 6)),
  "gain in each row": scene(powers, IMAGE, 0.02, (u, v) => power(decibels(15 * stairs(v, 256) + 10 * u), 11)),
  "rows and columns": scene(powers, IMAGE, 0.02, (u, v) =>
    power(decibels(30 * stairs(u, 256) + 10 * stairs(v, 256, 300)), 11),
  ),
  "diagonal ripple": scene(powers, IMAGE, 0.02, (u, v) => power(decibels(4 * wave(u + 0.7 * v, 4)), 11)),
  tiles: scene(readings, IMAGE, 0.02, (u, v) => reading(20 * jagged(Math.floor(3 * u) + 3 * Math.floor(3 * v)), 1, 4)),
  coast: scene(envelopes, IMAGE, 0.02, (u, v) =>
    envelope(decibels(6 * Number(v > 0.3 + 0.4 * u + 0.05 * wave(u, 2))), 11),
  ),
  island: scene(powers, IMAGE, 0.02, (u, v) => power(decibels(6 * disc(u, v, 0.45, 0.55, 0.3) + 5 * u), 11)),
  quadrant: scene(powers, IMAGE, 0.02, (u, v) => power(decibels(12 * Number(u > 0.43 && v > 0.38) + 3 * v), 11)),
  "bright patch": scene(photons, IMAGE, 0.02, (u, v) => counts(10 + 30 * disc(u, v, 0.6, 0.4, 0.25), 5)),
  vignette: scene(
    readings,
    IMAGE,
    0.01,
    (u, v) => rounded(brighter(200 - 150 * ((u - 0.5) ** 2 + (v - 0.4) ** 2), 2 + 2 * u, 4.5)),
    { tail: "upper" },
  ),
  "noisy columns": scene(readings, IMAGE, 0.02, (u) => reading(10 * stairs(u, 256), 1 + 2 * stairs(u, 256, 500), 4)),
  "dark image": scene(photons, IMAGE, 0.01, (u, v) => [poisson(0.1 + 2 * u * v), poisson(9)]),
  "extended objects": scene(
    readings,
    IMAGE,
    (u, v) => disc((8 * u) % 1, (8 * v) % 1, 0.5, 0.5, 0.2 * jagged(Math.floor(8 * u) + 8 * Math.floor(8 * v))),
    (u, v) => brighter(30 * u * v, 1, 4),
    { tail: "upper" },
  ),
  bands: scene(
    powers,
    SERIES,
    (u) => Number((64 * u) % 1 < 0.028),
    (u) => power(decibels(10 * wave(u, 3)), 11),
  ),
  "passing tones": scene(
    powers,
    IMAGE,
    (u, v) => Number(stairs(u, 256, 700) < 0.06 && Math.abs(v - stairs(u, 256, 90)) < 0.2),
    (u) => power(decibels(10 * u), 11),
  ),
  "16 frames": scene(powers, [16, 4096], 0.02, (u) => power(decibels(10 * wave(u, 20) + 4 * stairs(u, 4096)), 12)),
  "6 frames": scene(powers, [6, 8192], 0.02, (u) => power(decibels(10 * wave(u, 20)), 11)),
  "3 channels": scene(readings, [20000, 3], 0.02, (u, v) => reading(100 * u + 8 * wave(v, 6), 1 + 3 * u, 4)),
  "small image": scene(readings, [24, 20], 0.02, (u, v) => reading(6 * u + 3 * v, 1, 5)),
  "short series": scene(powers, [200], 0.03, (u) => power(decibels(12 * u), 13)),
};
