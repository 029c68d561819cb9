// Cells as numbers: missing values, decimal commas and thousands separators.

export type DecimalMark = "." | ",";

/** How R, pandas, spreadsheets, databases, SAS and C write "no value". */
const MISSING = /^(|na|n\/a|#n\/a|#na|<na>|[+-]?nan|null|none|missing|\\n|\.|-|–|—)$/i;
const INFINITE = /^[+-]?(inf|infinity|∞)$/i;
/** A sign; digits, perhaps in groups of three; a fraction; an exponent, which Fortran writes with a D. */
const SPELLING = {
  ".": /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?([ed][+-]?\d+)?$/i,
  ",": /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?([ed][+-]?\d+)?$/i,
};
const GROUPING = { ".": /[, '’]/g, ",": /[. '’]/g };
/** 1,234 and 1.234 are a fraction in one country and a thousand times more in the next. */
const EITHER_WAY = /^\s*[+\-−]?[1-9]\d{0,2}[.,]\d{3}\s*$/;
const WHOLE = /^\s*[+-]?\d+\s*$/;
const PLAIN_COMMA = /^-?\d+,\d+([eE][+-]?\d+)?$/;

/** Folds no-break spaces, full-width digits and the typographic minus to ASCII. */
function tidy(cell: string): string {
  return (
    /[^ -~]/.test(cell) ? cell.replace(/[^²³¹⁰-⁹]+/g, (part) => part.normalize("NFKC")).replaceAll("−", "-") : cell
  ).trim();
}

export function isMissing(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** Whether the cell is a number with either decimal mark. */
export function isNumber(cell: string): boolean {
  const text = tidy(cell);
  return SPELLING["."].test(text) || SPELLING[","].test(text) || INFINITE.test(text);
}

/** Whether the cell is meant as a number, even in a form that is refused: 5%, $3, <0.001, (1.5), 1.5-. */
export function looksNumeric(cell: string): boolean {
  return isNumber(cell) || isNumber(cell.replace(/^[\s(<>≤≥~$€£]+|(?<=\d)[\s)%$€£*-]+$/g, ""));
}

/** The decimal mark of a cell that is a number with only one of the two. */
function provenMark(cell: string): DecimalMark | undefined {
  const text = tidy(cell);
  const point = SPELLING["."].test(text);
  return point === SPELLING[","].test(text) ? undefined : point ? "." : ",";
}

/** The mark that most of the cells prove, if any does. */
export function commonMark(cells: string[]): DecimalMark | undefined {
  const marks = cells.map(provenMark).filter(Boolean);
  if (marks.length === 0) return undefined;
  return 2 * marks.filter((mark) => mark === ",").length > marks.length ? "," : ".";
}

/** Reads the cells of one column, which must agree on the decimal mark. */
export class NumberReader {
  /** Unknown while the column has shown only whole numbers. */
  mark: DecimalMark | undefined;
  /** Whether the other mark, in a cell such as 1,234, is known to separate thousands. */
  #grouped: boolean;

  /** `sample` is the column's first cells, `tableMark` what all columns prove, and `given` the user's word. */
  constructor(sample: string[], tableMark?: DecimalMark, given?: DecimalMark) {
    const own = commonMark(sample);
    this.mark = given ?? own ?? tableMark;
    const showsGroups = sample.some((cell) => /[.,].*[.,]/.test(cell) && provenMark(cell) === own);
    this.#grouped = given !== undefined || (own ? showsGroups : tableMark !== undefined);
  }

  /** The cell's value, NaN if it is missing, or undefined if it cannot be read. */
  read(cell: string): number | undefined {
    if (this.mark === ",") return PLAIN_COMMA.test(cell) ? +cell.replace(",", ".") : this.#readSlowly(cell);
    const value = +cell;
    // JavaScript also reads "" and "0x10", but only ever as whole numbers.
    const plain = Number.isInteger(value) ? WHOLE.test(cell) : this.mark && !Number.isNaN(value);
    return plain ? value : this.#readSlowly(cell);
  }

  #readSlowly(cell: string): number | undefined {
    const text = tidy(cell);
    if (MISSING.test(text)) return Number.NaN;
    if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
    this.mark ??= provenMark(text) ?? (text.includes(".") ? "." : undefined);
    const mark = this.mark ?? ".";
    if (!SPELLING[mark].test(text)) return undefined;
    if (EITHER_WAY.test(text) && !text.includes(mark) && !this.#grouped) return undefined;
    return +text.replace(GROUPING[mark], "").replace(",", ".").replace(/d/i, "e");
  }

  /** Why `read` refused the cell, as the end of a sentence about it. */
  fault(cell: string): string {
    if (EITHER_WAY.test(cell)) return 'may hold a decimal mark or a thousands separator; set decimal to "." or ","';
    if (isNumber(cell)) return `does not use the column's decimal mark, "${this.mark}"`;
    return "is not a number";
  }
}
