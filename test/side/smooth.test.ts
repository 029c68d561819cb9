// The priors over strata, against Gaussian algebra on whole covariance matrices.
import { expect, test } from "vitest";
import { LEVEL_VARIANCE } from "../../src/fit/side/priors/prior.js";
import { AMPLITUDE_VARIANCE, listFeatures, trendPrior } from "../../src/fit/side/priors/trends.js";
import { WALKS, walkPriors } from "../../src/fit/side/priors/walks.js";
import { smooth } from "../../src/fit/side/smooth.js";
import { draw, laws } from "../../src/simulate/index.js";
import { logDeterminant } from "../naive.js";
import { unit } from "./samples.js";

function strata(length, truth, seed = 1) {
  const precision = draw(laws.uniform({ min: 2, max: 30 }), length, seed);
  const rank = precision.map((_, s) => (s + 0.5) / length);
  const value = draw(laws.normal(), length, seed).map((z, s) => truth(rank[s]) + z / Math.sqrt(precision[s]));
  return { observations: { value, precision }, ranks: [rank, rank.map((p) => qnorm(p))] as const };
}

function qnorm(p) {
  let z = 0;
  for (let i = 0; i < 40; i++) z -= (unit.cdf(z) - p) / unit.pdf(z);
  return z;
}

function solve(matrix, right) {
  const rows = matrix.map((row, i) => [...row, right[i]]);
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[i] / pivot[i];
      for (const k of row.keys()) row[k] -= factor * pivot[k];
    }
  }
  return rows.map((row, i) => row.at(-1) / row[i]);
}

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);

/** The evidence, and each stratum's posterior mean and mean square, if θ has this covariance. */
function naive({ value, precision }, covariance) {
  const all = [...value.keys()];
  const prior = all.map((s) => all.map((t) => covariance(s, t)));
  const seen = prior.map((row, s) => row.with(s, row[s] + 1 / precision[s]));
  const pull = solve(seen, value);
  const mean = prior.map((row) => dot(row, pull));
  return {
    evidence: -0.5 * (dot(pull, value) + logDeterminant(seen) + precision.reduce((sum, h) => sum + Math.log(h), 0)),
    mean,
    square: prior.map((row, s) => mean[s] ** 2 + row[s] - dot(row, solve(seen, row))),
  };
}

function expectPosterior(prior, wanted, digits) {
  const [mean, square] = [0, 0].map(() => new Float64Array(wanted.mean.length));
  prior.addTo(1, mean, square);
  for (const s of mean.keys()) {
    expect(mean[s]).toBeCloseTo(wanted.mean[s], digits);
    expect(square[s]).toBeCloseTo(wanted.square[s], digits);
  }
}

const { observations, ranks } = strata(11, (rank) => 1 + Math.sin(5 * rank));

test("Kalman's filter and smoother give each walk's evidence and posterior", () => {
  const at = ranks[0].map((rank) => rank - ranks[0][0]);
  const gaps = walkPriors(observations, ranks).map((prior, k) => {
    const { rough, bending, slope } = WALKS[k];
    const wanted = naive(observations, (s, t) => {
      const [early, late] = [Math.min(at[s], at[t]), Math.max(at[s], at[t])];
      return LEVEL_VARIANCE + slope * early * late + rough * early + (bending * early ** 2 * (3 * late - early)) / 6;
    });
    expectPosterior(prior, wanted, 5);
    return prior.evidence - wanted.evidence;
  });
  // All that is left is the weight of a walk among the priors.
  for (const gap of gaps) expect(gap).toBeCloseTo(gaps[0], 5);
});

test("the trends' prior is the average of its features by their evidence", () => {
  const each = listFeatures(ranks).map(({ form, offset, from, to, logWeight }) => {
    const at = (s) => (s >= from && s < to ? form[s + offset] : 0);
    const posterior = naive(observations, (s, t) => LEVEL_VARIANCE + AMPLITUDE_VARIANCE * at(s) * at(t));
    return { ...posterior, weight: Math.exp(posterior.evidence + logWeight) };
  });
  const total = each.reduce((sum, { weight }) => sum + weight, 0);
  const average = (key) =>
    ranks[0].map((_, s) => each.reduce((sum, one) => sum + (one.weight / total) * one[key][s], 0));
  const prior = trendPrior(observations, ranks);
  expect(prior.evidence).toBeCloseTo(Math.log(total), 8);
  expectPosterior(prior, { mean: average("mean"), square: average("square") }, 3);
});

test.each([
  ["constant", () => 0.7, false],
  ["a slope", (rank) => 2 * rank, true],
  ["a step", (rank) => (rank > 0.7 ? 2 : 0), true],
  ["a wave", (rank) => Math.sin(12 * rank), true],
])("smoothing finds whether %s varies, and beats the strata's own estimates", (_, truth, varies) => {
  const { observations, ranks } = strata(60, truth, 2);
  const error = (estimates) => estimates.reduce((sum, x, s) => sum + (x - truth(ranks[0][s])) ** 2, 0);
  const [ordered, unordered] = [ranks, undefined].map((given) => smooth(observations, given, 3));
  expect([ordered.evidence > 0, unordered.evidence > 0]).toEqual([varies, varies]);
  expect(error(ordered.mean)).toBeLessThan(error(observations.value) / 2);
  expect(error(unordered.mean)).toBeLessThan(1.05 * error(observations.value));
});
