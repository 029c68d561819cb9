// Stage 3 with a side variable.
import { CHUNK } from "../../wasm/chunks.js";
import { borrow, withScratch } from "../../wasm/instance.js";
import { applyCurve, type Curve, type Interval, intervalsBelow } from "../curve.js";
import type { Decider, Density } from "../decider.js";
import type { Labels, Probabilities } from "../output.js";
import { labelScores, type PassInput, pass } from "../pass.js";
import type { Regions } from "../regions.js";
import type { Measure } from "../rule.js";
import type { Odds } from "./odds.js";
import {
  falseAlarmCurve,
  leastRanks,
  likelyRanks,
  qCurve,
  type Ranking,
  rankingOf,
  sumBelow,
  type Tally,
} from "./ranking.js";
import { RowDecider } from "./row-decider.js";
import type { RowFiller, Rows } from "./rows.js";

/** Decides values that come with their side values. Its intervals are those of row 0, and its densities the pooled ones. */
export class SideDecider implements Decider {
  readonly odds: Odds;
  readonly #rows: Rows;
  readonly #tallies: readonly Tally[];
  readonly #unplaced: RowDecider;
  readonly #curves: Partial<Record<Measure, Curve>> = {};
  #ranking: Ranking | undefined;
  #last = { measure: "lfdr", level: 0, threshold: 0 };

  constructor(odds: Odds, rows: Rows, tallies: readonly Tally[]) {
    this.odds = odds;
    this.#rows = rows;
    this.#tallies = tallies;
    this.#unplaced = this.at(0);
  }

  at(row: number): RowDecider {
    return new RowDecider(this, row, this.#tallies[row].count);
  }

  /** The greatest lfdr that a rule calls. It is negative if there is none. */
  threshold(measure: Measure, level: number): number {
    if (measure === "lfdr") return level;
    if (measure !== this.#last.measure || level !== this.#last.level)
      this.#last = {
        measure,
        level,
        threshold: Math.min(1, intervalsBelow(this.#curve(measure), level).at(-1)?.to ?? -1),
      };
    return this.#last.threshold;
  }

  /** With `row`, all the values are in that one. */
  label(input: PassInput, measure: Measure, level: number, out: Labels, row?: number): void {
    const threshold = this.threshold(measure, level);
    withScratch(() => {
      const [weigh, labels] = [this.odds.weigher(this.#filler(input, row)), borrow(Uint8Array, CHUNK)];
      const work = (address: number, length: number, start: number): void => {
        weigh(address, length, start);
        labelScores(address, length, threshold, labels);
      };
      pass(input, out, work, labels);
    });
  }

  evaluate(input: PassInput, measure: Measure, out: Probabilities, row?: number): void {
    const curve = measure === "lfdr" ? undefined : this.#curve(measure);
    withScratch(() => {
      const weigh = this.odds.weigher(this.#filler(input, row));
      pass(input, out, (address, length, start) => {
        weigh(address, length, start);
        if (curve) applyCurve(curve, address, length);
      });
    });
  }

  intervals(measure: Measure, level: number): readonly Interval[] {
    return this.#unplaced.intervals(measure, level);
  }

  regions(measure: Measure, level: number): Regions {
    const { calls, falseCalls } = this.#ranked();
    const [expectedCalls, expectedFalse] = [calls, falseCalls].map((sums) =>
      sumBelow(sums, this.threshold(measure, level)),
    );
    const expectedMissed = Math.max(0, sumBelow(calls, 1) - sumBelow(falseCalls, 1) - (expectedCalls - expectedFalse));
    return {
      intervals: this.#unplaced.regions(measure, level).intervals,
      expectedCalls,
      expectedFalse,
      expectedMissed,
    };
  }

  density(which: Density, x: number): number {
    return this.#unplaced.density(which, x);
  }

  /** About how many of the fitted values a rule calls. */
  calls(measure: Measure, level: number): number {
    return sumBelow(likelyRanks(this.odds, this.#tallies), this.threshold(measure, level));
  }

  #filler({ where, side }: PassInput, row = 0): RowFiller {
    return side ? this.#rows.filler(where, side) : (_, length, rows) => rows.fill(row, 0, length);
  }

  #ranked(): Ranking {
    this.#ranking ??= rankingOf(this.odds, this.#tallies);
    return this.#ranking;
  }

  #curve(measure: Measure): Curve {
    const isBounded = this.odds.pooled.tests !== undefined;
    this.#curves[measure] ??=
      measure === "fdr"
        ? qCurve(this.#ranked(), isBounded ? leastRanks(this.odds, this.#tallies) : undefined)
        : falseAlarmCurve(this.#ranked());
    return this.#curves[measure];
  }
}
