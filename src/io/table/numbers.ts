// Cells as numbers: missing values, decimal commas and thousands separators.

export type DecimalMark = "." | ",";

/** How R, pandas, spreadsheets in several languages, databases, SAS and C write "no value". */
const MISSING = /^(|na|n\/a|#n\/[adb]|#na|#nv|#н\/д|<na>|[+-]?nan|null|none|missing|\\n|\.|-|–|—)$/i;
const INFINITE = /^[+-]?(inf|infinity|∞)$/i;
/** A sign; digits, perhaps in groups of three; a fraction; an exponent, which Fortran writes with a D. */
const SPELLING = {
  ".": /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?([ed][+-]?\d+)?$/i,
  ",": /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?([ed][+-]?\d+)?$/i,
};
const GROUPING = { ".": /[, '’]/g, ",": /[. '’]/g };
/** 1,234 and 1.234 are a fraction in one country and a thousand times more in the next. */
const EITHER_WAY = /^\s*[+\-−]?[1-9]\d{0,2}[.,]\d{3}\s*$/;
const PLAIN = /^-?\d+(\.\d+)?(e[+-]\d+)?$/;
/** How a p-value is printed when it is too small, or too near 1, for its digits: <2e-16, < .001, >0.9999. */
const BOUND = /^(?:(<=?|≤)|>=?|≥) ?/;
/** A lower bound says little of a p-value unless it is at least this. */
const LEAST_LOWER_BOUND = 0.9;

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

/** Whether the cell is meant as a number, even in a form that is refused: 5%, $3, >100, (1.5), 1.5-. */
export function looksNumeric(cell: string): boolean {
  return isNumber(cell) || isNumber(cell.replace(/^[\s(<=>≤≥~$€£]+|(?<=\d)[\s)%$€£*-]+$/g, ""));
}

/** The decimal mark of a cell that is a number with only one of the two. */
function provenMark(cell: string): DecimalMark | undefined {
  const text = tidy(cell).replace(BOUND, "");
  const point = SPELLING["."].test(text);
  return point === SPELLING[","].test(text) ? undefined : point ? "." : ",";
}

/** The mark that most of the cells prove, if any does. */
export function commonMark(cells: string[]): DecimalMark | undefined {
  const marks = cells.map(provenMark).filter(Boolean);
  if (marks.length === 0) return undefined;
  return 2 * marks.filter((mark) => mark === ",").length > marks.length ? "," : ".";
}

/** How one column writes its numbers. All of its cells must agree. */
export interface Notation {
  /** Unknown while the column has shown only whole numbers. */
  mark?: DecimalMark;
  /** Whether the other mark, in a cell such as 1,234, is known to separate thousands. */
  grouped: boolean;
}

/** `sample` is the column's first cells, `tableMark` what all columns prove, and `given` the user's word. */
export function notationOf(sample: string[], tableMark?: DecimalMark, given?: DecimalMark): Notation {
  const own = commonMark(sample);
  const showsGroups = sample.some((cell) => /[.,].*[.,]/.test(cell) && provenMark(cell) === own);
  return { mark: given ?? own ?? tableMark, grouped: given !== undefined || (own ? showsGroups : !!tableMark) };
}

function readDigits(text: string, notation: Notation): number | undefined {
  notation.mark ??= provenMark(text) ?? (text.includes(".") ? "." : undefined);
  const mark = notation.mark ?? ".";
  if (!SPELLING[mark].test(text)) return undefined;
  if (EITHER_WAY.test(text) && !text.includes(mark) && !notation.grouped) return undefined;
  return +text.replace(GROUPING[mark], "").replace(",", ".").replace(/d/i, "e");
}

/** The cell's value, NaN if it is missing, or undefined if it cannot be read. A fraction settles an unknown mark. */
export function readNumber(cell: string, notation: Notation): number | undefined {
  if (notation.mark === "." && PLAIN.test(cell)) return +cell;
  const text = tidy(cell);
  if (MISSING.test(text)) return Number.NaN;
  if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const bound = BOUND.exec(text);
  if (!bound) return readDigits(text, notation);
  const limit = readDigits(text.slice(bound[0].length), notation) ?? Number.NaN;
  return limit < 1 && limit >= (bound[1] ? 0 : LEAST_LOWER_BOUND) ? limit : undefined;
}

/** Why `readNumber` refused the cell, as the end of a sentence about it. */
export function whyUnread(cell: string, { mark }: Notation): string {
  if (EITHER_WAY.test(cell)) return 'may hold a decimal mark or a thousands separator; set decimal to "." or ","';
  if (isNumber(cell)) return `does not use the column's decimal mark, "${mark}"`;
  return "is not a number";
}
