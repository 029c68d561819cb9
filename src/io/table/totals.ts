// Recognises a spreadsheet's row of totals: it is called so, and it adds up. A gene called SUM does not.

export const TOTAL_WORDS: readonly string[] = ["total", "grand total", "sum", "summe", "gesamt", "mean", "average"];
const LABEL = new RegExp(`^[ \\t]*(${TOTAL_WORDS.join("|")})s?:?\\s*$`, "i");
/** How much a cell may have lost to rounding, as a share of the mean size. In a sum, such errors grow as √n. */
const ROUNDING = 0.01;

/** Of the finite values so far. */
export interface Totals {
  count: number;
  sum: number;
  size: number;
  /** Once such a label has named an ordinary row, they all do. */
  plausible: boolean;
  /** Whether any row has had such a label. */
  met: boolean;
}

export function tally(totals: Totals, values: Float64Array, from: number, to: number): void {
  let { count, sum, size } = totals;
  for (let i = from; i < to; i++) {
    if (!Number.isFinite(values[i])) continue;
    count++;
    sum += values[i];
    size += Math.abs(values[i]);
  }
  totals.count = count;
  totals.sum = sum;
  totals.size = size;
}

/** A total may be left empty in a column where it means nothing. */
function addsUp({ count, sum, size }: Totals, mean: boolean, value: number): boolean {
  const error = (ROUNDING * size) / count;
  const [expected, slack] = mean ? [sum / count, error] : [sum, error * Math.sqrt(count)];
  return Number.isNaN(value) || Math.abs(value - expected) <= slack;
}

/** Call it when the rows above have been tallied. */
export function isTotal(totals: Totals, label: string, value: number): boolean {
  if (!LABEL.test(label)) return false;
  totals.met = true;
  totals.plausible &&= totals.count > 1 && addsUp(totals, /mean|average/i.test(label), value);
  return totals.plausible;
}
