// Running totals of the counts, and the scan for structure that is finer than the mixture's ordinary bins.
import { get, set } from "../math/lanes";

/** below[e] = the count in the cells before edge e, from a list of occupied cells. */
export function cumulate(cell: usize, count: usize, length: i32, cells: i32, below: usize): void {
  memory.fill(below, 0, (cells + 1) << 3);
  for (let i = 0; i < length; i++) set(below, (get(cell, i) as i32) + 1, get(count, i));
  let sum: f64 = 0;
  for (let e = 1; e <= cells; e++) {
    sum += get(below, e);
    set(below, e, sum);
  }
}

/**
 * Slides three adjacent windows of 1, 2, 4… cells between edges `from` and `to`. Where the middle one holds
 * `threshold` standard errors more than the line through its neighbours, all three are marked to be cut that finely.
 * `marks` has a byte for each edge.
 */
export function markPeaks(below: usize, z: usize, from: i32, to: i32, widest: i32, threshold: f64, marks: usize): void {
  const leastCount = 0.25 * threshold * threshold;
  for (let span = 1; span <= widest; span *= 2) {
    const stride = max(1, span >> 1);
    for (let a = (from + span + stride - 1) & -stride; a + 2 * span <= to; a += stride) {
      const b = a + span;
      const count = get(below, b) - get(below, a);
      if (count < leastCount) continue;
      const around = get(below, b + span) - get(below, a - span) - count;
      const width = get(z, b) - get(z, a);
      const aroundWidth = get(z, b + span) - get(z, a - span) - width;
      // The middle window's count is binomial, if the density is straight.
      const excess = count * aroundWidth - around * width;
      const variance = (count + around) * width * aroundWidth;
      if (excess * abs(excess) <= threshold * threshold * variance) continue;
      // A few counts can look far out in standard errors; the deviance is not fooled.
      const share = width / (width + aroundWidth);
      const total = count + around;
      const deviance =
        count * Math.log(count / (total * share)) +
        (around > 0 ? around * Math.log(around / (total * (1 - share))) : 0);
      if (2 * deviance < threshold * threshold) continue;
      for (let e = a - span; e <= b + span; e += stride) store<u8>(marks + e, 1);
    }
  }
}
