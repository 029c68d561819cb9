// Reads the values from the rows below the header.
import { show } from "../check.js";
import { type Column, ColumnError, chooseColumns, foldName, showColumn } from "./columns.js";
import { isComment } from "./header.js";
import type { Layout, TableOptions } from "./layout.js";
import { type Block, closeUp, isBlank, type Rows } from "./lines.js";
import { commonMark, type DecimalMark, isNumber, NumberReader } from "./numbers.js";

/** The values on some lines of a table. */
export interface TableChunk {
  /** NaN where a value is missing. */
  values: Float64Array;
  weights?: Float64Array;
  column: Column;
  /** The table and line of `values[position]`. */
  locate(position: number): string;
}

/** A chunk with what it takes to write its lines again. */
export interface EchoChunk extends TableChunk {
  block: Block;
  /** The line on which each value's row ends. */
  lines: Uint32Array;
  /** The lines that end a row with no value to label. */
  others: Map<number, "header" | "unlabelled">;
}

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt|mean|average):?\s*$/i;
/** How far a total may be from the sum of its rounded cells, as a share of the sum of their sizes. */
const TOTAL_TOLERANCE = 0.005;
const SHOWN_CHARACTERS = 80;

const excerpt = (text: string): string =>
  show(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);

export class BodyReader {
  readonly column: Column;
  /** The mark that the first rows use, and so the appended cells too. */
  readonly decimal: DecimalMark;
  readonly #name: string;
  readonly #layout: Layout;
  readonly #values: NumberReader;
  readonly #weights?: { column: Column; reader: NumberReader };
  /** Of the finite values so far, to recognise a row of totals. */
  readonly #seen = { count: 0, sum: 0, size: 0 };

  constructor(name: string, layout: Layout, options: TableOptions) {
    const { columns, sample, delimiter } = layout;
    const split = delimiter === "," && sample.length > 0 && sample.every((cells) => isNumber(cells.join()));
    const hint = split ? '; or, if the commas are decimal commas, set decimal to ","' : "";
    const [column, weights] = chooseColumns(name, columns, options, hint);
    if (mayBeShifted(layout) && [options.column, options.weights].some((wanted) => Number.isNaN(Number(wanted ?? 0)))) {
      const cause = "the last column has no name, so the names may be one place to the left, as R writes them";
      throw new ColumnError(`${name}: ${cause}; choose the column by its position`);
    }
    const cellsOf = ({ position }: Column): string[] => sample.map((cells) => cells[position - 1]);
    const tableMark = commonMark(columns.filter(({ kind }) => kind === "numbers").flatMap(cellsOf));
    const readerOf = (of: Column): NumberReader => new NumberReader(cellsOf(of), tableMark, options.decimal);
    this.#name = name;
    this.#layout = layout;
    this.#values = readerOf(column);
    this.#weights = weights && { column: weights, reader: readerOf(weights) };
    this.column = column;
    this.decimal = this.#values.mark ?? ".";
  }

  read(block: Block, rows: Rows): EchoChunk {
    const width = this.#layout.columns.length;
    const spaced = this.#layout.delimiter === " ";
    const index = this.column.position - 1;
    const values = new Float64Array(rows.cells.length);
    const weights = this.#weights && new Float64Array(values.length);
    const lines = new Uint32Array(values.length);
    const others: EchoChunk["others"] = new Map();
    let texts: string[] | undefined;
    let count = 0;

    for (let i = 0; i < rows.cells.length; i++) {
      const cells = spaced ? spacedCells(rows.cells[i], width) : rows.cells[i];
      const line = rows.lines[i];
      const lastLine = rows.lines[i + 1] - 1;
      const value = cells.length === width ? this.#values.read(cells[index]) : undefined;
      if (value === undefined) {
        if (this.#repeatsHeader(cells)) others.set(lastLine, "header");
        else if (!isBlank(cells) && !isComment({ cells })) throw this.#refusal(cells, line, this.column, this.#values);
        continue;
      }
      if (Number.isNaN(value) && isBlank(cells)) {
        if (width > 1) others.set(lastLine, "unlabelled");
        // In a lone column, "" is a missing value and an empty line is no row.
        else texts ??= block.text.split("\n");
        if (!texts?.[line - block.line].includes('"')) continue;
      } else if (spaced && cells[0] === "#") continue;
      else if (index > 0 && this.#isTotal(cells[0], value)) {
        others.set(lastLine, "unlabelled");
        continue;
      }
      if (weights) weights[count] = this.#weightOf(cells, line, value);
      lines[count] = lastLine;
      values[count++] = value;
    }
    return {
      values: values.subarray(0, count),
      weights: weights?.subarray(0, count),
      column: this.column,
      locate: (position) => `${this.#name}, line ${lines[position]}`,
      block,
      lines: lines.subarray(0, count),
      others,
    };
  }

  #weightOf(cells: string[], line: number, value: number): number {
    const { column, reader } = this.#weights as { column: Column; reader: NumberReader };
    const weight = reader.read(cells[column.position - 1]);
    if (weight === undefined) throw this.#refusal(cells, line, column, reader);
    return Number.isNaN(weight) && Number.isNaN(value) ? 1 : weight;
  }

  /** A row of totals is called so and adds up. A gene that happens to be called SUM does not. */
  #isTotal(label: string, value: number): boolean {
    const seen = this.#seen;
    if (seen.count > 1 && TOTAL.test(label)) {
      const total = /mean|average/i.test(label) ? value * seen.count : value;
      if (!(Math.abs(total - seen.sum) > TOTAL_TOLERANCE * seen.size)) return true;
    }
    if (Number.isFinite(value)) {
      seen.count++;
      seen.sum += value;
      seen.size += Math.abs(value);
    }
    return false;
  }

  /** Files that were joined end to end repeat their header. */
  #repeatsHeader(cells: string[]): boolean {
    const names = this.#layout.header?.cells;
    return names?.length === cells.length && names.every((name, j) => foldName(name) === foldName(cells[j]));
  }

  #refusal(cells: string[], line: number, column: Column, reader: NumberReader): Error {
    const { columns, delimiter, bodyLine } = this.#layout;
    const where = `${this.#name}, line ${line}`;
    if (cells.length !== columns.length) {
      const found = `${cells.length} ${cells.length === 1 ? "cell" : "cells"}`;
      return new SyntaxError(`${where}: ${excerpt(cells.join(delimiter))} has ${found}, not ${columns.length}`);
    }
    const cell = cells[column.position - 1];
    const hint = line === bodyLine && !/\d/.test(cell) ? `; if this line is the header, set header to ${line}` : "";
    return new SyntaxError(`${where}: ${excerpt(cell)} in column ${showColumn(column)} ${reader.fault(cell)}${hint}`);
  }
}

/** R's header is one name short. A spreadsheet that saves it again pads it at the wrong end. */
function mayBeShifted({ columns }: Layout): boolean {
  const last = columns[columns.length - 1];
  return columns[0].kind === "text" && columns[0].name !== "" && last.kind === "numbers" && last.name === "";
}

/** Runs of spaces align the columns, unless single spaces around an empty cell give just the right width. */
function spacedCells(cells: string[], width: number): string[] {
  return cells.length === width ? cells : closeUp(cells);
}
