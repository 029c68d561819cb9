// Plain, slow versions of the loops in assembly/scan, in doubles, written from the formulas.
import { edgeOf, SIDE } from "../../src/scan/form.js";
import { Phi } from "../naive.js";
import { sum } from "./draws.js";

type Grid = number[][];

const gridOf = (rows, columns, valueAt): Grid =>
  Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => valueAt(r, c)));
const transposed = (grid: Grid): Grid => gridOf(grid[0].length, grid.length, (r, c) => grid[c][r]);
/** Applies a map of lines to each row, and then to each column. */
const separably = (grid: Grid, along, down = along): Grid => transposed(transposed(grid.map(along)).map(down));
const half = (length) => Math.ceil(length / 2);
const pairSums = (line) => Array.from({ length: half(line.length) }, (_, i) => line[2 * i] + (line[2 * i + 1] ?? 0));
const pooled = (grid: Grid): Grid => separably(grid, pairSums);

export function median(values: number[]) {
  const sorted = values.filter((x) => !Number.isNaN(x)).sort((a, b) => a - b);
  return sorted.length ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : 0;
}

/** The four floats that a table holds for the residual r. */
export function lookUp(table: Float32Array, r: number) {
  if (Number.isNaN(r)) return [...table.subarray(8 * SIDE)];
  let k = 0;
  while (edgeOf(k + 1) <= Math.abs(r)) k++;
  const start = 4 * (r < 0 ? k + SIDE : k);
  return [...table.subarray(start, start + 4)];
}

/** The cells of a line of blocks, each of which holds the parabola that has its mean and its neighbours'. */
export function painted(means: number[], side: number) {
  const at = (b) =>
    means[b] ?? (b < 0 ? 2 * means[0] - (means[1] ?? means[0]) : 2 * means.at(-1) - means.at(-2) || means[0]);
  return Array.from({ length: means.length * side }, (_, cell) => {
    const [b, t] = [Math.floor(cell / side), ((cell % side) + 0.5) / side - 0.5];
    return at(b) + (t * (at(b + 1) - at(b - 1))) / 2 + ((t * t - 1 / 12) * (at(b - 1) - 2 * at(b) + at(b + 1))) / 2;
  });
}

export const paintedGrid = (blocks: Grid, down, across) =>
  separably(
    blocks,
    (line) => painted(line, across),
    (line) => painted(line, down),
  );

/** z, allowing for an error of variance u in it. */
export const widened = (z, u) => (u > 0 ? z * Math.sqrt(Math.log1p(2 * u) / (2 * u)) : z);

/** Φ⁻¹, by bisection. */
export function probit(p: number) {
  let z = 0;
  for (let step = 8; step > 1e-9; step /= 2) z += Phi(z) < p ? step : -step;
  return z;
}

/** The point that halves the normal mass between two others. */
export const middleOf = (low, high) => (low + high > 0 ? -middleOf(-high, -low) : probit((Phi(low) + Phi(high)) / 2));

export function poissonCdf(count: number, rate: number) {
  let [total, term] = [0, Math.exp(-rate)];
  for (let k = 0; k <= count; term *= rate / ++k) total += term;
  return total;
}

/** The halves of each block, from the means of seven. */
function foretold(means: number[]) {
  const last = means.length - 1;
  const at = (i) =>
    last === 0 ? means[0] : i < 0 ? 2 * means[0] - at(-i) : i > last ? 2 * means[last] - at(2 * last - i) : means[i];
  return means.flatMap((mean, i) => {
    const rise = sum([201, -44, 5].map((share, k) => (share / 1024) * (at(i + k + 1) - at(i - k - 1))));
    return [mean - rise, mean + rise];
  });
}

function detailVariances(energy: Grid, freedom: Grid, weight: Grid): Grid {
  const [rows, columns] = [energy.length, energy[0].length];
  const evidence = gridOf(rows, columns, (r, c) => {
    const excess = Math.max(0, energy[r][c] - freedom[r][c]);
    return (excess - freedom[r][c] * Math.log1p(excess / Math.max(0.5, freedom[r][c]))) / 2;
  });
  const oddsAgainst = (rows * columns) / (0.05 + evidence.flat().filter((nats) => nats > 8).length / 2);
  const handedOn = gridOf(rows, columns, (r, c) => Math.min(energy[r][c], 4 * freedom[r][c] + 8));
  const around = rows * columns > 1 ? detailVariances(pooled(handedOn), pooled(freedom), pooled(weight)) : [[0]];
  return gridOf(rows, columns, (r, c) => {
    const best = (energy[r][c] - freedom[r][c]) / weight[r][c];
    const own = evidence[r][c] > 2 ? best / (1 + oddsAgainst * Math.exp(-evidence[r][c])) : 0;
    return Math.max(own, around[r >> 1][c >> 1]);
  });
}

/** One place more at each end, with the slope that the line has one place in. */
function extended(line: number[]) {
  const next = ([end, near = end, far]: number[]) => (far === undefined ? 2 * end - near : end + near - far);
  return [next(line), ...line, next(line.toReversed())];
}

/** One smooth of the pyramid. Bit k of `shifts` starts the pairs of level k one place early. */
export function smooth(value: Grid, weight: Grid, guess: Grid, shifts: number): { value: Grid; variance: Grid } {
  const [rows, columns] = [value.length, value[0].length];
  if (rows * columns === 1) return { value, variance: [[1 / weight[0][0]]] };
  const [down, across] = [rows, columns].map((length) => (length > 4 ? shifts & 1 : 0));
  const [height, width] = [rows > 1 ? 2 * half(rows + down) : 1, 2 * half(columns + across)];
  const everywhere = (valueAt) => gridOf(height, width, valueAt);
  const [v, w] = [value, weight].map((grid) => everywhere((r, c) => grid[r - down]?.[c - across] ?? 0));
  const wider = separably(guess, extended);
  const g = everywhere((r, c) => wider[r + 1 - down][c + 1 - across]);

  const weights = pooled(w);
  const guesses = pooled(everywhere((r, c) => g[r][c] / (rows > 1 ? 4 : 2)));
  const pulls = pooled(everywhere((r, c) => w[r][c] * (v[r][c] - g[r][c])));
  const means = guesses.map((line, r) => line.map((mean, c) => mean + (pulls[r][c] / weights[r][c] || 0)));
  const above = smooth(means, weights, guesses, shifts >> 1);

  const prior = separably(above.value, foretold);
  const energy = everywhere((r, c) => w[r][c] * (v[r][c] - prior[r][c]) ** 2);
  const freedom = everywhere((r, c) => (w[r][c] ? Math.max(0.5, 1 - above.variance[r >> 1][c >> 1] * w[r][c]) : 0));
  const details = detailVariances(pooled(energy), pooled(freedom), weights);
  const wiener = (r, c) => {
    const detail = details[r >> 1][c >> 1];
    const dropped = 1 / (1 + detail * w[r][c]);
    return [v[r][c] + dropped * (prior[r][c] - v[r][c]), dropped * (detail + dropped * above.variance[r >> 1][c >> 1])];
  };
  const [smoothed, variance] = [0, 1].map((k) => gridOf(rows, columns, (r, c) => wiener(r + down, c + across)[k]));
  return { value: smoothed, variance };
}

/** Renews a square block of `field`, cell by cell, and returns the votes. */
export function vote(field: Grid, top, left, side, low, high, odds) {
  const votes: number[] = [];
  const leaning = (x = (low + high) / 2) => Math.min(1, Math.max(-1, (2 * x - low - high) / (high - low)));
  for (let r = top; r < Math.min(field.length, top + side); r++) {
    for (let c = left; c < Math.min(field[0].length, left + side); c++) {
      const around = gridOf(5, 5, (i, j) => leaning(field[r + i - 2]?.[c + j - 2])).flat();
      const nats = 0.75 * (sum(around) - leaning(field[r][c]));
      field[r][c] = low + (high - low) / (1 + Math.exp(-odds[votes.length] - nats));
      votes.push(nats);
    }
  }
  return votes;
}
