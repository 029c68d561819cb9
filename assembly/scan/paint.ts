// Spreads the blocks' means over their cells. Along each axis a block holds the parabola whose means over it and its
// two neighbours are theirs: m + t·(right − left)/2 + (t² − 1/12)·(left − 2m + right)/2, for t from −½ to ½.
import { at, at4, plus, put, put4, times } from "./floats";

const MOST_SIDE = 16;
const TILT = memory.data(4 * MOST_SIDE, 16);
const BOW = memory.data(4 * MOST_SIDE, 16);

/**
 * One row of cells: `offset`, plus `across` if there is one, plus the surface. That is the rows of blocks `above`,
 * `middle` and `below` in the given shares. Past the ends it goes on straight. If `curved` is false, blocks are flat.
 * `line` is scratch for `blocks + 5` floats.
 */
export function paintRow(
  out: usize,
  blocks: i32,
  side: i32,
  curved: bool,
  above: usize,
  middle: usize,
  below: usize,
  shareAbove: f32,
  shareBelow: f32,
  offset: f32,
  across: usize,
  line: usize,
): void {
  for (let b = 0; b < blocks; b += 4) {
    const m = at4(middle, b);
    const lean = f32x4.add(
      times(f32x4.sub(at4(above, b), m), shareAbove),
      times(f32x4.sub(at4(below, b), m), shareBelow),
    );
    put4(line, b + 1, plus(f32x4.add(m, lean), offset));
  }
  put(line, 0, 2 * at(line, 1) - at(line, min(2, blocks)));
  put(line, blocks + 1, 2 * at(line, blocks) - at(line, max(1, blocks - 1)));
  for (let k = 0; k < side; k++) {
    const t = ((k as f32) + 0.5) / (side as f32) - 0.5;
    put(TILT, k, curved ? t / 2 : 0);
    put(BOW, k, curved ? (t * t - 1.0 / 12) / 2 : 0);
  }

  for (let b = 0, cell = 0; b < blocks; b++) {
    const left = v128.load32_splat(line + 4 * b);
    const mean = v128.load32_splat(line + 4 * b, 4);
    const right = v128.load32_splat(line + 4 * b, 8);
    const rise = f32x4.sub(right, left);
    const bend = f32x4.add(f32x4.sub(left, mean), f32x4.sub(right, mean));
    for (let k = 0; k < side; k += 4, cell += 4) {
      const value = f32x4.add(mean, f32x4.add(f32x4.mul(rise, at4(TILT, k)), f32x4.mul(bend, at4(BOW, k))));
      put4(out, cell, across ? f32x4.add(value, at4(across, cell)) : value);
    }
  }
}
