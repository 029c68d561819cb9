// Splits lines of text into rows of cells, whatever their quotes.
import Papa from "papaparse";

export interface Dialect {
  /** " " also matches a tab; see `closeUp` for runs of them. */
  delimiter: string;
  quotes: boolean;
}

export interface Split {
  cells: string[][];
  /** The line on which each row starts, and then the line after the last row. */
  lines: number[];
  /** Why the rows stop short of the text's end: a quote that is still open, or one in the middle of a cell. */
  quote?: "open" | "stray";
}

/** R's write.table puts a backslash before a quote in a cell. A line that can be read so gets the usual "" instead. */
function doubleQuotes(text: string, delimiter: string): string {
  const isOfR = (line: string): boolean =>
    line.includes('\\"') && Papa.parse(line, { delimiter, newline: "\n", escapeChar: "\\" }).errors.length === 0;
  return text.replace(/[^\n]+/g, (line) => (isOfR(line) ? line.replaceAll('\\"', '""') : line));
}

/** `text` is whole lines, of which the first has the number `line`. */
export function splitRows(text: string, { delimiter, quotes }: Dialect, line = 0): Split {
  let input = delimiter === " " ? text.replaceAll("\t", " ") : text;
  if (quotes && input.includes('\\"')) input = doubleQuotes(input, delimiter);
  const fastMode = !(quotes && input.includes('"'));
  const { data: cells, errors } = Papa.parse<string[]>(input, { delimiter, newline: "\n", fastMode });
  const [fault] = errors;
  // Drop the rows from a fault on, or else the empty row after the last line end.
  cells.length = fault?.row ?? Math.max(0, cells.length - 1);
  const lines = [line];
  for (const [i, row] of cells.entries()) {
    const broken = !fastMode && row.some((cell) => cell.includes("\n"));
    lines.push(lines[i] + (broken ? row.join().split("\n").length : 1));
  }
  return { cells, lines, quote: fault && (fault.code === "MissingQuotes" ? "open" : "stray") };
}

/** In a space-separated row, a run of spaces is one separator. */
export function closeUp(cells: string[]): string[] {
  return cells.includes("") ? cells.filter((cell) => cell !== "") : cells;
}

/** Runs of spaces align the columns, unless single spaces around an empty cell give just the right width. */
export function aligned(cells: string[], delimiter: string, width: number): string[] {
  return delimiter === " " && cells.length !== width ? closeUp(cells) : cells;
}

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}
