// Finds the blocks where a line of readings steps: where a line and a step explain a window better than a cubic does.
import { briefly, doubles } from "../../wasm.js";
import type { Readings } from "./readings.js";

/** The windows' half-widths, in blocks, double from the least. A quick search, for plain steps, stops early. */
const REACH = { least: 4, quick: 16, most: 128 };
/** The χ² of a rough test that earns a full one, and the χ² by which a step must then win. */
const SUSPECT = 10;
const LEAST_GAIN = 16;
/** A step must leave no more χ² than this for each block, and this share of what it explains. */
const MOST_MISFIT = { each: 1.5, share: 0.05 };

/** 1, x, x² and x³, and the readings, each times the root of the weight and then made orthogonal to those before. */
const basis = Array.from({ length: 5 }, () => new Float64Array(2 * REACH.most + 1));
const roots = new Float64Array(2 * REACH.most + 1);

/** Takes its part along the unit vector `unit` out of `vector`, and returns the size of that part. */
function takeOut(vector: Float64Array, unit: Float64Array, length: number): number {
  let along = 0;
  for (let i = 0; i < length; i++) along += vector[i] * unit[i];
  for (let i = 0; i < length; i++) vector[i] -= along * unit[i];
  return along;
}

/** The block, in the middle half of `from` to `to`, that holds a step; or −1. That block itself may read anything. */
function stepWithin({ value, weight }: Readings, from: number, to: number): number {
  const length = to - from;
  const [flat, slope, square, cube, rest] = basis;
  for (let i = 0; i < length; i++) {
    const x = (2 * i) / length - 1;
    flat[i] = roots[i] = Math.sqrt(weight[from + i]);
    slope[i] = flat[i] * x;
    square[i] = slope[i] * x;
    cube[i] = square[i] * x;
    rest[i] = flat[i] * (value[from + i] - value[from]);
  }
  for (let k = 0; k < 4; k++) {
    let norm = 0;
    for (let j = 0; j < k; j++) takeOut(basis[k], basis[j], length);
    for (let i = 0; i < length; i++) norm += basis[k][i] ** 2;
    for (let i = 0, factor = 1 / Math.sqrt(norm); i < length; i++) basis[k][i] *= factor;
  }
  takeOut(rest, flat, length);
  takeOut(rest, slope, length);
  let [total, onSquare, onCube] = [0, 0, 0];
  for (let i = 0; i < length; i++) {
    total += rest[i] ** 2;
    onSquare += rest[i] * square[i];
    onCube += rest[i] * cube[i];
  }

  // Regress what the line leaves on the step after block j, and on block j alone. The sums run over the step.
  let [best, bestGain, size, onFlat, onSlope, onRest] = [-1, 0, 0, 0, 0, 0];
  for (let j = length - 1; j >= 1; j--) {
    if (j < length - 1) {
      const step = size - onFlat ** 2 - onSlope ** 2;
      const block = 1 - flat[j] ** 2 - slope[j] ** 2;
      const both = -onFlat * flat[j] - onSlope * slope[j];
      const gain = rest[j] ** 2 / block + (onRest - (both * rest[j]) / block) ** 2 / (step - both ** 2 / block);
      if (gain > bestGain) [best, bestGain] = [j, gain];
    }
    size += roots[j] ** 2;
    onFlat += roots[j] * flat[j];
    onSlope += roots[j] * slope[j];
    onRest += roots[j] * rest[j];
  }
  const wins = bestGain - onSquare ** 2 - onCube ** 2 > LEAST_GAIN;
  const fits = total - bestGain < MOST_MISFIT.each * length + MOST_MISFIT.share * bestGain;
  const central = best >= length >> 2 && best < length - (length >> 2);
  return wins && fits && central ? from + best : -1;
}

/** Running sums of the readings and of their weights. */
interface Sums {
  values: Float64Array;
  weights: Float64Array;
}

function sumsOf({ columns, value, weight }: Readings): Sums {
  const [values, weights] = [doubles(columns + 1), doubles(columns + 1)];
  values[0] = weights[0] = 0;
  for (let i = 0, sum = 0, total = 0; i < columns; i++) {
    values[i + 1] = sum += value[i];
    weights[i + 1] = total += weight[i];
  }
  return { values, weights };
}

/** Adds to `found` the breaks that windows of this reach show, among the blocks from `from` up to `to`. */
function search(
  readings: Readings,
  { values, weights }: Sums,
  from: number,
  to: number,
  reach: number,
  found: number[],
): void {
  const run = reach >> 1;
  const least = SUSPECT * 20 * reach * reach;
  for (let at = from + reach; at + reach <= to; at += reach >> 2) {
    // The rough test is the third difference of four runs, which is blind to a parabola.
    const contrast =
      values[at + reach] + values[at - reach] - 4 * (values[at + run] + values[at - run]) + 6 * values[at];
    if (contrast * contrast * (weights[at + reach] - weights[at - reach]) < least) continue;
    const block = stepWithin(readings, at - reach, at + reach);
    if (block < 0) continue;
    found.push(block);
    at = block + 1 + reach - (reach >> 2);
  }
}

/** The blocks that hold steps, in ascending order. At least two others lie between any two, and before each end. */
export function findBreaks(readings: Readings, thorough: boolean): number[] {
  return briefly(() => {
    const sums = sumsOf(readings);
    let ends = [readings.columns];
    for (let reach = REACH.least; reach <= (thorough ? REACH.most : REACH.quick); reach *= 2) {
      const found: number[] = [];
      for (const to of ends) {
        search(readings, sums, (found.at(-1) ?? -1) + 1, to, reach, found);
        found.push(to);
      }
      ends = found;
    }
    return ends.slice(0, -1);
  });
}
