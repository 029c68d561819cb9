// A fitted model, and every question that it answers.

import { checkNumber, checkOptions, type Domain, fault, PROBABILITY } from "../check.js";
import { evidenceCount } from "../counts/counts.js";
import type { SideValue } from "../counts/strata/side.js";
import type { Summary } from "../counts/summary.js";
import { PlainDecider } from "../decide/decider.js";
import { dataEdges } from "../decide/densities.js";
import type { Calibration } from "../fit/calibration/correction.js";
import type { Estimator } from "../fit/estimators.js";
import { calibrationIn } from "../fit/fitted.js";
import { intervalOf } from "../fit/share/interval.js";
import { lagFor, shareCurve } from "../fit/share/share.js";
import type { ShareCurve } from "../fit/share/tracer.js";
import type { Warning } from "../fit/warnings.js";
import type { Tail } from "../noise/law.js";
import { ENDLESS_Z, type Noise } from "../noise/noise.js";
import { Answers } from "./answers.js";
import { type LocalModel, Sided, type SideVariable } from "./by.js";
import { openModel, saveModel } from "./saved.js";
import type { ModelState } from "./state.js";

/** The fitted values in uneven bins that respect rounding. `edges` and `z` have one entry more than the rest. */
export interface Histogram {
  edges: Float64Array;
  z: Float64Array;
  count: Float64Array;
  /** The probability of each bin under f0 and under f̂. */
  noiseMass: Float64Array;
  mass: Float64Array;
}

const LEVEL: Domain = { words: "between 0 and 1", holds: (v) => v > 0 && v < 1 };

/** What `fit` returns. Its answers hold for new values as for the fitted ones. */
export class Model extends Answers {
  /** p̂, the estimated share of the values that is noise. */
  readonly noiseShare: number;
  /** The values fitted, and those left out as missing. */
  readonly count: number;
  readonly missing: number;
  readonly warnings: readonly Warning[];
  readonly noise: Noise;
  readonly estimator: Estimator;
  readonly tail: Tail;
  /** The bandwidth of a `"fixed"` or `"variable"` estimate, in noise z units. */
  readonly bandwidth: number | undefined;
  /** The noise's fitted shift and scale in its own z units, if its level was corrected or `calibrate` is true. */
  readonly calibration: Calibration | undefined;
  /** The side variable, if the fit had one. */
  readonly by: SideVariable | undefined;

  readonly #state: ModelState;
  readonly #sided: Sided | undefined;

  /** @internal */
  constructor(state: ModelState) {
    const { fit, side, summary } = state;
    const { strata } = summary;
    const sided = side && strata && new Sided(fit, strata, side);
    super(sided?.decider ?? new PlainDecider(fit), summary.noise.data, strata);
    this.by = sided?.variable;
    this.#sided = sided;
    this.noiseShare = (side?.effect ?? fit).noiseShare;
    this.count = state.summary.count;
    this.missing = state.summary.missing;
    this.warnings = state.warnings.map((warning) => structuredClone(warning));
    this.noise = fit.stated ?? state.summary.noise;
    this.estimator = fit.estimator;
    this.tail = fit.tail;
    this.bandwidth = fit.bandwidth;
    this.calibration = calibrationIn(fit);
    this.#state = state;
  }

  /** A copy of the summary that was fitted. */
  get summary(): Summary {
    return this.#state.summary.clone();
  }

  /** A confidence interval for the noise share. */
  noiseShareInterval(level = 0.95): [number, number] {
    return intervalOf(
      (this.#state.side?.effect ?? this.#state.fit).spread,
      checkNumber("noiseShareInterval", "level", level, LEVEL),
    );
  }

  /** What holds at one value of the side variable. A missing value or a new name gets the pooled answer. */
  at(side: SideValue): LocalModel {
    if (this.#sided) return this.#sided.at(side);
    throw fault(
      TypeError,
      "invalid-argument",
      "at: the model was fitted without a side variable; give fit the option by",
    );
  }

  /** S(p), its finite differences and its curvature, at 501 shares: by default from 0 to 1. */
  shareCurve(range: { from?: number; to?: number } = {}): ShareCurve {
    checkOptions("shareCurve", range, ["from", "to"]);
    const from = checkNumber("shareCurve", "from", range.from ?? 0, PROBABILITY);
    const to = checkNumber("shareCurve", "to", range.to ?? 1, {
      words: `above ${from}, up to 2`,
      holds: (v) => v > from && v <= 2,
    });
    return shareCurve(
      this.#state.fit.pieces,
      lagFor(this.estimator === "mixture", evidenceCount(this.#state.summary)),
      from,
      to,
    );
  }

  histogram(): Histogram {
    const { z, count, noiseMass, mass } = this.#state.fit.pieces;
    return {
      edges: dataEdges(this.#state.fit),
      z: z.map((value) => (Math.abs(value) < ENDLESS_Z ? value : value * Infinity)),
      count: count.slice(),
      noiseMass: noiseMass.slice(),
      mass: mass.slice(),
    };
  }

  toJSON(): object {
    return saveModel(this.#state);
  }

  /** Opens what `JSON.stringify(model)` wrote, as text or parsed. */
  static fromJSON(json: unknown): Model {
    return new Model(openModel("Model.fromJSON", json));
  }
}
