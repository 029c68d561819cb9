// The bins' counts are Poisson, with mean  trust·(background + Σ components).
//
// A model is its components' records, the noise's first. Each free parameter has a row of the Jacobian.
import { logLanes } from "../math/elementary";
import { get, get2, set, set2, sumLanes } from "../math/lanes";
import { bins, carve, useTrust } from "./axis";
import { accumulate, CENTRE, difference, distribution, endBin, FORM, firstBin, LOG_COUNT } from "./component";
import { COMPONENT_BYTES, isFree, priorOf } from "./prior";

export let counts: usize = 0;
/** The bins' means under the model evaluated last. */
export let mean: usize = 0;
let background: usize = 0;
/** The sum of the counts. */
export let total: f64 = 0;
export let lastBin: i32 = 0;
let atEdges: usize = 0;

/** Bins 0 and `last` hold the values that are too far out to need a component. A bin after `last` is padding. */
export function useCounts(countsAt: usize, backgroundAt: usize, trustAt: usize, last: i32): void {
  useTrust(trustAt);
  counts = countsAt;
  background = backgroundAt;
  lastBin = last;
  total = 0;
  for (let j = 0; j < bins; j++) total += get(counts, j);
  mean = carve(bins);
  atEdges = carve(4 * (bins + 2));
}

/** A row of the Jacobian: | first bin, i32 | end bin, i32 | unused | and then a double for each bin. */
function rowAt(jacobian: usize, row: i32): usize {
  return jacobian + ((row * (bins + 2) + 2) << 3);
}

export function carveJacobian(rows: i32): usize {
  return carve(rows * (bins + 2));
}

function setRange(row: usize, from: i32, to: i32): void {
  store<i32>(row - 16, from);
  store<i32>(row - 12, to);
}

/** The far bins may hold any excess over the model, free of charge: outliers then move nothing. */
function excuse(bin: i32, jacobian: usize, rows: i32): void {
  if (get(counts, bin) <= get(mean, bin)) return;
  set(mean, bin, get(counts, bin));
  for (let row = 0; row < rows; row++) set(rowAt(jacobian, row), bin, 0);
}

/** Fills `mean` and the Jacobian, and returns the log likelihood but for a constant. */
export function logLikelihood(model: usize, components: i32, jacobian: usize): f64 {
  memory.copy(mean, background, bins << 3);
  const stride: usize = (bins + 2) << 3;
  let rows = 0;
  for (let k = 0; k < components; k++) {
    const component = model + k * COMPONENT_BYTES;
    const count = Math.exp(get(component, LOG_COUNT));
    distribution(component, atEdges, stride);
    for (let index = LOG_COUNT; index <= FORM; index++) {
      if (index >= CENTRE && !isFree(priorOf(component, index))) continue;
      const row = rowAt(jacobian, rows++);
      setRange(row, firstBin, endBin);
      difference(atEdges + ((index - LOG_COUNT) as usize) * stride, count, row);
      if (index === LOG_COUNT) accumulate(row, mean);
    }
  }
  excuse(0, jacobian, rows);
  excuse(lastBin, jacobian, rows);
  // Each term is measured from its value at mean = count + 1, so that sums over 1e12 values keep their digits.
  const one = f64x2.splat(1);
  let sum = f64x2.splat(0);
  for (let j = 0; j < bins; j += 2) {
    const count = get2(counts, j);
    const logRatio = inline.always(logLanes(f64x2.div(get2(mean, j), f64x2.add(count, one))));
    sum = f64x2.add(sum, f64x2.add(f64x2.mul(count, logRatio), f64x2.sub(count, get2(mean, j))));
  }
  return sumLanes(sum);
}

/** How many of the values fall to the background, under the model evaluated last. */
export function strayCount(): f64 {
  let sum = f64x2.splat(0);
  for (let j = 0; j < bins; j += 2)
    sum = f64x2.add(sum, f64x2.div(f64x2.mul(get2(counts, j), get2(background, j)), get2(mean, j)));
  return sumLanes(sum);
}

function dot(a: usize, b: usize, from: i32, to: i32): f64 {
  let sum = f64x2.splat(0);
  for (let j = from; j < to; j += 2) sum = f64x2.add(sum, f64x2.mul(get2(a, j), get2(b, j)));
  return sumLanes(sum);
}

/** The log likelihood's gradient, and the lower triangle of its Fisher information, at the model evaluated last. */
export function score(jacobian: usize, rows: i32, gradient: usize, information: usize): void {
  const weighted = atEdges;
  for (let i = 0; i < rows; i++) {
    const row = rowAt(jacobian, i);
    const from = load<i32>(row - 16);
    const to = load<i32>(row - 12);
    let sum = f64x2.splat(0);
    for (let j = from; j < to; j += 2) {
      const relative = f64x2.div(get2(row, j), get2(mean, j));
      set2(weighted, j, relative);
      sum = f64x2.add(sum, f64x2.mul(relative, f64x2.sub(get2(counts, j), get2(mean, j))));
    }
    set(gradient, i, sumLanes(sum));
    for (let k = 0; k <= i; k++) {
      const other = rowAt(jacobian, k);
      const overlap = inline.always(
        dot(weighted, other, max(from, load<i32>(other - 16)), min(to, load<i32>(other - 12))),
      );
      set(information, i * rows + k, overlap);
    }
  }
}
