// A table's rows as JSON lines.
import { echoOf, keysOf } from "./cells.js";
import { nameOf } from "./columns.js";
import type { TableFormat } from "./format.js";
import { toText } from "./lines.js";
import { type Notation, readNumber } from "./numbers.js";
import { lineEnds } from "./plain.js";
import type { Plan } from "./plan.js";
import type { Echo } from "./progress.js";
import { aligned, splitRows } from "./rows.js";

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
/** A code such as 007, or a bound, would lose something as a number. */
const MORE_THAN_NUMBER = /^\s*(0\d|[<>≤≥])/;

/** A cell of a column of numbers. One that JSON can spell keeps all of its digits, and one that it cannot stays text. */
function numberCell(cell: string, notation: Notation): string {
  if (notation.mark !== "," && JSON_NUMBER.test(cell)) return cell;
  const value = MORE_THAN_NUMBER.test(cell) ? undefined : readNumber(cell, { ...notation });
  return JSON.stringify(value === undefined || Math.abs(value) === Infinity ? cell : value);
}

/** The cells of the rows that have a value, and the line on which each starts, counted from 0. */
export function cellsOf(format: TableFormat, { bytes, ends }: Echo): { cells: string[]; line: number }[] {
  const { cells, lines } = splitRows(toText(bytes), format);
  const [all, wanted] = [lineEnds(bytes), new Set(ends)];
  return cells.flatMap((row, i) =>
    wanted.has(all[lines[i + 1] - 1])
      ? { cells: aligned(row, format.delimiter, format.columns.length), line: lines[i] }
      : [],
  );
}

/** The rows that have a value, as records that are still open at their `ends`. */
export function toRecords({ format, fields }: Plan<TableFormat>, echo: Echo): Echo {
  const { columns } = format;
  const keys = keysOf(columns.map((column) => nameOf(column, columns.length)));
  const notations = columns.map(
    ({ kind, position }) =>
      fields.find((field) => field.column.position === position && field.kind === "numbers")?.notation ??
      (kind === "text" ? undefined : { mark: fields[0].notation.mark, grouped: false }),
  );
  const toJson = (cell: string, notation?: Notation): string =>
    notation ? numberCell(cell, notation) : JSON.stringify(cell);
  return echoOf(
    cellsOf(format, echo).map(({ cells }) => keys.map((key, j) => key + toJson(cells[j] ?? "", notations[j])).join("")),
    "}",
  );
}
