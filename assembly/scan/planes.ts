// Grids of floats for the smoother, in scratch memory that is handed out and taken back like a stack. Each has a
// margin of zeros all round, so that loops can work on whole vectors and on whole pairs of rows.
import { at4, put4 } from "./floats";

const MARGIN = 4;

let top: usize = 0;

export function mark(): usize {
  return top;
}

export function rewind(to: usize): void {
  top = to;
}

export function half(length: i32): i32 {
  return (length + 1) >> 1;
}

/** The distance between rows, in floats. */
export function pitchOf(columns: i32): i32 {
  return (columns + 4 * MARGIN + 3) & ~3;
}

/** The address of the first element of a new grid of zeros. A single row has no margin above or below. */
export function plane(rows: i32, columns: i32): usize {
  const pitch = pitchOf(columns);
  const start = top;
  const height: i32 = rows > 1 ? rows + 2 : 1;
  top += 4 * pitch * height;
  memory.fill(start, 0, top - start);
  return start + 4 * (MARGIN + (rows > 1 ? pitch : 0));
}

/** Elements 2c, 2c + 2, 2c + 4 and 2c + 6. */
export function evens(row: usize, c: i32): v128 {
  return v128.shuffle<f32>(at4(row, 2 * c), at4(row, 2 * c + 4), 0, 2, 4, 6);
}

/** The elements after those. */
export function odds(row: usize, c: i32): v128 {
  return v128.shuffle<f32>(at4(row, 2 * c), at4(row, 2 * c + 4), 1, 3, 5, 7);
}

/** Elements c/2 and c/2 + 1, each twice. */
export function doubled(row: usize, c: i32): v128 {
  const pair = at4(row, c >> 1);
  return v128.shuffle<f32>(pair, pair, 0, 0, 1, 1);
}

/** A new grid of the sums over pairs along each axis. */
export function sumPairs(source: usize, rows: i32, columns: i32, pitch: i32): usize {
  const out = plane(half(rows), half(columns));
  for (let r = 0; r < rows; r++) {
    const from = source + 4 * r * pitch;
    const to = out + 4 * (r >> 1) * pitchOf(half(columns));
    for (let c = 0; c < half(columns); c += 4) {
      put4(to, c, f32x4.add(at4(to, c), f32x4.add(evens(from, c), odds(from, c))));
    }
  }
  return out;
}
