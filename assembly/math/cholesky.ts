// Symmetric positive definite systems. A matrix is `size` rows of `size` doubles, and only its lower triangle is read.
//
// The factors are Lᵀ·L, found from the last row up, and zeros cost nothing. So a sparse matrix whose full rows come
// first stays sparse.
import { get, get2, set, set2, sumLanes } from "./lanes";

function dot(a: usize, b: usize, length: i32): f64 {
  let sum = f64x2.splat(0);
  for (let k = 0; k + 1 < length; k += 2) sum = f64x2.add(sum, f64x2.mul(get2(a, k), get2(b, k)));
  return sumLanes(sum) + (length & 1 ? get(a, length - 1) * get(b, length - 1) : 0);
}

/** a −= times·b */
function subtract(a: usize, times: f64, b: usize, length: i32): void {
  const lanes = f64x2.splat(times);
  for (let k = 0; k + 1 < length; k += 2) set2(a, k, f64x2.sub(get2(a, k), f64x2.mul(lanes, get2(b, k))));
  if (length & 1) set(a, length - 1, get(a, length - 1) - times * get(b, length - 1));
}

/** Factors `matrix`, with its diagonal times 1 + `damping`. The diagonal of `factor` holds 1/Lᵢᵢ. */
export function factorise(matrix: usize, size: i32, damping: f64, factor: usize): void {
  memory.copy(factor, matrix, (size * size) << 3);
  for (let i = size - 1; i >= 0; i--) {
    const row = factor + ((i * size) << 3);
    const diagonal = get(matrix, i * size + i);
    const inverse = 1 / sqrt(max(get(row, i) + damping * diagonal, 1e-14 * diagonal));
    set(row, i, inverse);
    for (let j = 0; j < i; j++) {
      const entry = get(row, j) * inverse;
      set(row, j, entry);
      if (entry !== 0) inline.always(subtract(factor + ((j * size) << 3), entry, row, j + 1));
    }
  }
}

export function logDeterminant(factor: usize, size: i32): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < size; i++) sum -= 2 * Math.log(get(factor, i * size + i));
  return sum;
}

/** Solves A·x = b, and returns bᵀ·x. */
export function solve(factor: usize, size: i32, b: usize, x: usize): f64 {
  memory.copy(x, b, size << 3);
  for (let i = size - 1; i >= 0; i--) {
    const row = factor + ((i * size) << 3);
    set(x, i, get(x, i) * get(row, i));
    inline.always(subtract(x, get(x, i), row, i));
  }
  const product = dot(x, x, size);
  for (let i = 0; i < size; i++) {
    const row = factor + ((i * size) << 3);
    set(x, i, (get(x, i) - inline.always(dot(row, x, i))) * get(row, i));
  }
  return product;
}
