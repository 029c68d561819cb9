// Side variables that the league lacks. No peer was run on them, so they are scored against the fit without `by`.
// `level` gives the shift and scale of all the values at a side value, and `width` the deviation of the noise's z alone.
import { normal } from "../laws.mjs";
import { createRandom } from "../random.mjs";
import { bump, eitherSign, evenly, logistic, readCount } from "./league.mjs";

const DAY = 864e5;
const START = 1.75e12;
const time = (days) => (random) => START + Math.floor(days * DAY * random.uniform());
const among = (groups) => (random) => `g${Math.floor(groups * random.uniform())}`;
const strong = () => eitherSign(3, 1);

/** A draw that is always the same for one group. */
function trait(key, draw) {
  const known = new Map();
  return (name) => {
    if (!known.has(name)) known.set(name, draw(createRandom(`${key}/${name}`)));
    return known.get(name);
  };
}

const sensorLevel = trait("level", (r) => [0.35 * r.normal(), Math.exp(0.2 * r.normal())]);

export const others = {
  "daily rhythm": {
    given: "z",
    side: time(4),
    share: (t) => logistic(-3 + 2 * Math.sin((2 * Math.PI * t) / DAY)),
    signal: strong,
  },
  "burst in time": {
    given: "z",
    side: time(1),
    share: (t) => (Math.abs((t - START) / DAY - 0.3) < 0.02 ? 0.7 : 0.003),
    signal: () => normal(3, 1),
  },
  "two bands": {
    given: "upper",
    side: evenly,
    share: (c) => 0.01 + 0.5 * bump(c, 0.2, 0.02) + 0.3 * bump(c, 0.75, 0.08),
    signal: () => normal(2.8, 1),
  },
  "both ends, huge": {
    given: "two-sided",
    side: (r) => 1e200 * r.normal() ** 3,
    share: (c) => logistic(-4.5 + 1.8 * Math.abs(Math.cbrt(c / 1e200))),
    signal: strong,
  },
  "another study's p": {
    given: "upper",
    side: (r) => r.uniform() ** (r.uniform() < 0.05 ? 40 : 1),
    share: (p) => (p < 1e-3 ? 0.7 : 0.01),
    signal: () => normal(2.5, 1),
  },
  "heavy ties": {
    given: "two-sided",
    side: (r) => Math.floor(r.uniform() ** -0.8) - 1,
    share: (k) => logistic(-3.5 + 1.3 * Math.log1p(Math.min(k, 30))),
    signal: strong,
  },
  "codes as numbers": {
    given: "z",
    side: (r) => Math.floor(20 * r.uniform()),
    share: trait("code", (r) => logistic(-3 + 1.5 * r.normal())),
    signal: strong,
  },
  "2,000 small groups": {
    given: "two-sided",
    side: among(2000),
    share: trait("small", (r) => logistic(-3 + 1.8 * r.normal())),
    signal: strong,
  },
  "500 groups, a tenth rich": {
    given: "upper",
    side: among(500),
    share: trait("rich", (r) => (r.uniform() < 0.1 ? 0.7 : 0.002)),
    signal: () => normal(2.5, 1),
  },
  "one group of 50, few hits": {
    given: "z",
    side: among(50),
    share: (g) => (g === "g7" ? 0.2 : 0),
    signal: () => normal(3.5, 1),
  },
  "2,000 useless groups": { given: "z", side: among(2000), share: () => 0.1, signal: strong },
  "weak signal rises": { given: "z", side: evenly, share: (c) => logistic(5 * c - 4.5), signal: () => normal(2, 1) },
  "strength rises": { given: "z", side: evenly, share: () => 0.15, signal: (c) => eitherSign(1.5 + 3 * c, 1) },
  "40 sensors' levels": {
    given: "z",
    side: among(40),
    share: () => 0.03,
    signal: () => eitherSign(4, 1),
    level: sensorLevel,
  },
  "levels and shares": {
    given: "z",
    side: among(8),
    share: trait("both", (r) => logistic(-3 + 1.3 * r.normal())),
    signal: () => normal(3.5, 1),
    level: sensorLevel,
  },
  "one wide sensor of 10": {
    given: "z",
    side: among(10),
    share: () => 0.03,
    signal: () => eitherSign(4, 1),
    level: (g) => [0, g === "g0" ? 2 : 1],
  },
  "level drifts": {
    given: "z",
    side: time(1),
    share: () => 0.02,
    signal: () => eitherSign(4, 1),
    level: (t) => [0.8 * Math.sin((6 * (t - START)) / DAY), 1],
  },
  "noise widens": {
    given: "z",
    side: evenly,
    share: () => 0.02,
    signal: () => eitherSign(4, 1),
    level: (c) => [0, 0.7 + 0.8 * c],
  },
  "low counts, cautious p": {
    given: "two-sided",
    side: readCount,
    share: (c) => (0.25 * c) / (c + 50),
    signal: strong,
    width: (c) => 1 - 0.6 / (1 + c / 10),
  },
  "low counts, bold p": {
    given: "two-sided",
    side: readCount,
    share: (c) => (0.25 * c) / (c + 50),
    signal: strong,
    width: (c) => 1 + 0.5 / (1 + c / 10),
  },
  "bold p, no signal": {
    given: "two-sided",
    side: readCount,
    share: () => 0,
    signal: strong,
    width: (c) => 1 + 0.5 / (1 + c / 10),
  },
};
