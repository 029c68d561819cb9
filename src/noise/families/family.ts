// A family is its parameters and its formulas. This file checks a user's options, and has the formulas' tools.
import { checkNumber, checkOptions, type Domain, fault } from "../../check.js";
import { clamp } from "../../numeric.js";
import type { Law } from "../law.js";

export type Formulas = Omit<Law, "label">;

export interface Parameter {
  domain: Domain;
  /** The value when none is given. A parameter without one is required. */
  standard?: number;
  /** The name under which its reciprocal may be given instead, as `scale` for a rate. */
  reciprocal?: string;
}

export interface Family<Name extends string = string> {
  /** The name of its constructor. */
  name: string;
  parameters: Record<Name, Parameter>;
  /** For a family with a location or a scale: the parameters that change when a member is put in standard units. */
  inStandardUnits?(values: Record<Name, number>): Partial<Record<Name, number>>;
  formulas(values: Record<Name, number>): Formulas;
}

/** A shape, or degrees of freedom. Below this range the median underflows; above it the density loses its digits. */
export const SHAPE: Domain = { words: "a number from 0.01 to 1e9", holds: (v) => v >= 0.01 && v <= 1e9 };

/** Every option that the family's constructor takes. */
export function optionNames({ parameters }: Family): string[] {
  return Object.entries(parameters).flatMap(([name, { reciprocal }]) => (reciprocal ? [name, reciprocal] : [name]));
}

/** Checks the options and fills in the standard values. */
export function parametersOf<Name extends string>(family: Family<Name>, options: unknown): Record<Name, number> {
  checkOptions(family.name, options, optionNames(family));
  const given = options as Record<string, unknown>;
  const read = (name: string, { domain, standard, reciprocal }: Parameter): number => {
    let value = given[name] === undefined ? standard : given[name];
    if (reciprocal && given[reciprocal] !== undefined) {
      if (given[name] !== undefined)
        throw fault(TypeError, "invalid-argument", `${family.name}: give ${name} or ${reciprocal}, not both`);
      value = 1 / checkNumber(family.name, reciprocal, given[reciprocal], domain);
    }
    if (value === undefined)
      throw fault(TypeError, "invalid-argument", `${family.name}: ${name} is required, and must be ${domain.words}`);
    return checkNumber(family.name, name, value, domain);
  };
  const entries = Object.entries<Parameter>(family.parameters).map(([name, spec]) => [name, read(name, spec)]);
  return Object.fromEntries(entries);
}

export function labelOf({ name }: Family, values: Record<string, number>): string {
  const settings = Object.entries(values).map(([parameter, value]) => `${parameter}=${value}`);
  return `${name}(${settings.join(", ")})`;
}

export function lawOf<Name extends string>(family: Family<Name>, values: Record<Name, number>): Law {
  return { label: labelOf(family, values), ...family.formulas(values) };
}

/** The law of `location + scale·X`. */
export function stretched(standard: Formulas, scale: number, location = 0): Formulas {
  const outward = (u: number): number => location + scale * u;
  const logScale = Math.log(scale);
  const [low, high] = standard.support;
  // Division may overflow or underflow onto an edge of the support, where formulas are not asked to hold.
  const least = low === 0 ? Number.MIN_VALUE : -Number.MAX_VALUE;
  const inward = (x: number): number => clamp((x - location) / scale, least, Number.MAX_VALUE);
  return {
    support: [outward(low), outward(high)],
    centre: outward(standard.centre),
    scale: scale * standard.scale,
    logPdf: (x) => standard.logPdf(inward(x)) - logScale,
    logCdf: (x) => standard.logCdf(inward(x)),
    logSf: (x) => standard.logSf(inward(x)),
  };
}

/** A law on the whole line that is symmetric about 0. */
export function symmetric(scale: number, logPdf: Formulas["logPdf"], logSf: Formulas["logSf"]): Formulas {
  return { support: [-Infinity, Infinity], centre: 0, scale, logPdf, logSf, logCdf: (x) => logSf(-x) };
}

/** log(1 − p) from log p, accurate at both ends. */
export function logComplement(logP: number): number {
  return logP > -Math.LN2 ? Math.log(-Math.expm1(logP)) : Math.log1p(-Math.exp(logP));
}
