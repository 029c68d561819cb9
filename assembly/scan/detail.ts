// How much true detail a level of the pyramid has. Each group of readings has an energy, the χ² of what the level
// above failed to foretell, and its degrees of freedom. Groups are pooled in pairs up to one, so that weak detail shows
// where it is widespread, and strong detail where it is local.
import { at4, atLeast, atMost, exp, log, plus, put4, times } from "./floats";
import { doubled, half, pitchOf, plane, sumPairs } from "./planes";

/** A group hands on at most this much energy for each degree of freedom, and this much besides. */
const MOST_EACH: f32 = 4;
const MOST_BESIDES: f32 = 8;
/**
 * Evidence, in nats: a group with less than the first has no detail; one with the second makes detail likelier in
 * others.
 */
const LEAST_EVIDENCE: f32 = 2;
const PLAIN_EVIDENCE: f32 = 8;
/** The prior odds of detail in any of the groups. */
const PRIOR_ODDS: f32 = 0.05;

/**
 * A new grid of the detail's variance in each group: the most that it, or a larger one around it, gives evidence of.
 */
export function detailVariances(energy: usize, freedom: usize, weight: usize, rows: i32, columns: i32): usize {
  const pitch = pitchOf(columns);
  const length = (rows - 1) * pitch + columns;
  const out = plane(rows, columns);
  const zero = f32x4.splat(0);
  let plain = 0;
  for (let i = 0; i < length; i += 4) {
    // The log-likelihood ratio of the best variance, (e − f − f·log(e/f))/2, is below (e − f)²/4f.
    const f = at4(freedom, i);
    const excess = f32x4.pmax(f32x4.sub(at4(energy, i), f), zero);
    if (!v128.any_true(f32x4.gt(f32x4.mul(excess, excess), times(f, 4 * LEAST_EVIDENCE)))) continue;
    const logRatio = inline.always(log(plus(f32x4.div(excess, atLeast(f, 0.5)), 1)));
    const evidence = times(f32x4.sub(excess, f32x4.mul(f, logRatio)), 0.5);
    put4(out, i, v128.and(evidence, f32x4.gt(evidence, f32x4.splat(LEAST_EVIDENCE))));
    plain += popcnt(i32x4.bitmask(f32x4.gt(evidence, f32x4.splat(PLAIN_EVIDENCE))));
  }
  const oddsAgainst = ((rows * columns) as f32) / (PRIOR_ODDS + (plain as f32) / 2);
  for (let i = 0; i < length; i += 4) {
    const evidence = at4(out, i);
    if (!v128.any_true(evidence)) continue;
    const against = times(inline.always(exp(f32x4.neg(atMost(evidence, 60)))), oddsAgainst);
    const best = f32x4.div(f32x4.sub(at4(energy, i), at4(freedom, i)), at4(weight, i));
    put4(out, i, v128.and(f32x4.div(best, plus(against, 1)), f32x4.gt(evidence, zero)));
    put4(energy, i, f32x4.pmin(at4(energy, i), plus(times(at4(freedom, i), MOST_EACH), MOST_BESIDES)));
  }
  if (rows * columns === 1) return out;

  const around = detailVariances(
    sumPairs(energy, rows, columns, pitch),
    sumPairs(freedom, rows, columns, pitch),
    sumPairs(weight, rows, columns, pitch),
    half(rows),
    half(columns),
  );
  for (let r = 0; r < rows; r++) {
    const row = out + 4 * r * pitch;
    const above = around + 4 * (r >> 1) * pitchOf(half(columns));
    for (let c = 0; c < columns; c += 4) put4(row, c, f32x4.pmax(at4(row, c), doubled(above, c)));
  }
  return out;
}
