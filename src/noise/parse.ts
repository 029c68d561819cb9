// The text form of a noise model, as a command line or a form takes it: `student-t:df=5,scale=2`.
import { fault, show } from "../check.js";
import { FAMILIES } from "./families/all.js";
import { type Family, optionNames } from "./families/family.js";
import { memberOf } from "./families/members.js";
import type { Noise } from "./noise.js";
import { minusLog10P, pValues } from "./p-values.js";

/** A noise model that `parseNoise` knows. */
export interface NoiseForm {
  /** As it is typed: `student-t`. */
  name: string;
  /** A parameter without a `standard` value is required. */
  parameters: { name: string; standard?: number }[];
}

interface Entry extends NoiseForm {
  options: string[];
  create(options: Record<string, number>): Noise;
}

/** Other names in common use, in the spelling that `key` gives. */
const SYNONYMS: Record<string, string> = {
  gaussian: "normal",
  t: "studentt",
  student: "studentt",
  chi2: "chisquared",
  chisq: "chisquared",
  chisquare: "chisquared",
  f: "fisherf",
  rician: "rice",
  p: "pvalues",
  pvalue: "pvalues",
  log10p: "minuslog10p",
  minuslog10: "minuslog10p",
  minuslogp: "minuslog10p",
  mlog10p: "minuslog10p",
  neglog10p: "minuslog10p",
  neglog10pvalue: "minuslog10p",
  neglogp: "minuslog10p",
};
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A name without its case, hyphens, underscores and spaces. */
const key = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "");

function entryOf(family: Family): Entry {
  return {
    name: family.name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
    parameters: Object.entries(family.parameters).map(([name, { standard }]) => ({ name, standard })),
    options: optionNames(family),
    create: (options) => memberOf(family, options),
  };
}

function entries(): Entry[] {
  const ofPValues = { name: "p-values", parameters: [{ name: "max", standard: 1 }], options: ["max"], create: pValues };
  const ofLogs = { name: "minus-log10-p", parameters: [], options: [], create: minusLog10P };
  return [...FAMILIES.map(entryOf), ofPValues, ofLogs];
}

/** The noise models that `parseNoise` knows, for a help text or a form. */
export function noiseForms(): NoiseForm[] {
  return entries().map(({ name, parameters }) => ({ name, parameters }));
}

let entriesByKey: Map<string, Entry> | undefined;

function findEntry(name: string): Entry {
  entriesByKey ??= new Map(entries().map((entry) => [key(entry.name), entry]));
  const wanted = Object.hasOwn(SYNONYMS, key(name)) ? SYNONYMS[key(name)] : key(name);
  const entry = entriesByKey.get(wanted);
  if (entry) return entry;
  const known = entries();
  throw fault(
    RangeError,
    "invalid-argument",
    `unknown noise model ${show(name)}; expected ${known.map((e) => e.name).join(", ")}`,
  );
}

function readSettings({ name: where, options }: Entry, settings: string[]): Record<string, number> {
  if (options.length === 0 && settings.length > 0) {
    throw fault(TypeError, "invalid-argument", `${where}: takes no parameters, got ${show(settings.join())}`);
  }
  const values: Record<string, number> = {};
  for (const setting of settings) {
    const parts = setting.split("=").map((part) => part.trim());
    if (parts.length !== 2) {
      throw fault(
        SyntaxError,
        "invalid-argument",
        `${where}: expected name=number, as in ${where}:${options[0]}=1, got ${show(setting)}`,
      );
    }
    const [given, number] = parts;
    const name = options.find((option) => option === key(given));
    if (!name)
      throw fault(
        TypeError,
        "invalid-argument",
        `${where}: unknown parameter ${show(given)}; expected ${options.join(", ")}`,
      );
    if (name in values) throw fault(TypeError, "invalid-argument", `${where}: ${name} is given twice`);
    if (!DECIMAL.test(number))
      throw fault(SyntaxError, "invalid-argument", `${where}: ${name} must be a number, got ${show(number)}`);
    values[name] = Number(number);
  }
  return values;
}

/**
 * The noise model written as `name` or `name:parameter=number,…`, such as `normal:mean=0,sd=1` or `p-values`.
 * Case, hyphens and spaces do not matter. A family's label, `normal(mean=0, sd=1)`, reads back too.
 */
export function parseNoise(text: string): Noise {
  if (typeof text !== "string")
    throw fault(TypeError, "invalid-argument", `parseNoise: expected text, got ${show(text)}`);
  const trimmed = text.trim();
  const cut = trimmed.search(/[:(]|$/);
  const bracketed = trimmed[cut] === "(" && trimmed.endsWith(")");
  const list = trimmed.slice(cut + 1, bracketed ? -1 : undefined);
  const entry = findEntry(trimmed.slice(0, cut));
  return entry.create(readSettings(entry, list.trim() === "" ? [] : list.split(",")));
}
