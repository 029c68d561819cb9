// Problems in which a side variable says something about which values are signal.
// The peers' recorded scores hold for exactly these samples.
import { mix, normal } from "../laws.mjs";

export const logistic = (u) => 1 / (1 + Math.exp(-u));
export const evenly = (random) => random.uniform();
export const eitherSign = (mean, sd) => mix([0.5, normal(-mean, sd)], [0.5, normal(mean, sd)]);
export const readCount = (random) => Math.exp(4 + 2 * random.normal());
export const bump = (c, centre, width) => Math.exp(-0.5 * ((c - centre) / width) ** 2);
const TISSUES = [0.01, 0.01, 0.02, 0.02, 0.02, 0.05, 0.05, 0.1, 0.1, 0.2, 0.4, 0.6];

// `side` draws the side variable, and `share` and `signal` give the signal's share and law of z there.
// `given` is what every method sees: z itself, or its upper-tail or two-sided p-value.
export const league = {
  rising: { given: "upper", side: evenly, share: (c) => logistic(5 * c - 5), signal: () => normal(2.6, 1.1) },
  "read-counts": {
    given: "two-sided",
    side: readCount,
    share: () => 0.2,
    signal: (c) => normal(0, Math.hypot(1, 5 * Math.sqrt(c / (c + 300)))),
  },
  "hot-spot": {
    given: "upper",
    side: evenly,
    share: (c) => 0.01 + 0.6 * bump(c, 0.6, 0.04),
    signal: () => normal(2.8, 1),
  },
  tissues: {
    given: "two-sided",
    side: (random) => `tissue-${Math.floor(12 * random.uniform())}`,
    share: (c) => TISSUES[c.slice(7)],
    signal: () => eitherSign(2.8, 1.2),
  },
  "sign-turns": {
    given: "z",
    side: evenly,
    share: () => 0.12,
    signal: (c) => mix([1 - logistic(12 * c - 6), normal(-2.7, 1.1)], [logistic(12 * c - 6), normal(2.7, 1.1)]),
  },
  useless: { given: "two-sided", side: evenly, share: () => 0.1, signal: () => eitherSign(3, 1.2) },
};
