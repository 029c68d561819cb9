// Fisher scoring for the strata's parameters. Each step smooths one parameter across the strata, with the rest held.
import { clamp, columns } from "../../numeric.js";
import { type Frame, type Levels, levelOf } from "./levels.js";
import type { Part } from "./partition.js";
import type { Observations, Ranks } from "./priors/prior.js";
import { AS_STATED, densityAt, type Level, type Spans, spread } from "./recount.js";
import { reshape } from "./reshape.js";
import {
  GRADIENT,
  INFORMATION,
  LEAST_MASS,
  type LevelScores,
  PARAMETERS,
  pivotOf,
  SHARE,
  SHIFT,
  SIDE,
  STRENGTH,
  STRETCH,
  SUMS,
  scorer,
} from "./scores.js";
import { massOf, noiseShareUnder, PARTS, type Shape, STRENGTHS, totalsOf } from "./shape.js";
import { type Smoothed, smooth } from "./smooth.js";

export interface Sample {
  parts: readonly Part[];
  spans: readonly Spans[];
  /** Set if the strata have an order. */
  ranks?: Ranks;
  /** How the noise's level can differ, if it has one. */
  frame?: Frame;
}

/** What a climb frees besides the strata's weights, and when it ends if it has not settled. */
interface Course {
  levels?: LevelScores;
  /** Whether the stretch alone is free, of the levels. */
  holdsShift?: boolean;
  /** Whether the parts' common weights are free. */
  reshapes?: boolean;
  steps?: number;
  isFutile?: (climb: Climb) => boolean;
}

/** For each parameter: a typical effect, the longest step, the nats that varying costs, and an error that never shrinks. */
const TRAITS = [
  { unit: 1, step: 2, cost: 2.5, misfit: 0.01 },
  { unit: 0.7, step: 1, cost: 2, misfit: 0.01 },
  { unit: 1, step: 1.5, cost: 3, misfit: 0.01 },
  { unit: 0.3, step: 0.6, cost: 4, misfit: 0.02 },
  { unit: 0.15, step: 0.3, cost: 4, misfit: 0.015 },
];
/** A parameter whose log odds of varying are below this is taken to be the same everywhere. */
const IDLE = -2;
/** Log odds of varying below which a climb may be given up. */
export const FUTILE = -1;
const MOST_STEPS = 20;
/** The climb ends when a step's squared length, in standard errors, is below `base`, and so much for each stratum and value. */
const SETTLED = { base: 0.15, stratum: 0.004, value: 2e-5 };
/** The shares have settled enough to judge the tilts by when their step is this many times that, or after this many steps. */
const NEARLY_SETTLED = 5;
const PATIENCE = 5;
/** A step is seldom shorter than the last by more than this factor. */
const FASTEST_FALL = 20;
/** What the part taken of a step is multiplied by, when it turns back and when it goes on. */
const PACE = { turning: 0.6, going: 1.3 };
/** Keeps the weights finite, and a stratum from being all signal for certain. */
const MOST_LOG_WEIGHT = 14;
const MOST_TILT = 7;

export class Climb {
  /** For each parameter, its value in each stratum, and the log odds that it varies. */
  readonly theta: Float64Array[];
  readonly evidence: number[] = TRAITS.map(() => -Infinity);
  readonly shape: Shape;
  /** Each stratum's count, and its counts in the shape's bins. */
  readonly sizes: readonly number[];
  readonly counts: Float64Array;
  /** For each parameter, its posterior variance in each stratum. */
  readonly doubt: Float64Array[];
  readonly #sample: Sample;
  readonly #pivot: number;
  /** The mass of each part, and its weight in all the strata. */
  readonly #totals: Float64Array;
  readonly #base = new Float64Array(PARTS).fill(1);
  readonly #sums: Float64Array;
  /** For each parameter and stratum, the part of its last step that was taken, with that step's sign. */
  readonly #paces: Float64Array[];

  /** The strata start at the `levels`, if given, or else at the common one. */
  constructor(sample: Sample, shape: Shape, levels?: Levels) {
    const { length } = sample.spans;
    this.theta = TRAITS.map((_, d) => (d >= SHIFT && levels ? levels.theta[d].slice() : new Float64Array(length)));
    this.shape = shape;
    this.sizes = sample.parts.map(({ count }) => count);
    this.counts = new Float64Array(length * shape.noise.length);
    this.doubt = levels?.doubt?.slice() ?? TRAITS.map(() => new Float64Array(length));
    this.#paces = TRAITS.map(() => new Float64Array(length));
    this.#sample = sample;
    this.#totals = totalsOf(shape);
    this.#sums = new Float64Array(length * SUMS);
    this.#pivot = pivotOf(shape, this.#totals);
    this.countsIn(this.shape, this.counts);
  }

  get isOrdered(): boolean {
    return this.#sample.ranks !== undefined;
  }

  /** The log odds that the signal's weights vary, and that the noise's level does. */
  get weightsEvidence(): number {
    return Math.max(...this.evidence.slice(0, SHIFT));
  }

  get levelEvidence(): number {
    return Math.max(...this.evidence.slice(SHIFT));
  }

  /** The level of stratum s, with its noise wider by `widening`, a logarithm. */
  level(s: number, widening = 0): Level {
    const { frame } = this.#sample;
    return frame ? levelOf(frame, this.theta[SHIFT][s], this.theta[STRETCH][s] + widening) : AS_STATED;
  }

  /** Writes the weights of the parts in stratum s. The tilt to one side moves signal, and leaves its amount as it was. */
  weights(s: number, into: Float64Array = new Float64Array(PARTS)): Float64Array {
    const [share, strength, side] = [this.theta[SHARE][s], this.theta[STRENGTH][s], this.theta[SIDE][s]];
    const upwards = Math.exp(2 * clamp(side, -MOST_TILT, MOST_TILT));
    let before = LEAST_MASS;
    let after = LEAST_MASS;
    for (let k = 0; k < PARTS; k++) {
      const log = share + strength * ((k % STRENGTHS) - 1 - this.#pivot);
      into[k] = this.#base[k] * Math.exp(clamp(log, -MOST_LOG_WEIGHT, MOST_LOG_WEIGHT));
      before += into[k] * this.#totals[k];
      if (k >= STRENGTHS) into[k] *= upwards;
      after += into[k] * this.#totals[k];
    }
    for (let k = 0; k < PARTS; k++) into[k] *= before / after;
    return into;
  }

  noiseShares(): Float64Array {
    const weights = new Float64Array(PARTS);
    return this.theta[SHARE].map((_, s) => noiseShareUnder(this.#totals, this.weights(s, weights), 0));
  }

  /** The mean of something over all the values, given it for each stratum. */
  meanOf(of: (s: number) => number): number {
    const { sizes } = this;
    return sizes.reduce((sum, size, s) => sum + size * of(s), 0) / sizes.reduce((sum, size) => sum + size, 0);
  }

  /** Steps until the parameters settle. */
  run({ levels, holdsShift, reshapes, steps = MOST_STEPS, isFutile }: Course = {}): this {
    const tilts = this.shape.split.parting > -Infinity ? [STRENGTH, SIDE] : [STRENGTH];
    const free = [SHARE, ...tilts, ...(levels ? (holdsShift ? [STRETCH] : this.#levelParameters()) : [])];
    const settled = this.sizes.reduce((sum, size) => sum + SETTLED.stratum + SETTLED.value * size, SETTLED.base);
    for (let step = 0, last = Infinity; step < steps; step++) {
      // A tilt rests at 0 until there is evidence for it. Until the shares settle, their errors would pass for that.
      const rests = (d: number): boolean => tilts.includes(d) && !this.theta[d].some(Boolean);
      const waits = (length: number): boolean =>
        length > NEARLY_SETTLED * settled && step < PATIENCE && this.evidence[SHARE] > 0;
      const scored = waits(last / FASTEST_FALL) ? free.filter((d) => !rests(d)) : free;
      this.#score(scored, levels);
      let length = 0;
      for (const d of scored) {
        const isResting = rests(d);
        if (isResting && waits(length)) continue;
        const smoothed = this.#smoothed(d);
        this.evidence[d] = smoothed.evidence;
        if (!isResting || smoothed.evidence > IDLE) length += this.#move(d, smoothed);
      }
      if (levels) this.countsIn(this.shape, this.counts);
      if (isFutile?.(this)) break;
      if (reshapes) length += reshape(this.shape, this.counts, (s) => this.weights(s), this.#base);
      if (length < settled && scored === free) break;
      last = length;
    }
    return this;
  }

  /** The log odds that the level varies in a way that the weights, as they are, leave unexplained. Nothing moves. */
  probe(levels: LevelScores): number {
    this.#score(this.#levelParameters(), levels);
    return Math.max(...this.#levelParameters().map((d) => this.#smoothed(d).evidence));
  }

  #levelParameters(): number[] {
    return this.#sample.frame?.shifts ? [SHIFT, STRETCH] : [STRETCH];
  }

  /** Writes each stratum's counts, at its level, in the bins of a shape. */
  countsIn(shape: Shape, counts: Float64Array): Float64Array {
    const masses = shape.noise.map((_, j) => massOf(shape, j));
    const density = densityAt(shape.x, masses);
    counts.fill(0);
    for (const [s, spans] of this.#sample.spans.entries())
      spread(spans, this.level(s), shape.x, density, counts, s * masses.length);
    return counts;
  }

  #score(free: readonly number[], levels?: LevelScores): void {
    const [bins, weights] = [this.shape.noise.length, new Float64Array(PARTS)];
    const score = scorer({ shape: this.shape, totals: this.#totals, pivot: this.#pivot, levels }, free);
    for (let s = 0; s < this.sizes.length; s++)
      score(this.counts.subarray(s * bins, (s + 1) * bins), this.weights(s, weights), this.#sums, s * SUMS);
  }

  /** How fast the scores' own parameter moves with d: they are for a shift of the values after their stretch is undone. */
  #rate(d: number, s: number): number {
    return d === SHIFT ? Math.exp(-this.theta[STRETCH][s]) : 1;
  }

  /** Where each stratum's own Newton step would take parameter d, smoothed across the strata. */
  #smoothed(d: number): Smoothed & Pick<Observations, "precision"> {
    const { unit, cost, misfit } = TRAITS[d];
    const [theta, sums] = [this.theta[d], this.#sums];
    const [value, precision] = columns(theta.length, theta.length);
    for (let s = 0; s < theta.length; s++) {
      const rate = this.#rate(d, s);
      const information = Math.max(sums[s * SUMS + INFORMATION + (PARAMETERS + 1) * d], 1e-12);
      value[s] = (theta[s] + sums[s * SUMS + GRADIENT + d] / information / rate) / unit;
      precision[s] = (unit * rate) ** 2 / (1 / information + misfit * misfit);
    }
    return { ...smooth({ value, precision }, this.#sample.ranks, cost), precision };
  }

  /** Moves parameter d, and the later ones' gradients with it. Returns the step's squared length. */
  #move(d: number, { mean, variance, precision }: Smoothed & Pick<Observations, "precision">): number {
    const { unit, step } = TRAITS[d];
    const [theta, paces, sums] = [this.theta[d], this.#paces[d], this.#sums];
    this.doubt[d] = variance.map((some) => unit * unit * some);
    let length = 0;
    for (let s = 0; s < theta.length; s++) {
      const rate = this.#rate(d, s);
      const wanted = clamp(rate * (unit * mean[s] - theta[s]), -step, step);
      // Far from the optimum the scores are not linear, and steps can swing to and fro. Each turn shortens the next.
      const turns = wanted * paces[s] < 0;
      const pace = Math.min(1, Math.abs(paces[s] || 1) * (turns ? PACE.turning : PACE.going));
      paces[s] = wanted < 0 ? -pace : pace;
      const change = pace * wanted;
      theta[s] += change / rate;
      for (let e = d + 1; e < PARAMETERS; e++)
        sums[s * SUMS + GRADIENT + e] -= sums[s * SUMS + INFORMATION + PARAMETERS * d + e] * change;
      length += precision[s] * (change / rate / unit) ** 2;
    }
    return length;
  }
}
