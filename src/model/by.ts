// What a model knows of its side variable, and what holds at one value of it.
import { fault, show } from "../check.js";
import { commonKind, isMissing, type SideKind, type SideValue } from "../counts/strata/side.js";
import { countOf, type Strata } from "../counts/strata/strata.js";
import { type Decider, PlainDecider } from "../decide/decider.js";
import { callsAmong } from "../decide/regions.js";
import { type Rule, readRule } from "../decide/rule.js";
import { SideDecider } from "../decide/side/decider.js";
import { Odds } from "../decide/side/odds.js";
import { Rows } from "../decide/side/rows.js";
import type { Calibration } from "../fit/calibration/correction.js";
import type { Fit } from "../fit/fitted.js";
import type { SideFit } from "../fit/side/effect.js";
import { calibrationAt } from "../fit/side/levels.js";
import type { Part } from "../fit/side/partition.js";
import { AS_STATED, type Level } from "../fit/side/recount.js";
import { Answers } from "./answers.js";

/** One group, or one range of a numeric side variable. */
export interface Stratum {
  /** A group's name. */
  name?: string;
  /** The least and greatest fitted number in the range. */
  range?: readonly [number, number];
  /** A side value that lies in it, for `model.at`. */
  typical: number | string;
  count: number;
}

export interface SideVariable {
  readonly kind: SideKind;
  /** In the order of the numbers, or of the names. */
  readonly strata: readonly Stratum[];
  /** The fitted values whose side value was missing. */
  readonly missing: number;
  /** Whether the evidence let it change anything. If not, every answer is the one without it. */
  readonly informative: boolean;
  /** About how many more of the fitted values a rule calls than it would without the side variable. It may be negative. */
  addedCalls(rule?: Rule): number;
}

/** What holds at one value of the side variable. Its rules and q-values are still those over all the values. */
export class LocalModel extends Answers {
  readonly noiseShare: number;
  /** The fitted values in its stratum, which `regions` counts among. */
  readonly count: number;
  /** The noise's shift and scale here, in the z units of the stated noise, if it was corrected. */
  readonly calibration: Calibration | undefined;
  /** @internal A value's z-score at this stratum's level, apart from any correction that all the strata share. */
  readonly z: (x: number) => number;

  /** @internal */
  constructor(decider: Decider, fit: Fit, count: number, level: Level = AS_STATED) {
    const { counts, noiseShare } = fit;
    super(decider, counts.noise.data);
    this.z = (x) => counts.noise.z(level.offset + level.gain * x);
    this.noiseShare = noiseShare;
    this.count = count;
    this.calibration = calibrationAt(fit, level);
  }
}

/** @internal */
export class Sided {
  readonly decider: Decider;
  readonly variable: SideVariable;
  readonly #pooled: Fit;
  readonly #plain: PlainDecider;
  readonly #strata: Strata;
  readonly #rows: Rows;
  readonly #tallies: readonly Pick<Part, "count" | "records">[];

  constructor(pooled: Fit, strata: Strata, { starts, parts, effect }: SideFit) {
    this.#pooled = pooled;
    this.#plain = new PlainDecider(pooled);
    this.#strata = strata;
    this.#rows = new Rows(strata, starts);
    this.#tallies = [{ count: countOf(strata.unplaced), records: strata.unplaced }, ...parts];
    this.decider = effect ? new SideDecider(new Odds(pooled, effect), this.#rows, this.#tallies) : this.#plain;
    this.variable = {
      kind: strata.kind ?? "numbers",
      strata: parts.map(({ name, from, to, typical, count }) =>
        name === undefined ? { range: [from, to], typical, count } : { name, typical, count },
      ),
      missing: this.#tallies[0].count,
      informative: effect !== undefined,
      addedCalls: (rule = {}) => this.#addedCalls(rule),
    };
  }

  at(side: SideValue): LocalModel {
    if (!isMissing(side) && !["number", "bigint", "string"].includes(typeof side))
      throw fault(TypeError, "invalid-argument", `at: expected a number or a group's name, got ${show(side)}`);
    if (!isMissing(side)) commonKind("at", this.#strata.kind, typeof side === "string" ? "groups" : "numbers");
    const row = this.#rows.of(side);
    const { count } = this.#tallies[row];
    if (this.decider instanceof SideDecider) {
      const local = this.decider.at(row);
      return new LocalModel(local, local.fit, count, this.decider.odds.row(row));
    }
    return new LocalModel(this.#plain.among(count), this.#pooled, count);
  }

  #addedCalls(rule: Rule): number {
    const [measure, level] = readRule("addedCalls", rule);
    if (!(this.decider instanceof SideDecider)) return 0;
    const without = callsAmong(this.#plain.intervals(measure, level), this.#pooled.counts.occupied);
    return Math.round(this.decider.calls(measure, level) - without) + 0;
  }
}
