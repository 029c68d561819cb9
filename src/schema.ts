// What saved summaries and models share: numbers that JSON cannot hold, and validation.
import * as v from "valibot";
import { fault, show } from "./check.js";

/** A kind of saved document. This release reads every version up to `newest`. */
export interface Format {
  name: string;
  newest: number;
}

/** JSON has no infinities, so they are saved as text. */
export type SavedNumber = number | "Infinity" | "-Infinity";

const saveNumber = (x: number): SavedNumber => (Number.isFinite(x) ? x : x > 0 ? "Infinity" : "-Infinity");
export const saveNumbers = (xs: ArrayLike<number>): SavedNumber[] => Array.from(xs, saveNumber);

export type Schema<Output> = v.GenericSchema<unknown, Output>;

export const between = (least: number, greatest: number): Schema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(greatest));
export const integer = (least: number, greatest: number): Schema<number> =>
  v.pipe(between(least, greatest), v.integer());
export const finite = (): Schema<number> => between(-Number.MAX_VALUE, Number.MAX_VALUE);
export const positive = (): Schema<number> => between(Number.MIN_VALUE, Number.MAX_VALUE);
export const extended = (): Schema<number> =>
  v.pipe(v.union([v.number(), v.picklist(["Infinity", "-Infinity"])]), v.transform(Number));

/** An array of at most `most` numbers. The length is checked first, so that a huge one is refused at once. */
export const list = (item: Schema<number>, most: number): Schema<number[]> =>
  v.pipe(
    v.custom<unknown[]>((input) => Array.isArray(input) && input.length <= most, `Expected up to ${most} numbers`),
    v.array(item),
  );

export const doubles = (item: Schema<number>, most: number): Schema<Float64Array> =>
  v.pipe(
    list(item, most),
    v.transform((numbers): Float64Array => Float64Array.from(numbers)),
  );

export function ascends(xs: ArrayLike<number>, strictly = false): boolean {
  for (let i = 1; i < xs.length; i++) if (xs[i] < xs[i - 1] || (strictly && xs[i] === xs[i - 1])) return false;
  return true;
}

/** Validates a saved document, given as JSON text or as the value that it parses to. */
export function parseSaved<Output>(where: string, format: Format, schema: Schema<Output>, saved: unknown): Output {
  let json = saved as { format?: unknown; version?: unknown } | null | undefined;
  try {
    if (typeof saved === "string") json = JSON.parse(saved);
  } catch (error) {
    throw fault(SyntaxError, "damaged-data", `${where}: the text is not JSON: ${(error as Error).message}`);
  }
  if (json?.format !== format.name) {
    throw fault(
      TypeError,
      "damaged-data",
      `${where}: expected a saved document whose format is "${format.name}", got ${show(json?.format ?? json)}`,
    );
  }
  if (!v.is(integer(1, format.newest), json.version)) {
    throw fault(
      RangeError,
      "newer-format",
      `${where}: cannot read version ${show(json.version)}; this release reads up to version ${format.newest}`,
    );
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw fault(
    TypeError,
    "damaged-data",
    `${where}: the saved data is damaged at ${v.getDotPath(issue) ?? "its top level"}: ${issue.message}`,
  );
}
