// The search for mixtures that the evidence supports: add a component, try its variations, and go on while that pays.
import { logSum } from "../../numeric.js";
import { type Bins, type Fitter, type Mixture, MOST_COMPONENTS, type Refined, withFitter } from "./fitter.js";
import { BACKGROUND, component, GAUSSIAN, noiseKind, noisePull, SIGNAL_PULL } from "./kinds.js";
import { grown, lookalikes, split } from "./moves.js";

/** Nats of evidence that each component must pay, besides its priors. */
const COMPONENT_COST = 2.1;
/**
 * Nats that each value called signal costs, and the most that all can. In a large sample, this keeps the search from
 * a component that fits a little better by holding a copy of the noise.
 */
const SIGNAL_COST = 1e-3;
const MOST_SIGNAL_COST = 300;
/** A handful of values pays for a component as if there were this many more. */
const FEW = 100;
/** A candidate this many nats behind the best is not worth refining further, nor trying in other kinds. */
const BEHIND = 5;
/** A proposal that gains fewer nats than this would have no weight. */
const LEAST_GAIN = 1.5;
/** A round must gain this many nats for the search to go on. */
const LEAST_PROGRESS = 0.2;
/** Up to these numbers of signal components, the search tries other kinds, splits, and dropping one. */
const MOST_TO_RESHAPE = 2;
const MOST_TO_SPLIT = 3;
const MOST_TO_PRUNE = 6;
/** Two candidates of the same kinds whose evidence differs by less are one. */
const SAME_EVIDENCE = 0.15;
/** Refinements slow down as the square of the components. Past this sum of squares the search stops where it is. */
const MOST_EFFORT = 60_000;

const kindsWeight = (mixture: Mixture): number => mixture.reduce((sum, { kind }) => sum + kind.logWeight, 0);

export interface Candidates {
  /** Mixtures for some bins, each with its log evidence. */
  list: readonly Refined[];
  /** The sum of the bins' counts, and the part of the noise that they stand for. */
  n: number;
  seen: number;
}

/** The candidates met so far. */
class Pool {
  readonly candidates: Refined[] = [];
  best = -Infinity;
  effort = 0;
  readonly #fitter: Fitter;
  readonly #n: number;
  readonly #costOfComponent: number;

  constructor(fitter: Fitter) {
    const { n } = fitter;
    this.#fitter = fitter;
    this.#n = n + Number.MIN_VALUE;
    // A component's prior spreads over the log counts from 1 to n.
    this.#costOfComponent = COMPONENT_COST + Math.log(Math.log(n + FEW)) + SIGNAL_PULL * Math.log(n + FEW);
  }

  add(start: Mixture): Refined {
    const { seen } = this.#fitter;
    // The noise's prior pulls on the count that is seen, so that a hole earns nothing by what it hides.
    let logPrior = kindsWeight(start) + noisePull(this.#n) * Math.log(seen);
    for (let k = 1; k < start.length; k++) logPrior += Math.log(k) - this.#costOfComponent; // k! orderings
    const candidate = this.#fitter.refine(start, this.best - BEHIND - logPrior);
    const signalShare = Math.max(0, 1 - (seen * Math.exp(candidate.mixture[0].logCount)) / this.#n);
    candidate.evidence += logPrior - Math.min(SIGNAL_COST * this.#n, MOST_SIGNAL_COST) * signalShare;
    const isTwin = ({ mixture, evidence }: Refined): boolean =>
      Math.abs(evidence - candidate.evidence) < SAME_EVIDENCE &&
      Math.abs(kindsWeight(mixture) - kindsWeight(start)) < 1e-9;
    const isNew = candidate.evidence > -Infinity && !this.candidates.some(isTwin);
    if (isNew || this.candidates.length === 0) this.candidates.push(candidate);
    if (candidate.evidence > this.best) this.best = candidate.evidence;
    this.effort += start.length ** 2;
    return candidate;
  }

  /** The best of `rival` and the candidates from some starts. */
  bestOf(rival: Refined, starts: readonly Mixture[]): Refined {
    let best = rival;
    for (const start of starts) {
      const candidate = this.add(start);
      if (candidate.evidence > best.evidence) best = candidate;
    }
    return best;
  }
}

/** Tries each Gaussian, the newest first, as a component of another kind. */
function reshape(pool: Pool, from: Refined): Refined {
  let current = from;
  for (let k = from.mixture.length - 1; k > 0; k--) {
    const { mixture, evidence } = current;
    const behind = k === mixture.length - 1 ? BEHIND - 1 : BEHIND / 2;
    if (mixture[k].kind !== GAUSSIAN || evidence < pool.best - behind) continue;
    current = pool.bestOf(
      current,
      lookalikes(mixture[k]).map((other) => mixture.with(k, other)),
    );
  }
  return current;
}

/** The nearest mode to one mixture, with the evidence that a search would give it. */
export const weigh = (bins: Bins, start: Mixture): Refined =>
  withFitter(bins, BACKGROUND, (fitter) => new Pool(fitter).add(start));

/** The first candidate is the noise alone. */
export function search(bins: Bins): Candidates {
  return withFitter(bins, BACKGROUND, (fitter) => {
    const { n, seen } = fitter;
    const pool = new Pool(fitter);
    const logCount = Math.log((n + noisePull(n)) / seen);
    let current = pool.add([component(noiseKind(n), logCount)]);
    let plain = current; // the same before any change of kind
    for (let before = -Infinity; pool.best > before + LEAST_PROGRESS; ) {
      before = pool.best;
      const proposals = fitter.propose(current.mixture, LEAST_GAIN);
      if (!proposals.length || current.mixture.length >= MOST_COMPONENTS || pool.effort > MOST_EFFORT) break;
      const halves = plain.mixture.length - 1 <= MOST_TO_SPLIT && split(plain.mixture);
      plain = pool.bestOf(pool.add(grown(current.mixture, proposals)), halves ? [halves] : []);

      // A new component can leave an older one with nothing to do.
      const { mixture } = plain;
      if (mixture.length - 1 > 2 && mixture.length - 1 <= MOST_TO_PRUNE && plain.evidence > pool.best - BEHIND) {
        const pruned = pool.bestOf(
          plain,
          mixture.slice(1, -1).map((_, k) => mixture.toSpliced(k + 1, 1)),
        );
        if (pruned.evidence > before + LEAST_PROGRESS) plain = pruned;
      }
      current = plain.mixture.length - 1 <= MOST_TO_RESHAPE ? reshape(pool, plain) : plain;
    }
    return { list: pool.candidates, n, seen };
  });
}

export const likeliest = ({ list }: Candidates): Refined => list.reduce((a, b) => (b.evidence > a.evidence ? b : a));

/** The log of the candidates' summed evidence. */
export const totalEvidence = ({ list }: Candidates): number => logSum(list.map(({ evidence }) => evidence));
