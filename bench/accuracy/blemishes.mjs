// Noise that is not quite as stated: seeded blemishes of every kind, on several families, alone and combined.
import { createRandom } from "./random.mjs";

const sum = (count, draw) => Array.from({ length: count }, draw).reduce((a, b) => a + b);
const between = (r, low, high) => low + (high - low) * r.uniform();
const pick = (r, choices) => choices[Math.floor(choices.length * r.uniform())];
const wait = (r) => -Math.log(r.uniform());

/** Each family's stated noise, as `parseNoise` reads it, and a draw from it. `level` moves a draw by a gain and offset. */
export const families = {
  normal: {
    stated: "normal:mean=20,sd=3",
    draw: (r) => 20 + 3 * r.normal(),
    level: (x, g, d) => 20 + g * (x - 20) + 3 * d,
  },
  laplace: { stated: "laplace", draw: (r) => wait(r) - wait(r), level: (x, g, d) => g * x + d },
  student: {
    stated: "student-t:df=8",
    draw: (r) => r.normal() / Math.sqrt(sum(4, () => wait(r)) / 4),
    level: (x, g, d) => g * x + d,
  },
  gamma: { stated: "gamma:shape=3,scale=5", draw: (r) => 5 * sum(3, () => wait(r)), level: (x, g) => g * x },
  rayleigh: { stated: "rayleigh:sigma=4", draw: (r) => 4 * Math.sqrt(2 * wait(r)), level: (x, g) => g * x },
  power: { stated: "exponential:scale=7", draw: (r) => 7 * wait(r), level: (x, g) => g * x },
  latency: { stated: "log-normal:mu=4,sigma=0.5", draw: (r) => Math.exp(4 + r.normal() / 2), level: (x, g) => g * x },
  "p-values": { stated: "p-values", draw: (r) => r.uniform(), isLow: true },
};

const rounder = (step, round) => (x) => round(x / step) * step;
/** A step of up to a third of the noise's width. Coarser p-values would hide any signal. */
const stepFor = (r, at, { isLow }) =>
  isLow ? pick(r, [0.001, 0.002]) : Number(((at(0.5) - at(-0.5)) * between(r, 0.03, 0.3)).toPrecision(1));
const without = (test) => (x, r) => (test(x, r) ? Number.NaN : x);

/**
 * Each makes a change `(x, random) => x`, which gives NaN for a value that is lost. `at(z)` is the noise's value
 * at a z-score that grows towards the signal.
 */
export const blemishes = {
  level(r, _, { level }) {
    const [gain, offset] = [1.6 ** between(r, -1, 1), pick(r, [0, between(r, -0.8, 0.8)])];
    return (x) => (level ? level(x, gain, offset) : x);
  },
  hole(r, at) {
    const from = between(r, -1.5, 0.8);
    const [a, b] = [at(from), at(from + between(r, 0.1, 0.7))];
    return without((x) => (x - a) * (x - b) < 0);
  },
  dip(r, at) {
    const [from, loss] = [between(r, -1.5, 0.5), between(r, 0.3, 0.8)];
    const [a, b] = [at(from), at(from + between(r, 0.2, 0.9))];
    return without((x, r) => (x - a) * (x - b) < 0 && r.uniform() < loss);
  },
  "cut-off"(r, at) {
    const [a, b] = pick(r, [
      [at(between(r, -2, 0.8)), at(30)],
      [at(-between(r, 1.3, 2.6)), at(between(r, 1.3, 2.6))],
    ]);
    return without((x) => (x - a) * (x - b) > 0);
  },
  "roll-off"(r, at) {
    const knee = between(r, -1.8, -0.6);
    const way = Math.sign(at(1) - at(0));
    return without((x, r) => way * x < way * at(knee + r.normal() / 2));
  },
  pile(r, at) {
    const [x0, share] = [at(between(r, -1.2, 1.2)), between(r, 0.02, 0.4)];
    return (x, r) => (r.uniform() < share ? x0 : x);
  },
  hump(r, at) {
    const [z, width, share] = [between(r, -0.6, 0.6), between(r, 0.05, 0.4), between(r, 0.05, 0.3)];
    return (x, r) => (r.uniform() < share ? at(z + width * r.normal()) : x);
  },
  rounding: (r, at, law) => rounder(stepFor(r, at, law), pick(r, [Math.round, Math.floor, Math.ceil, Math.trunc])),
  strays(r, at, law) {
    const [round, share] = [rounder(stepFor(r, at, law), Math.round), pick(r, [0.001, 0.02, 0.3, 0.7])];
    return (x, r) => (r.uniform() < share ? x : round(x));
  },
  comb(r, at, law) {
    const step = stepFor(r, at, law) / 2;
    const [first, second] = [rounder(step * between(r, 1.05, 1.6), Math.round), rounder(step, Math.round)];
    return (x) => second(first(x));
  },
};

/**
 * `n` values of a family with the named blemishes, of which `share` are signal at about the z-score `z`. `noise` is the stated
 * model, which places the blemishes and the signal.
 */
export function drawBlemished(family, noise, names, { n, share, seed, z = 6.5 }) {
  const r = createRandom(seed);
  const law = families[family];
  const stated = (z) => noise.fromZ(law.isLow ? -z : z);
  const level = names.includes("level") ? blemishes.level(r, stated, law) : (x) => x;
  const at = (z) => level(stated(z));
  const changes = [level, ...names.filter((name) => name !== "level").map((name) => blemishes[name](r, at, law))];
  function drawNoise() {
    for (;;) {
      const x = changes.reduce((value, change) => (Number.isNaN(value) ? value : change(value, r)), law.draw(r));
      if (!Number.isNaN(x)) return law.isLow ? Math.min(x, 1) : x;
    }
  }
  const truth = Uint8Array.from({ length: n }, () => r.uniform() < share);
  return { truth, values: Float64Array.from(truth, (isSignal) => (isSignal ? at(z + r.normal() / 2) : drawNoise())) };
}
