// The smoother. Readings are averaged in pairs, or fours, up to one. On the way back each level is foretold from the
// one above, and keeps as much of its own detail as stands out from noise: there, nearby, or everywhere.
//
// A reading has a value, a weight (its precision) and a guess, the last estimate. Averages are taken of what the guess
// leaves, so that uneven weights on a slope do not bias them.
import { detailVariances } from "./detail";
import { at, at4, atLeast, plus, put, put4, times } from "./floats";
import { foretell } from "./foretell";
import { doubled, evens, half, mark, odds, pitchOf, plane, rewind, sumPairs } from "./planes";

const LEAST_WEIGHT: f32 = 1e-15;
/** A line of more readings than this may be paired from one place earlier. */
const LEAST_TO_SHIFT = 4;

/**
 * Lets the guess go on for one place past both ends of `count` lines, which are `apart` floats apart. The slope is
 * taken one place in, since an end may stand for a single cell, whose error would then grow at every level.
 */
function extend(guess: usize, length: i32, pitch: i32, count: i32, apart: i32): void {
  const near = length > 2 ? pitch : 0;
  const far = length > 1 ? near + pitch : 0;
  for (let k = 0, first = 0; k < count; k++, first += apart) {
    const last = first + (length - 1) * pitch;
    put(guess, first - pitch, at(guess, first) + at(guess, first + near) - at(guess, first + far));
    put(guess, last + pitch, at(guess, last) + at(guess, last - near) - at(guess, last - far));
  }
}

/** Adds the means of a row's pairs of guesses, times `share`, and the sums of their pulls. */
function gather(value: usize, weight: usize, guess: usize, width: i32, share: f32, pulls: usize, guesses: usize): void {
  for (let c = 0; c < width; c += 4) {
    const first = f32x4.mul(evens(weight, c), f32x4.sub(evens(value, c), evens(guess, c)));
    const second = f32x4.mul(odds(weight, c), f32x4.sub(odds(value, c), odds(guess, c)));
    put4(pulls, c, f32x4.add(at4(pulls, c), f32x4.add(first, second)));
    put4(guesses, c, f32x4.add(at4(guesses, c), times(f32x4.add(evens(guess, c), odds(guess, c)), share)));
  }
}

/**
 * Replaces `value` with its smooth, and `guess` with the variance of that. Bit k of `shifts` moves the pairs of level
 * k.
 */
function smoothPlanes(value: usize, weight: usize, guess: usize, rows: i32, columns: i32, shifts: i32): void {
  if (rows * columns === 1) {
    put(guess, 0, 1 / (at(weight, 0) + LEAST_WEIGHT));
    return;
  }
  const start = mark();
  const pitch = pitchOf(columns);
  extend(guess, columns, 1, rows, pitch);
  if (rows > 1) extend(guess - 4, rows, pitch, columns + 2, 1);
  const down = rows > LEAST_TO_SHIFT ? shifts & 1 : 0;
  const across = columns > LEAST_TO_SHIFT ? shifts & 1 : 0;
  value -= 4 * (down * pitch + across);
  weight -= 4 * (down * pitch + across);
  guess -= 4 * (down * pitch + across);
  rows += down;
  columns += across;

  const height = half(rows);
  const width = half(columns);
  const wide = pitchOf(width);
  const weights = sumPairs(weight, rows, columns, pitch);
  const means = plane(height, width);
  const variances = plane(height, width);
  for (let r = 0; r < (rows > 1 ? 2 * height : 1); r++) {
    const from = 4 * r * pitch;
    const to = 4 * (r >> 1) * wide;
    gather(value + from, weight + from, guess + from, width, rows > 1 ? 0.25 : 0.5, means + to, variances + to);
  }
  for (let i = 0; i < (height - 1) * wide + width; i += 4) {
    put4(means, i, f32x4.add(at4(variances, i), f32x4.div(at4(means, i), plus(at4(weights, i), LEAST_WEIGHT))));
  }
  smoothPlanes(means, weights, variances, height, width, shifts >> 1);

  const foretold = guess;
  foretell(means, foretold, rows, columns, pitch);
  const energy = plane(height, width);
  const freedom = plane(height, width);
  for (let r = 0; r < rows; r++) {
    const from = 4 * r * pitch;
    const to = 4 * (r >> 1) * wide;
    measure(value + from, weight + from, foretold + from, variances + to, width, energy + to, freedom + to);
  }
  const details = detailVariances(energy, freedom, weights, height, width);
  for (let r = 0; r < rows; r++) {
    const from = 4 * r * pitch;
    const to = 4 * (r >> 1) * wide;
    shrink(value + from, weight + from, foretold + from, columns, details + to, variances + to);
  }
  rewind(start);
}

/** A reading's degrees of freedom: 1, less the share of it that the level above has taken. */
function freedomOf(weight: v128, varianceAbove: v128): v128 {
  const left = atLeast(f32x4.sub(f32x4.splat(1), f32x4.mul(varianceAbove, weight)), 0.5);
  return v128.and(left, f32x4.gt(weight, f32x4.splat(0)));
}

/** Adds a row's energy and degrees of freedom to those of its groups. */
function measure(
  value: usize,
  weight: usize,
  foretold: usize,
  above: usize,
  width: i32,
  energy: usize,
  freedom: usize,
): void {
  for (let c = 0; c < width; c += 4) {
    const first = f32x4.sub(evens(value, c), evens(foretold, c));
    const second = f32x4.sub(odds(value, c), odds(foretold, c));
    const squares = f32x4.add(
      f32x4.mul(f32x4.mul(evens(weight, c), first), first),
      f32x4.mul(f32x4.mul(odds(weight, c), second), second),
    );
    put4(energy, c, f32x4.add(at4(energy, c), squares));
    const degrees = f32x4.add(
      inline.always(freedomOf(evens(weight, c), at4(above, c))),
      inline.always(freedomOf(odds(weight, c), at4(above, c))),
    );
    put4(freedom, c, f32x4.add(at4(freedom, c), degrees));
  }
}

/** Wiener's rule along a row. The variances take the place of `foretold`. */
function shrink(value: usize, weight: usize, foretold: usize, columns: i32, details: usize, above: usize): void {
  for (let c = 0; c < columns; c += 4) {
    const detail = doubled(details, c);
    const dropped = f32x4.div(f32x4.splat(1), plus(f32x4.mul(detail, at4(weight, c)), 1));
    put4(value, c, f32x4.add(at4(value, c), f32x4.mul(dropped, f32x4.sub(at4(foretold, c), at4(value, c)))));
    put4(foretold, c, f32x4.mul(dropped, f32x4.add(detail, f32x4.mul(dropped, doubled(above, c)))));
  }
}

function planeOf(source: usize, rows: i32, columns: i32): usize {
  const out = plane(rows, columns);
  for (let r = 0; r < rows; r++) memory.copy(out + 4 * r * pitchOf(columns), source + 4 * r * columns, 4 * columns);
  return out;
}

/** Moves each row of `out` the given share of the way to that of the plane. */
function blend(out: usize, source: usize, rows: i32, columns: i32, share: f32): void {
  for (let r = 0; r < rows; r++, out += 4 * columns, source += 4 * pitchOf(columns)) {
    for (let c = 0; c < columns && share < 1; c += 4) {
      put4(source, c, f32x4.add(at4(out, c), times(f32x4.sub(at4(source, c), at4(out, c)), share)));
    }
    memory.copy(out, source, 4 * columns);
  }
}

/** The mean of up to three smooths, whose pairs start a third of their width apart at every level. */
export function smooth(
  value: usize,
  weight: usize,
  guess: usize,
  rows: i32,
  columns: i32,
  turns: i32,
  outValue: usize,
  outVariance: usize,
  scratch: usize,
): void {
  for (let turn = 0; turn < turns; turn++) {
    rewind(scratch);
    const values = planeOf(value, rows, columns);
    const guesses = planeOf(guess, rows, columns);
    smoothPlanes(values, planeOf(weight, rows, columns), guesses, rows, columns, turn * 0x15555555);
    blend(outValue, values, rows, columns, 1 / ((turn + 1) as f32));
    blend(outVariance, guesses, rows, columns, 1 / ((turn + 1) as f32));
  }
}
