const LABEL = /^\s*((grand )?totals?|sum|summe|gesamt|mean|average):?\s*$/i;
/** How much a cell may have lost to rounding, as a share of the mean size. In a sum, such errors grow as √n. */
const ROUNDING = 0.01;

/** Recognises a spreadsheet's row of totals: it is called so, and it adds up. A gene called SUM does not. */
export class Totals {
  #count = 0;
  #sum = 0;
  #size = 0;
  /** Once such a label has named an ordinary row, they all do. */
  #plausible = true;

  /** Call it on each row in turn. */
  isTotal(label: string, value: number): boolean {
    if (this.#plausible && LABEL.test(label)) {
      if (this.#count > 1 && this.#addsUp(/mean|average/i.test(label), value)) return true;
      this.#plausible = false;
    }
    if (Number.isFinite(value)) {
      this.#count++;
      this.#sum += value;
      this.#size += Math.abs(value);
    }
    return false;
  }

  /** A total may be left empty in a column where it means nothing. */
  #addsUp(mean: boolean, value: number): boolean {
    const error = (ROUNDING * this.#size) / this.#count;
    const [expected, slack] = mean ? [this.#sum / this.#count, error] : [this.#sum, error * Math.sqrt(this.#count)];
    return Number.isNaN(value) || Math.abs(value - expected) <= slack;
  }
}
