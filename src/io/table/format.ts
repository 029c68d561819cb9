// Works out a table's delimiter, header and columns from its first lines: each delimiter is tried, and the
// reading that makes the most regular table of numbers wins.
import type { Column, ColumnOptions } from "./columns.js";
import { findStart, isComment, type Row, type Shape, type Start } from "./header.js";
import { type DecimalMark, isMissing, isNumber, looksNumeric } from "./numbers.js";
import { closeUp, type Dialect, isBlank, splitRows } from "./rows.js";

export interface TableOptions extends ColumnOptions {
  /** What messages call the table. */
  name?: string;
  /** One character; " " stands for any run of spaces and tabs. */
  delimiter?: string;
  decimal?: DecimalMark;
  /** The header's line number, or 0 for none. */
  header?: number;
  /** `false` if a quote is a character like any other. */
  quotes?: boolean;
}

export interface TableFormat extends Dialect {
  columns: Column[];
  header?: Row;
  units?: Row;
  /** The header has no name for the first column, as R writes row names. */
  rowNames: boolean;
  /** The first line that may hold data. */
  bodyLine: number;
  /** The first rows of data. */
  sample: string[][];
}

/** In order of preference. Commas and spaces come last because cells often hold them. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
/** A title may misuse quotes on this many lines. */
const STRAY_QUOTES = 4;

/** Enough cells to tell a column of numbers from one of text. */
const TYPING_CELLS = 32;

interface Reading extends Shape, Start {
  delimiter: string;
  rows: Row[];
  sample: string[][];
}

function readRows(lines: string[], dialect: Dialect): Row[] {
  const { delimiter } = dialect;
  const rows: Row[] = [];
  let afterBlank = false;
  for (let line = 1, tries = 0; line <= lines.length && tries <= STRAY_QUOTES; tries++) {
    const split = splitRows(`${lines.slice(line - 1).join("\n")}\n`, dialect, line);
    line = split.lines[split.cells.length];
    if (split.quote) {
      split.cells.push([lines[line - 1]]);
      split.lines.push(++line);
    }
    for (const [i, raw] of split.cells.entries()) {
      const cells = delimiter === " " ? closeUp(raw) : raw;
      // NumPy writes its header as "# a b".
      if (delimiter === " " && cells[0] === "#" && cells.length > 1) cells.splice(0, 2, `# ${cells[1]}`);
      if (!isBlank(cells)) rows.push({ cells, line: split.lines[i], lastLine: split.lines[i + 1] - 1, afterBlank });
      afterBlank = isBlank(cells);
    }
  }
  return rows;
}

function findShape(rows: Row[]): Shape {
  const plain = rows.filter((row) => !isComment(row));
  const withNumbers = rows.filter(({ cells }) => cells.some(looksNumeric));
  // Rows that start with # have a say only if the others hold no numbers: they may be colours such as #a0b0c0.
  const choices = [withNumbers.filter((row) => !isComment(row)), withNumbers, plain, rows];
  const voters = choices.find((some) => some.length > 0) ?? [];
  const votes = new Map<number, number>();
  for (const { cells } of voters) votes.set(cells.length, (votes.get(cells.length) ?? 0) + 1);
  // Of equally common widths, the first one seen: that of the rows next to the header.
  const [width] = [...votes].reduce((most, next) => (next[1] > most[1] ? next : most), [1, 0]);
  const regular = voters.filter(({ cells }) => cells.length === width);
  const numeric = Array.from({ length: width }, (_, j) => j).filter((j) => {
    const filled = regular
      .map(({ cells }) => cells[j])
      .filter((cell) => !isMissing(cell))
      .slice(-TYPING_CELLS);
    return filled.length > 0 && 2 * filled.filter(looksNumeric).length >= filled.length;
  });
  return { width, numeric };
}

function readWith(lines: string[], delimiter: string, options: TableOptions): Reading {
  const rows = readRows(lines, { delimiter, quotes: options.quotes ?? true });
  const shape = findShape(rows);
  const start = findStart(rows, shape, options.header, options.column);
  const sample = rows.slice(start.body).flatMap(({ cells }) => (cells.length === shape.width ? [cells] : []));
  return { delimiter, rows, sample, ...shape, ...start };
}

/** Whether cutting at commas has cut numbers in two, as -0,5 and 1,05 betray. */
function cutsNumbers({ delimiter, sample, width, header }: Reading, decimal?: DecimalMark): boolean {
  if (delimiter !== "," || width !== 2 || !sample.every((cells) => isNumber(cells.join()))) return false;
  return decimal === "," || sample.some(([whole, part]) => whole === "-0" || (!header && /^0\d/.test(part)));
}

/** Numbers count most; then regular rows; then a header that fits them; without one, how many cells are numbers. */
function merit(reading: Reading, lineCount: number, decimal?: DecimalMark): number {
  const { rows, body, sample, width, numeric, header } = reading;
  if (cutsNumbers(reading, decimal)) return 0;
  const reached = (rows.at(-1)?.lastLine ?? 0) / lineCount;
  const counted = rows.filter((row, i) => (i >= body ? !isComment(row) : !header && row.cells.length > 1));
  const regular = reached * Math.min(1, sample.length / Math.max(1, counted.length));
  if (numeric.length === 0) return width > 1 ? 0.5 + regular : 0.25;
  const named = header?.cells.length === width ? 0.5 : (0.25 * numeric.length) / width + (header ? 0.1 : 0);
  return 1 + regular + named + (width > 1 ? 0.01 : 0);
}

/** Whether a header one name short is R's. Row names are distinct, and not the front half of a split number. */
function hasRowNames({ header, width, sample, delimiter }: Reading, lines: string[]): boolean {
  if (header?.cells.length !== width - 1) return false;
  const onlyRowsTrail = header.cells.at(-1) !== "" && sample.every((cells) => cells[width - 1].trim() === "");
  if (onlyRowsTrail) return false;
  if (new Set(sample.map(([name]) => name)).size < sample.length) return false;
  if (delimiter !== "," || lines[header.line - 1].startsWith('"')) return true;
  return !header.cells.some((_, j) => sample.every((cells) => isNumber(`${cells[j]},${cells[j + 1]}`)));
}

export function kindOf(cells: string[], numeric: boolean): Column["kind"] {
  if (!numeric) return cells.every(isMissing) ? "empty" : "text";
  const isTotal = (i: number): boolean => i > 2 && i === cells.length - 1;
  const countsRows =
    cells.length > 2 && [0, 1].some((first) => cells.every((cell, i) => +cell === first + i || isTotal(i)));
  return countsRows ? "index" : "numbers";
}

export function findFormat(lines: string[], options: TableOptions): TableFormat {
  const text = lines.join("\n");
  // A lone column is read with a delimiter that it lacks, which then separates the appended cells.
  const present = DELIMITERS.filter((delimiter) => text.includes(delimiter));
  const absent = [",", ";", "\t"].filter((delimiter) => !text.includes(delimiter)).slice(0, 1);
  const tried = options.delimiter ? [options.delimiter] : [...absent, ...present];
  const readings = tried.map((delimiter) => readWith(lines, delimiter, options));
  const merits = readings.map((reading) => merit(reading, lines.length, options.decimal));
  const reading = readings[merits.indexOf(Math.max(...merits))];

  const { delimiter, header, units, numeric, sample, rows, body } = reading;
  const rowNames = hasRowNames(reading, lines);
  const names = [...(rowNames ? [""] : []), ...(header?.cells ?? [])].map((name) => name.replace(/^# /, "").trim());
  // Rows that hold more than the header names are refused when they are read.
  const unnamedValues = header && names.length < reading.width && sample.some((cells) => cells.at(-1)?.trim());
  const columns = Array.from({ length: unnamedValues ? names.length : reading.width }, (_, j): Column => {
    const unnamedFirst = j === 0 && reading.width > 1 && names[0] === "";
    const cells = sample.map((row) => row[j]);
    return { name: names[j] ?? "", position: j + 1, kind: unnamedFirst ? "index" : kindOf(cells, numeric.includes(j)) };
  });
  const bodyLine = (rows[body - 1]?.lastLine ?? 0) + 1;
  return { delimiter, quotes: options.quotes ?? true, columns, header, units, rowNames, bodyLine, sample };
}
