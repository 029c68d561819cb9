// Sums, along one row of cells, how hard each pulls on the floor and how much it counts. The table's entries are
// | pull on the level, weight, pull on the spread, weight |, and so are the sums of each block and of the row.
// The columns' sums are four arrays in that order, each as long as the row; with an address of 0 they are left out.
import { add4, at4, exp, plus, times } from "./floats";
import { COUNT_OFFSET, countOf } from "./load";
import { backPairs, entriesOf, firstColumn, frontPairs, secondColumn } from "./table";

enum Kind {
  Level,
  Spread,
  Counts,
}

/** | Σa Σb Σc Σd |. */
function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(firstColumn(ab, cd), secondColumn(ab, cd));
}

/** Anscombe's offset: 2·√(x + ⅜) is nearly normal, and so says how far out a count lies. */
function anscombe(count: v128): v128 {
  return times(f32x4.sqrt(plus(count, 0.375)), 2);
}

/** Inlined into each caller, where `kind` is a constant. */
function tally(
  kind: Kind,
  values: usize,
  level: usize,
  logSpread: usize,
  length: i32,
  side: i32,
  table: usize,
  blocks: usize,
  row: usize,
  columns: usize,
): void {
  const zero = f32x4.splat(0);
  let total = zero;
  for (let i = 0; i < length; blocks += 16) {
    let pulls = zero;
    let weights = zero;
    let spreadPulls = zero;
    let spreadWeights = zero;
    for (const end = i + side; i < end; i += 4) {
      const y = at4(values, i);
      const sharpness = kind === Kind.Spread ? inline.always(exp(f32x4.neg(at4(logSpread, i)))) : zero;
      const count = kind === Kind.Counts ? inline.always(countOf(y)) : zero;
      const rate = kind === Kind.Counts ? inline.always(countOf(at4(level, i))) : zero;
      let r = kind === Kind.Counts ? f32x4.sub(anscombe(count), anscombe(rate)) : f32x4.sub(y, at4(level, i));
      if (kind === Kind.Spread) r = f32x4.mul(r, sharpness);

      const entries = inline.always(entriesOf(table, r));
      const front = inline.always(frontPairs(entries, 0));
      const back = inline.always(backPairs(entries, 0));
      let pull = firstColumn(front, back);
      let weight = secondColumn(front, back);
      if (kind === Kind.Counts) {
        // The table's pull is w·(r − bias). A count's is w·(x − λ)/√λ, and its bias fades as the rate falls.
        const bias = f32x4.mul(f32x4.sub(f32x4.mul(weight, r), pull), f32x4.div(rate, plus(rate, 1)));
        const pearson = f32x4.div(f32x4.sub(count, rate), f32x4.sqrt(plus(rate, COUNT_OFFSET)));
        pull = v128.and(f32x4.sub(f32x4.mul(weight, pearson), bias), f32x4.eq(y, y));
      }
      if (kind === Kind.Spread) {
        pull = f32x4.mul(pull, sharpness);
        weight = f32x4.mul(weight, f32x4.mul(sharpness, sharpness));
        const spreadFront = inline.always(frontPairs(entries, 2));
        const spreadBack = inline.always(backPairs(entries, 2));
        spreadPulls = f32x4.add(spreadPulls, firstColumn(spreadFront, spreadBack));
        spreadWeights = f32x4.add(spreadWeights, secondColumn(spreadFront, spreadBack));
        if (columns) add4(columns, 2 * length + i, firstColumn(spreadFront, spreadBack));
        if (columns) add4(columns, 3 * length + i, secondColumn(spreadFront, spreadBack));
      }
      pulls = f32x4.add(pulls, pull);
      weights = f32x4.add(weights, weight);
      if (columns) add4(columns, i, pull);
      if (columns) add4(columns, length + i, weight);
    }
    const sums = inline.always(sumEach(pulls, weights, spreadPulls, spreadWeights));
    add4(blocks, 0, sums);
    total = f32x4.add(total, sums);
  }
  v128.store(row, total);
}

/** For noise whose spread is fixed on this scale. */
export function tallyLevel(
  values: usize,
  level: usize,
  logSpread: usize,
  length: i32,
  side: i32,
  table: usize,
  blocks: usize,
  row: usize,
  columns: usize,
): void {
  inline.always(tally(Kind.Level, values, level, logSpread, length, side, table, blocks, row, columns));
}

/** For noise with a level and a spread. */
export function tallySpread(
  values: usize,
  level: usize,
  logSpread: usize,
  length: i32,
  side: i32,
  table: usize,
  blocks: usize,
  row: usize,
  columns: usize,
): void {
  inline.always(tally(Kind.Spread, values, level, logSpread, length, side, table, blocks, row, columns));
}

/** For Poisson counts. */
export function tallyCounts(
  values: usize,
  level: usize,
  logSpread: usize,
  length: i32,
  side: i32,
  table: usize,
  blocks: usize,
  row: usize,
  columns: usize,
): void {
  inline.always(tally(Kind.Counts, values, level, logSpread, length, side, table, blocks, row, columns));
}
