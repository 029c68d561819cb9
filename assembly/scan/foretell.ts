// Foretells the means of each block's halves from the means of seven blocks, by the polynomial that has those means.
// Past an end, a line of blocks goes on as its mirror image turned upside down, which keeps a slope.
import { at, at4, put, put4, times } from "./floats";
import { half, pitchOf, plane } from "./planes";

/** The later half lies above the mean by these shares of the rises across 1, 2 and 3 blocks each way. */
const RISES = memory.data<f32>([201.0 / 1024, -44.0 / 1024, 5.0 / 1024]);
const REACH = 3;

function elementOf(line: usize, length: i32, i: i32): f32 {
  if (length === 1) return at(line, 0);
  const end = i < 0 ? 0 : length - 1;
  return i >= 0 && i < length ? at(line, i) : 2 * at(line, end) - elementOf(line, length, 2 * end - i);
}

/** Adds `factor` times row r to `line`. */
function addRow(line: usize, grid: usize, rows: i32, columns: i32, r: i32, factor: f32): void {
  if (r < 0 || r >= rows) {
    const end = r < 0 ? 0 : rows - 1;
    addRow(line, grid, rows, columns, end, 2 * factor);
    addRow(line, grid, rows, columns, 2 * end - r, -factor);
    return;
  }
  const row = grid + 4 * r * pitchOf(columns);
  for (let c = 0; c < columns; c += 4) put4(line, c, f32x4.add(at4(line, c), times(at4(row, c), factor)));
}

function riseAt(line: usize, c: i32, k: i32): v128 {
  return f32x4.mul(f32x4.sub(at4(line, c + k), at4(line, c - k)), v128.load32_splat(RISES + 4 * (k - 1)));
}

/** Writes the halves of each block of `line`, whose margin it uses. */
function splitAlong(line: usize, length: i32, out: usize): void {
  for (let k = 1; k <= REACH; k++) {
    put(line, -k, elementOf(line, length, -k));
    put(line, length - 1 + k, elementOf(line, length, length - 1 + k));
  }
  for (let c = 0; c < length; c += 4) {
    const rise = f32x4.add(
      f32x4.add(inline.always(riseAt(line, c, 1)), inline.always(riseAt(line, c, 2))),
      inline.always(riseAt(line, c, 3)),
    );
    const first = f32x4.sub(at4(line, c), rise);
    const second = f32x4.add(at4(line, c), rise);
    put4(out, 2 * c, v128.shuffle<f32>(first, second, 0, 4, 1, 5));
    put4(out, 2 * c + 4, v128.shuffle<f32>(first, second, 2, 6, 3, 7));
  }
}

/** Fills `rows` by `columns` of `out` from the grid `above`, which is half as large. */
export function foretell(above: usize, out: usize, rows: i32, columns: i32, pitch: i32): void {
  const height = half(rows);
  const width = half(columns);
  const rise = plane(1, width);
  const line = plane(1, width);
  for (let r = 0; r < rows; r++) {
    if (height > 1 && !(r & 1)) {
      memory.fill(rise, 0, 4 * width);
      for (let k = 1; k <= REACH; k++) {
        addRow(rise, above, height, width, (r >> 1) + k, at(RISES, k - 1));
        addRow(rise, above, height, width, (r >> 1) - k, -at(RISES, k - 1));
      }
    }
    const mean = above + 4 * (r >> 1) * pitchOf(width);
    for (let c = 0; c < width; c += 4) put4(line, c, f32x4.add(at4(mean, c), times(at4(rise, c), r & 1 ? 1 : -1)));
    splitAlong(line, width, out + 4 * r * pitch);
  }
}
