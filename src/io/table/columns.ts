// Which column holds the values. Text tables, NumPy arrays and Parquet files all choose here.
import { show } from "../../check.js";

export interface Column {
  /** Empty where the file gives none. */
  name: string;
  /** Counted from 1. It can stand for the name. */
  position: number;
  /** What its first cells hold. An index is row names or row numbers. */
  kind: "numbers" | "empty" | "index" | "text";
}

export interface ColumnOptions {
  /** A name, in any case, or a position counted from 1. By default, the only column of numbers. */
  column?: string | number;
  /** The column that says how many times each value occurred. */
  weights?: string | number;
}

/** The options do not single out one column. */
export class ColumnError extends RangeError {}

const LISTED_COLUMNS = 20;

/** A name as it is compared: without case, outer spaces or the # of a commented header. */
export function foldName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/^[\s#]+/, "")
    .trim()
    .toLowerCase();
}

export function showColumn({ name, position }: Column): string {
  return name ? show(name) : String(position);
}

function list(columns: Column[]): string {
  const more = columns.length - LISTED_COLUMNS;
  return columns.slice(0, LISTED_COLUMNS).map(showColumn).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function findColumn(where: string, columns: Column[], wanted: string | number): Column {
  if (typeof wanted === "string") {
    const exact = columns.filter(({ name }) => name === wanted);
    const named = exact.length > 0 ? exact : columns.filter(({ name }) => foldName(name) === foldName(wanted));
    if (named.length === 1) return named[0];
    if (named.length > 1) {
      const positions = named.map(({ position }) => position).join(" and ");
      throw new ColumnError(
        `${where}: columns ${positions} are each named ${show(wanted)}; choose one by its position`,
      );
    }
  }
  const column = columns[Number(wanted) - 1];
  if (column) return column;
  const has = columns.some(({ name }) => name) ? "the columns are" : "there is no header, so the columns are";
  throw new ColumnError(`${where}: no column ${show(wanted)}; ${has} ${list(columns)}`);
}

function onlyColumn(where: string, columns: Column[], hint: string): Column {
  if (columns.length === 1) return columns[0];
  const ofKind = (wanted: Column["kind"]): Column[] => columns.filter(({ kind }) => kind === wanted);
  const numbers = ofKind("numbers");
  // A named column may start with a long run of missing values.
  const candidates = numbers.length > 0 ? numbers : ofKind("empty").filter(({ name }) => name);
  if (candidates.length === 1) return candidates[0];
  if (candidates.length > 1) throw new ColumnError(`${where}: choose a column from ${list(candidates)}${hint}`);
  throw new ColumnError(`${where}: found no column of values; choose a column from ${list(columns)}`);
}

/** The column of values and that of weights. `hint` ends the message that asks for a choice. */
export function chooseColumns(where: string, columns: Column[], options: ColumnOptions, hint = ""): [Column, Column?] {
  const weights = options.weights === undefined ? undefined : findColumn(where, columns, options.weights);
  const others = columns.filter((column) => column !== weights);
  const values =
    options.column === undefined ? onlyColumn(where, others, hint) : findColumn(where, columns, options.column);
  if (values === weights) throw new ColumnError(`${where}: column ${showColumn(values)} cannot also be the weights`);
  return [values, weights];
}
