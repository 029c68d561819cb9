// Fisher scoring for the strata's parameters. Each step smooths one parameter across the strata, with the rest held.
import { clamp } from "../../numeric.js";
import { type Frame, levelOf } from "./levels.js";
import type { Observations } from "./priors/prior.js";
import { AS_STATED, type Level, type Spans, spread } from "./recount.js";
import {
  EXPECTED,
  GRADIENT,
  INFORMATION,
  PARAMETERS,
  type Scoring,
  SEEN,
  SHARE,
  SHIFT,
  SIDE,
  STRENGTH,
  STRETCH,
  SUMS,
  scoreStratum,
} from "./scores.js";
import { PARTS, type Shape, STRENGTHS } from "./shape.js";
import { smooth } from "./smooth.js";

export interface Sample {
  spans: readonly Spans[];
  ranks: Observations["ranks"];
}

/** For each parameter: a typical effect, the longest step, the nats that varying costs, and an error that never shrinks. */
const TRAITS = [
  { unit: 1, step: 2, cost: 2.5, misfit: 0.01 },
  { unit: 0.7, step: 1, cost: 3, misfit: 0.01 },
  { unit: 1, step: 1.5, cost: 3, misfit: 0.01 },
  { unit: 0.3, step: 0.6, cost: 4, misfit: 0.02 },
  { unit: 0.15, step: 0.3, cost: 4, misfit: 0.015 },
];
/** A parameter whose log odds of varying are below this is taken to be the same everywhere. */
const IDLE = -2;
const MOST_STEPS = 30;
/** The climb ends when a step's squared length, in standard errors, is below this. */
const SETTLED = 0.3;
/** Keeps the weights finite, and a stratum from being all signal for certain. */
const MOST_LOG_WEIGHT = 14;

export class Climb {
  /** For each parameter, its value in each stratum, and the log odds that it varies. */
  readonly theta: Float64Array[];
  readonly evidence: number[] = TRAITS.map(() => -Infinity);
  /** The posterior variance of each stratum's log odds. */
  doubt: Float64Array;
  readonly #sample: Sample;
  readonly #scoring: Scoring;
  readonly #frame: Frame | undefined;
  readonly #base = new Float64Array(PARTS).fill(1);
  readonly #counts: Float64Array;
  readonly #sums: Float64Array;

  /** With `levels`, the noise may move too. */
  constructor(
    sample: Sample,
    shape: Shape,
    levels?: { frame: Frame; scores?: readonly Float64Array[]; start?: readonly Float64Array[] },
  ) {
    const { length } = sample.spans;
    this.theta = TRAITS.map((_, d) =>
      d >= SHIFT && levels?.start ? levels.start[d].slice() : new Float64Array(length),
    );
    this.doubt = new Float64Array(length);
    this.#sample = sample;
    this.#frame = levels?.frame;
    this.#counts = new Float64Array(length * shape.noise.length);
    this.#sums = new Float64Array(length * SUMS);
    const sums = new Float64Array(SUMS);
    const one = shape.noise.map(() => 1e-300);
    scoreStratum({ shape, pivots: [0, 0] }, one, this.#base, sums);
    const pivot = (d: number): number => sums[INFORMATION + d] / sums[INFORMATION] || 0;
    this.#scoring = { shape, pivots: [pivot(STRENGTH), pivot(SIDE)], levels: levels?.scores };
    this.#recount();
  }

  get shape(): Shape {
    return this.#scoring.shape;
  }

  /** Each stratum's counts in the shape's bins. */
  get counts(): Float64Array {
    return this.#counts;
  }

  level(s: number): Level {
    return this.#frame ? levelOf(this.#frame, this.theta[SHIFT][s], this.theta[STRETCH][s]) : AS_STATED;
  }

  /** Writes the weights of the parts in stratum s. */
  weights(s: number, into: Float64Array = new Float64Array(PARTS)): Float64Array {
    const [share, strength, side] = [this.theta[SHARE][s], this.theta[STRENGTH][s], this.theta[SIDE][s]];
    const { pivots } = this.#scoring;
    for (let k = 0; k < PARTS; k++) {
      const log = share + strength * ((k % STRENGTHS) - 1 - pivots[0]) + side * ((k < STRENGTHS ? -1 : 1) - pivots[1]);
      into[k] = this.#base[k] * Math.exp(clamp(log, -MOST_LOG_WEIGHT, MOST_LOG_WEIGHT));
    }
    return into;
  }

  /** Climbs until it settles, or until `isFutile`. With `reshapes`, the parts' common weights are free too. */
  run(isFutile: (step: number) => boolean, reshapes = false): this {
    const free = [SHARE, STRENGTH];
    if (this.shape.split.parting > -Infinity) free.push(SIDE);
    if (this.#scoring.levels) free.push(...(this.#frame?.shifts ? [SHIFT, STRETCH] : [STRETCH]));
    for (let step = 0; step < MOST_STEPS; step++) {
      this.#score();
      let length = 0;
      for (const d of free) length += this.#update(d);
      if (this.#scoring.levels) this.#recount();
      if (length < SETTLED || isFutile(step)) break;
      if (reshapes) this.#reshape();
    }
    return this;
  }

  #recount(): void {
    const { x, noise, signal } = this.shape;
    const density = noise.map((mass, j) => {
      const perUnit =
        (mass + signal[STRENGTHS * j] + signal[STRENGTHS * j + 1] + signal[STRENGTHS * j + 2]) / (x[j + 1] - x[j]);
      return perUnit < Infinity ? perUnit : 0;
    });
    this.#counts.fill(0);
    for (const [s, spans] of this.#sample.spans.entries())
      spread(spans, this.level(s), x, density, this.#counts, s * noise.length);
  }

  #score(): void {
    const [bins, weights] = [this.shape.noise.length, new Float64Array(PARTS)];
    for (let s = 0; s < this.doubt.length; s++) {
      const counts = this.#counts.subarray(s * bins, (s + 1) * bins);
      scoreStratum(this.#scoring, counts, this.weights(s, weights), this.#sums.subarray(s * SUMS, (s + 1) * SUMS));
    }
  }

  /** One step of EM for the parts' common weights. */
  #reshape(): void {
    this.#score();
    for (let k = 0; k < PARTS; k++) {
      let [seen, expected] = [0.1, 0.1];
      for (let at = k; at < this.#sums.length; at += SUMS)
        [seen, expected] = [seen + this.#sums[at + SEEN], expected + this.#sums[at + EXPECTED]];
      this.#base[k] *= seen / expected;
    }
  }

  /** Moves parameter d, and the gradients with it. Returns the step's squared length. */
  #update(d: number): number {
    const { unit, step, cost, misfit } = TRAITS[d];
    const [theta, sums] = [this.theta[d], this.#sums];
    // The scores are for a shift of the values after their stretch is undone.
    const rate = (s: number): number => (d === SHIFT ? Math.exp(-this.theta[STRETCH][s]) : 1);
    const [value, precision] = [theta.slice(), theta.slice()];
    for (let s = 0; s < theta.length; s++) {
      const information = Math.max(sums[s * SUMS + INFORMATION + (PARAMETERS + 1) * d], 1e-12);
      value[s] = (theta[s] + sums[s * SUMS + GRADIENT + d] / information / rate(s)) / unit;
      precision[s] = (unit * rate(s)) ** 2 / (1 / information + misfit * misfit);
    }
    const { mean, variance, evidence } = smooth({ value, precision, ranks: this.#sample.ranks }, cost);
    this.evidence[d] = evidence;
    if (d === SHARE) this.doubt = variance;
    if (evidence < IDLE && (d === STRENGTH || d === SIDE)) mean.fill(0);
    let length = 0;
    for (let s = 0; s < theta.length; s++) {
      const change = clamp(rate(s) * (unit * mean[s] - theta[s]), -step, step);
      theta[s] += change / rate(s);
      for (let e = 0; e < PARAMETERS; e++)
        sums[s * SUMS + GRADIENT + e] -= sums[s * SUMS + INFORMATION + PARAMETERS * e + d] * change;
      length += precision[s] * (change / rate(s) / unit) ** 2;
    }
    return length;
  }
}
