// Seeded values with a side variable, and what a rule makes of them.
import { fit, normal } from "../../src/index.js";
import { createRandom, draw, laws, score } from "../../src/simulate/index.js";

export const unit = normal();
export const logistic = (u) => 1 / (1 + Math.exp(-u));
export const among = (groups) => (random) => `g${Math.floor(groups * random())}`;
export const upperP = (z) => unit.cdf(-z);

/** `side` draws a side value. There the signal has this `share` and `mean`, and `seen` makes a value of each z. */
export function sample({
  n = 10_000,
  seed = 1 as number | string,
  side = (random, _z): unknown => random(),
  share = (c) => logistic(5 * c - 5),
  mean = (_c) => 3,
  seen = (z, _c, _isSignal) => z,
}) {
  const random = createRandom(`side/${seed}`);
  const noise = draw(laws.normal(), n, seed);
  const by = Array.from(noise, (z) => side(random, z));
  const truth = Uint8Array.from(by, (c) => Number(random() < share(c)));
  return { values: noise.map((z, i) => seen(z + truth[i] * mean(by[i]), by[i], truth[i])), by, truth };
}

/** The model, and its true calls and share of false ones at FDR 0.1, with the side variable and `without`. */
export function compare({ values, by, truth }, options = {}) {
  const play = (side) => {
    const model = fit(values, { noise: unit, ...options, by: side });
    const { calls, falseCalls } = score(model.classify(values, { by: side, fdr: 0.1 }), truth);
    return { model, found: calls - falseCalls, fdr: falseCalls / Math.max(1, calls) };
  };
  return { ...play(by), without: play(undefined) };
}

export const plain = (saved) => JSON.parse(JSON.stringify(saved));
