// lfdr as a function of the value and its row. Row 0 has the pooled fit's; the others weigh the shared fit's.
import type { Fit } from "../../fit/fitted.js";
import { CERTAIN } from "../../fit/pieces/ratio.js";
import { CAUTION, type Effect, GAIN, OFFSET, ROW, WEIGHTS } from "../../fit/side/effect.js";
import { LEAST_SHARE, PARTS, STRENGTHS } from "../../fit/side/shape.js";
import { CHUNK } from "../../wasm/chunks.js";
import { borrow, borrowBytes, copyIn, exported, withScratch } from "../../wasm/instance.js";
import { applyCurve, type Curve } from "../curve.js";
import { outwardAt } from "../measures.js";
import type { RowFiller } from "./rows.js";

interface Exports {
  levelValues(values: number, rows: number, length: number, table: number, parting: number, levelled: number): number;
  takePooled(pooled: number, rows: number, length: number, table: number, shared: number): void;
  weighOdds(shared: number, rows: number, length: number, weakKnee: number, strongKnee: number, lfdr: number): void;
}

/** Replaces the values at `address`, which start at `start` in the input, with their lfdr. */
export type Weigher = (address: number, length: number, start: number) => void;

/** Doubles in a record of assembly/side/odds.ts. */
const RECORD = 2 + 2 * (STRENGTHS + 1);
/** The odds of signal are at least this times e^z, so that values with no excess are still ranked outwards. */
const LEAST_ODDS = 1e-7;
/** Past this log of the odds, that least is lost in rounding. */
const LARGE_LOG = 50;

function rankingCurve(fit: Fit): Curve {
  const logShare = Math.log(Math.max(fit.noiseShare, LEAST_SHARE));
  const ends = fit.pieces.logRatio.map((logRatio, i) => {
    const log = Math.max(0, logRatio - logShare);
    if (log > LARGE_LOG) return -Math.min(log, CERTAIN);
    return -Math.log1p(Math.expm1(log) + LEAST_ODDS * Math.exp(Math.min(outwardAt(fit, i), 10)));
  });
  return { layout: fit.counts.noise.data.layout, cuts: fit.pieces.cuts, ends };
}

/** One row's fit, level and weights. */
export interface Row {
  fit: Fit;
  offset: number;
  gain: number;
  weights: Float64Array;
}

export class Odds {
  readonly effect: Effect;
  readonly pooled: Fit;
  readonly #curves: readonly [pooled: Curve, shared: Curve];
  readonly #table: Float64Array;

  constructor(pooled: Fit, effect: Effect) {
    this.effect = effect;
    this.pooled = pooled;
    this.#curves = [rankingCurve(pooled), rankingCurve(effect.shared)];
    const { rows } = effect;
    const table = new Float64Array(RECORD * (1 + rows.length / ROW)).fill(1, 1, RECORD);
    for (let from = 0, to = RECORD; from < rows.length; from += ROW) {
      table[to++] = rows[from + OFFSET];
      table[to++] = rows[from + GAIN];
      for (let k = 0; k < PARTS; k++) {
        table[to++] = rows[from + WEIGHTS + k];
        if (k % STRENGTHS === STRENGTHS - 1) table[to++] = rows[from + CAUTION];
      }
    }
    this.#table = table;
  }

  row(row: number): Row {
    if (row === 0) return { fit: this.pooled, offset: 0, gain: 1, weights: new Float64Array(PARTS).fill(1) };
    const numbers = this.effect.rows.subarray(ROW * (row - 1));
    const weights = numbers.subarray(WEIGHTS, WEIGHTS + PARTS);
    return { fit: this.effect.shared, offset: numbers[OFFSET], gain: numbers[GAIN], weights };
  }

  /** Call it inside `withScratch`. */
  weigher(fillRows: RowFiller): Weigher {
    const wasm = exported<Exports>();
    const [table, rows, shared] = [copyIn(this.#table), borrow(Int32Array, CHUNK), borrowBytes(8 * CHUNK)];
    const { knees, parting } = this.effect.split;
    return (address, length, start) => {
      fillRows(start, length, rows);
      const unplaced = wasm.levelValues(address, rows.byteOffset, length, table, parting, shared);
      if (unplaced < length) applyCurve(this.#curves[1], shared, length);
      if (unplaced) {
        applyCurve(this.#curves[0], address, length);
        wasm.takePooled(address, rows.byteOffset, length, table, shared);
      }
      wasm.weighOdds(shared, rows.byteOffset, length, knees[0], knees[1], address);
    };
  }

  /** Runs `job` with a function that gives the lfdr of up to `CHUNK` values in one row. Its result lasts until its next call. */
  withRows<Result>(job: (lfdrOf: (row: number, values: Float64Array) => Float64Array) => Result): Result {
    return withScratch(() => {
      const chunk = borrow(Float64Array, CHUNK);
      const weigh = this.weigher((row, length, rows) => rows.fill(row, 0, length));
      return job((row, values) => {
        chunk.set(values);
        weigh(chunk.byteOffset, values.length, row);
        return chunk.subarray(0, values.length);
      });
    });
  }
}
