// Symmetric positive definite systems. A matrix is `size` rows of `size` doubles, and only its lower triangle is read.
import { get, get2, set, sumLanes } from "./lanes";

function dot(a: usize, b: usize, length: i32): f64 {
  let sum = f64x2.splat(0);
  for (let k = 0; k + 1 < length; k += 2) sum = f64x2.add(sum, f64x2.mul(get2(a, k), get2(b, k)));
  return sumLanes(sum) + (length & 1 ? get(a, length - 1) * get(b, length - 1) : 0);
}

/** Factors `matrix`, with its diagonal times 1 + `damping`, as L·Lᵀ. The diagonal of `factor` holds 1/Lᵢᵢ. */
export function factorise(matrix: usize, size: i32, damping: f64, factor: usize): void {
  for (let i = 0; i < size; i++) {
    const row = factor + ((i * size) << 3);
    for (let j = 0; j < i; j++) {
      const above = factor + ((j * size) << 3);
      set(row, j, (get(matrix, i * size + j) - inline.always(dot(row, above, j))) * get(above, j));
    }
    const diagonal = get(matrix, i * size + i) * (1 + damping);
    set(row, i, 1 / sqrt(max(diagonal - inline.always(dot(row, row, i)), 1e-14 * diagonal)));
  }
}

export function logDeterminant(factor: usize, size: i32): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < size; i++) sum -= 2 * Math.log(get(factor, i * size + i));
  return sum;
}

/** Solves A·x = b, and returns bᵀ·x. */
export function solve(factor: usize, size: i32, b: usize, x: usize): f64 {
  for (let i = 0; i < size; i++) {
    const row = factor + ((i * size) << 3);
    set(x, i, (get(b, i) - inline.always(dot(row, x, i))) * get(row, i));
  }
  const product = dot(x, x, size);
  for (let i = size - 1; i >= 0; i--) {
    const row = factor + ((i * size) << 3);
    const value = get(x, i) * get(row, i);
    set(x, i, value);
    for (let k = 0; k < i; k++) set(x, k, get(x, k) - get(row, k) * value);
  }
  return product;
}
