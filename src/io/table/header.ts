// Tells a table's title, header and data apart. When in doubt a row counts as data: a header taken for data
// is refused by its line, whereas data taken for a title would be left out in silence.
import { foldName } from "./columns.js";
import { isMissing, isNumber, looksNumeric } from "./numbers.js";

/** A row of the table's first lines that is not blank. */
export interface Row {
  cells: string[];
  line: number;
  lastLine: number;
  afterBlank: boolean;
}

/** What most rows look like. */
export interface Shape {
  width: number;
  /** The indices of the columns that hold numbers. */
  numeric: number[];
}

export interface Start {
  header?: Row;
  units?: Row;
  /** The index of the first row below them. */
  body: number;
}

/** Export details such as "Rows,60" look like data, but this many such rows in a run are data. */
const DATA_RUN = 3;
/** In any language: #DIV/0!, #NAME?, #WERT!, #¡VALOR!, #I/T, and the #### of a column that is too narrow. */
const SPREADSHEET_ERROR = /^#([^\s\p{Ll}]+[!?]|\p{Lu}\/\p{Lu}|#+)$/u;
/** A few errors have no such mark. Below the header, where it cannot be a name like #CHROM, this may be one. */
const CAPITALS = /^#\p{Lu}[\p{Lu}_.]*$/u;

export function isComment({ cells }: Pick<Row, "cells">): boolean {
  return cells[0].startsWith("#") && !isMissing(cells[0]) && !SPREADSHEET_ERROR.test(cells[0]);
}

/** Whether a row below the header, whose cell at `index` is no value, is a comment and not a faulty row of data. */
export function isRemark(cells: string[], width: number, index: number): boolean {
  const mayBeData = cells.length === width && (index > 0 ? /^#[^\s#]/ : CAPITALS).test(cells[0]);
  return isComment({ cells }) && !mayBeData;
}

function isName(cell: string): boolean {
  return !isMissing(cell) && !looksNumeric(cell) && !SPREADSHEET_ERROR.test(cell);
}

function isData({ cells }: Row, { width, numeric }: Shape): boolean {
  if (cells.every(isNumber)) return true;
  if (cells.length !== width) return false;
  const values = numeric.map((j) => cells[j]);
  // A lone "1.2.3" or "about 1.234" is a mistyped number, not a name.
  if (values.length === 1 && /^[\d.,+-]+$|\s-?\d+[.,]\d{3,}$/.test(values[0])) return true;
  return values.some((cell) => cell.trim() !== "") && !values.some(isName);
}

/** R leaves out the name of its row names, and some writers end only the header, or only the rows, with a delimiter. */
function canBeHeader({ cells }: Row, { width }: Shape): boolean {
  return cells.length === width || cells.length === width - 1 || (cells.length === width + 1 && cells[width] === "");
}

/** How fully a row names the columns: first those of numbers, then the others but the first, which is often unnamed. */
function naming({ cells }: Row, { width, numeric }: Shape): number {
  const shift = Math.max(0, width - cells.length);
  const named = numeric.filter((j) => isName(cells[j - shift] ?? "")).length;
  return named * width + cells.slice(1).filter(isName).length;
}

/** Whether the first row numbers the columns, as pandas does (0, 1, 2) or as years do, above fractions. */
function numbersTheColumns([{ cells }, ...rest]: Row[], { numeric }: Shape): boolean {
  const named = numeric.filter((j) => cells[j] !== "");
  const countsUp = named.every((j, k) => /^\d+$/.test(cells[j]) && +cells[j] === +cells[named[0]] + k);
  if (cells[0] === "" && named.length === 1) return cells.length === 2 && cells[1] === "0";
  const fractions = rest.length > 0 && rest.every((row) => named.some((j) => /[.,]/.test(row.cells[j])));
  return named.length > 1 && countsUp && fractions;
}

/** Units are all in brackets, or else lie under the numbers and leave the other columns empty. */
function isUnits({ cells }: Row, { width, numeric }: Shape): boolean {
  if (cells.length !== width || numeric.some((j) => /^[^([]*\d|^#|^[([][\d.,]+[)\]]$/.test(cells[j]))) return false;
  if (cells.some(isName) && cells.every((cell) => isMissing(cell) || /^\s*[([].*[)\]]\s*$/.test(cell))) return true;
  const isNumeric = new Set(numeric);
  const others = cells.filter((_, j) => !isNumeric.has(j));
  const says = (cell: string): boolean => isName(cell) || cell === "-";
  const apart = others.length > 0 ? others.every((cell) => cell.trim() === "") : cells.every((cell) => cell === "-");
  return apart && cells.some(says);
}

/** The index of the first row after a title that blank lines set apart. */
function afterTitle(rows: Row[], shape: Shape): number {
  let start = 0;
  let run = 0;
  for (const [i, row] of rows.entries()) {
    if (!isData(row, shape)) {
      if (row.afterBlank && canBeHeader(row, shape) && naming(row, shape) > 0) start = i;
      run = 0;
    } else if (!isName(row.cells[0]) || ++run === DATA_RUN) break;
  }
  return start;
}

function guessHeader(rows: Row[], shape: Shape): { header: number; data: number } {
  if (shape.numeric.length === 0) return { header: rows.findIndex((row) => canBeHeader(row, shape)), data: 0 };
  const start = afterTitle(rows, shape);
  const found = rows.findIndex((row, i) => i >= start && isData(row, shape));
  const data = found < 0 ? rows.length : found;
  if (
    found >= 0 &&
    numbersTheColumns(rows.slice(data), shape) &&
    !rows.slice(start, data).some((row) => row.cells.length === shape.width)
  ) {
    return { header: data, data };
  }
  let header = -1;
  let best = 0;
  for (let i = start; i < data; i++) {
    const score = canBeHeader(rows[i], shape) ? naming(rows[i], shape) : 0;
    if (score === 0) continue;
    // The first of equals is the header, unless it is a comment or reads as a title above a plainer name.
    const above = rows[header];
    const titled = above?.cells.length === 1 && /\S\s+\S|[:=]/.test(above.cells[0]) && !/\d/.test(rows[i].cells[0]);
    if (score > best || isComment(above) || titled) [header, best] = [i, score];
  }
  return { header, data };
}

/** Finds the header: on the `line` given (0 for none), or the row that holds the `wanted` name, or by its look. */
export function findStart(rows: Row[], shape: Shape, line?: number, wanted?: string | number): Start {
  if (line === 0) return { body: 0 };
  const guess = guessHeader(rows, shape);
  let index = guess.header;
  if (line !== undefined) index = rows.findIndex((row) => row.line === line);
  else if (typeof wanted === "string" && !(Number(wanted) <= shape.width)) {
    const names = (row?: Row): boolean =>
      row !== undefined && canBeHeader(row, shape) && row.cells.some((cell) => foldName(cell) === foldName(wanted));
    if (!names(rows[index]) && rows.some(names)) index = rows.findIndex(names);
  }
  if (index < 0) return { body: guess.data };
  const below = rows[index + 1];
  const units = below && isUnits(below, shape) ? below : undefined;
  return { header: rows[index], units, body: index + (units ? 2 : 1) };
}
