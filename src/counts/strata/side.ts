// The side variable that callers hand over.
import { fault, show, ValueError } from "../../check.js";
import { readValues, typeName, type Values, type ValuesLike, vectorBehind } from "../../values.js";

/** One value of a side variable. NaN, `null` and `undefined` are missing. */
export type SideValue = number | bigint | string | null | undefined;

/** A side variable: numbers, held in any way that values may be, or the names of groups. */
export type SideValues = ValuesLike | ArrayLike<SideValue> | Iterable<SideValue>;

export type SideKind = "numbers" | "groups";

/** @internal A side variable with a length and indices. It has no kind if all of it is missing. */
export interface Side {
  kind: SideKind | undefined;
  values: ArrayLike<SideValue>;
}

export const MOST_GROUPS = 10_000;

/** @internal */
export const isMissing = (side: unknown): boolean => side === null || side === undefined || Number.isNaN(side);

function kindOf(values: Values): SideKind | undefined {
  const holdsNumbers = typeName(values) || vectorBehind(values);
  for (let i = 0; i < values.length; i++) {
    if (!isMissing(values[i])) return !holdsNumbers && typeof values[i] === "string" ? "groups" : "numbers";
  }
  return undefined;
}

/** @internal */
export function readSide(where: string, by: unknown, length: number): Side {
  if (typeof by === "string")
    throw fault(
      TypeError,
      "invalid-argument",
      `${where}: by must hold a number or a name for each value, got ${show(by)}`,
    );
  const values = readValues(where, by, "by");
  if (values.length === length) return { kind: kindOf(values), values };
  throw fault(RangeError, "invalid-argument", `${where}: by has length ${values.length}, for ${length} values`);
}

/** @internal The kind that two side variables share. */
export function commonKind(where: string, held?: SideKind, given?: SideKind): SideKind | undefined {
  if (!held || !given || held === given) return held ?? given;
  const words = { numbers: "numbers", groups: "the names of groups, which are strings" };
  throw fault(TypeError, "invalid-argument", `${where}: by must hold ${words[held]}, as before, not ${words[given]}`);
}

/** @internal */
export const tooManyGroups = (where: string): Error =>
  fault(
    RangeError,
    "over-limit",
    `${where}: by may name at most ${MOST_GROUPS.toLocaleString("en")} groups. If the names stand for numbers or times, pass them as numbers.`,
  );

/** A Map takes 20 ns to find a name. The last name with the same length and ending is mostly the one wanted. */
const RECENT_NAMES = 1024;

function hashOf(name: string): number {
  let hash = name.length;
  for (let k = Math.max(0, name.length - 3); k < name.length; k++) hash = 11 * hash + name.charCodeAt(k);
  return hash;
}

/** @internal Writes the row of each name in `names[start..end)` to the front of `rows`: 0 where one is missing. */
export function fillRows(
  where: string,
  names: ArrayLike<SideValue>,
  [start, end]: readonly [number, number],
  rowOf: (name: string, at: number) => number,
  rows: Int32Array,
): void {
  const size = end - start > RECENT_NAMES ? RECENT_NAMES : 1;
  const recent: string[] = Array(size).fill("");
  const recentRows: number[] = Array(size).fill(0);
  for (let i = start; i < end; i++) {
    const name = names[i];
    if (typeof name === "string") {
      const at = hashOf(name) & (size - 1);
      if (recent[at] !== name || !recentRows[at]) {
        recent[at] = name;
        recentRows[at] = rowOf(name, i - start);
      }
      rows[i - start] = recentRows[at];
    } else if (isMissing(name)) rows[i - start] = 0;
    else throw new ValueError(`${where} (by)`, i, `${show(name)} is not a string, as the names before it are`);
  }
}
