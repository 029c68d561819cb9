// Lets strata lean on each other. Each has a Gaussian observation of one parameter. Several priors compete for them, from
// "the same everywhere" to "each its own", and the estimate is their average by evidence.
import { columns, logSum } from "../../numeric.js";
import { groupPriors } from "./priors/groups.js";
import { type Observations, type Prior, type Ranks, single } from "./priors/prior.js";
import { trendPrior } from "./priors/trends.js";
import { walkPriors } from "./priors/walks.js";

export interface Smoothed {
  mean: Float64Array;
  variance: Float64Array;
  /** The log of the odds that the parameter varies at all. */
  evidence: number;
}

/** A prior this many nats behind the best has no say. */
const BEHIND = 5;
/** With numbers, the log prior weight of "neighbours have nothing in common". */
const UNORDERED = Math.log(0.08);
/** That is seldom so, and only one in this many of its priors is tried. */
const UNORDERED_STRIDE = 3;

const discounted = (priors: Prior[], nats: number): Prior[] =>
  priors.map(({ evidence, addTo }) => ({ evidence: evidence - nats, addTo }));

/** `cost` is the nats by which "the same everywhere" is favoured beforehand. */
export function smooth(observations: Observations, ranks: Ranks | undefined, cost: number): Smoothed {
  const varying = ranks
    ? [
        trendPrior(observations, ranks),
        ...walkPriors(observations, ranks),
        ...discounted(groupPriors(observations, UNORDERED_STRIDE), -UNORDERED),
      ]
    : groupPriors(observations);
  const constant = single(observations);
  const all = [constant, ...discounted(varying, cost)];
  const best = Math.max(...all.map(({ evidence }) => evidence));
  const heard = all.filter(({ evidence }) => evidence > best - BEHIND);
  const total = logSum(heard.map(({ evidence }) => evidence));
  const { length } = observations.value;
  const [mean, variance] = columns(length, length);
  for (const { evidence, addTo } of heard) addTo(Math.exp(evidence - total), mean, variance);
  for (let s = 0; s < length; s++) variance[s] = Math.max(0, variance[s] - mean[s] * mean[s]);
  return { mean, variance, evidence: logSum(varying.map(({ evidence }) => evidence)) - cost - constant.evidence };
}
