// Medians of small groups of residuals. Four groups are sorted at once, one in each lane, by a network of exchanges.
import { at, at4, exp, put, put4, times } from "./floats";

const MOST_SAMPLES = 32;
const SORTED = memory.data(16 * MOST_SAMPLES, 16);
const COUNTS = memory.data(16, 16);

function gather(array: usize, pitch: usize): v128 {
  const pair = v128.load32_lane(array + pitch, v128.load32_zero(array), 1);
  return v128.load32_lane(array + 3 * pitch, v128.load32_lane(array + 2 * pitch, pair, 2), 3);
}

/**
 * Group g is the cells `g·pitch + offsets[k]`, for k below `samples`. Writes the median of its values less their
 * level, or of the sizes of those, and the count of them that are not NaN. The median of none is 0. `exchanges` lists
 * pairs of places that sort `samples` items. With a `logSpread`, residuals are in units of the spread, and `outSpread`
 * gets its geometric mean. It reads up to three groups too many.
 */
export function medians(
  values: usize,
  level: usize,
  logSpread: usize,
  groups: i32,
  pitch: i32,
  offsets: usize,
  samples: i32,
  exchanges: usize,
  pairs: i32,
  sizes: bool,
  outMedian: usize,
  outCount: usize,
  outSpread: usize,
): void {
  const mask = i32x4.splat(sizes ? 0x7fffffff : -1);
  const endless = f32x4.splat(Infinity);
  for (let group = 0; group < groups; group += 4) {
    let counts = i32x4.splat(0);
    let logSpreads = f32x4.splat(0);
    for (let k = 0; k < samples; k++) {
      const cell = ((group * pitch + load<i32>(offsets + 4 * k)) as usize) << 2;
      let r = f32x4.sub(
        inline.always(gather(values + cell, 4 * pitch)),
        inline.always(gather(level + cell, 4 * pitch)),
      );
      if (logSpread) {
        const here = inline.always(gather(logSpread + cell, 4 * pitch));
        r = f32x4.mul(r, inline.always(exp(f32x4.neg(here))));
        logSpreads = f32x4.add(logSpreads, here);
      }
      counts = i32x4.sub(counts, f32x4.eq(r, r));
      put4(SORTED, 4 * k, f32x4.pmin(endless, v128.and(r, mask)));
    }
    for (let pair = exchanges, end = exchanges + 8 * pairs; pair < end; pair += 8) {
      const first = 4 * load<i32>(pair);
      const second = 4 * load<i32>(pair, 4);
      const a = at4(SORTED, first);
      const b = at4(SORTED, second);
      put4(SORTED, first, f32x4.pmin(a, b));
      put4(SORTED, second, f32x4.pmax(a, b));
    }
    if (logSpread) put4(outSpread, group, inline.always(exp(times(logSpreads, 1 / (samples as f32)))));
    v128.store(COUNTS, counts);
    for (let lane = 0; lane < min(4, groups - group); lane++) {
      const count = load<i32>(COUNTS + 4 * lane);
      const middle = count ? at(SORTED, 4 * ((count - 1) >> 1) + lane) + at(SORTED, 4 * (count >> 1) + lane) : 0;
      put(outMedian, group + lane, middle * 0.5);
      put(outCount, group + lane, count as f32);
    }
  }
}
