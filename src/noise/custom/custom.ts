// A noise model from any density. Both tails are integrated from the density, since 1 − cdf stops at 1e-16.
import { checkOptions, fault, show } from "../../check.js";
import { countAtMost } from "../../numeric.js";
import type { Law } from "../law.js";
import { type Noise, noiseFromLaw } from "../noise.js";
import { type Density, lobatto, type Panel } from "./quadrature.js";
import { bisect, findMass, MASS_TOLERANCE, type Range, searchRange, totalMass } from "./search.js";

export interface CustomOptions {
  /** The density. It must integrate to about 1. Where it gives NaN it counts as 0. */
  pdf: (x: number) => number;
  /** P(X ≤ x). It shows where the mass lies, and is checked against the density. */
  cdf?: (x: number) => number;
  /** The least and greatest possible value, either of which may be infinite. `pdf` is not called outside. */
  support?: readonly [number, number];
}

/** A density below this has lost digits to underflow. */
const UNDERFLOW = 1e-300;
/** A density that ends below this, in units of its scale, has only faded out of the range of doubles. */
const FADED = 1e-100;
/** Only at a jump or a pole do panels shrink to this part of the scale. */
const AT_JUMP = 1e-9;
const PERCENTILES = Array.from({ length: 99 }, (_, k) => (k + 1) / 100);

function checkFunction(name: string, f: unknown): (x: number) => number {
  if (typeof f !== "function")
    throw fault(TypeError, "invalid-argument", `custom: ${name} must be a function, got ${show(f)}`);
  return (x) => {
    const value = f(x);
    if (typeof value === "number") return value;
    throw fault(TypeError, "invalid-argument", `custom: ${name} must return a number, got ${show(value)} at ${x}`);
  };
}

function checkSupport(support: unknown): Range {
  const isPair = Array.isArray(support) && support.length === 2 && support.every((end) => typeof end === "number");
  if (isPair && support[0] < support[1]) return [support[0], support[1]];
  const shown = Array.isArray(support) ? `[${support.map(show).join(", ")}]` : show(support);
  throw fault(
    RangeError,
    "invalid-argument",
    `custom: support must be [least, greatest] with least < greatest, got ${shown}`,
  );
}

/** The user's density, made safe to call anywhere. A pole or a NaN is one point, which holds no mass. */
function guarded(pdf: Density, [low, high]: Range): Density {
  return (x) => {
    const density = x >= low && x <= high ? pdf(x) : 0;
    if (density < 0) {
      throw fault(
        RangeError,
        "invalid-argument",
        `custom: pdf is negative at ${x} (${density}); if the noise ends before that, give support`,
      );
    }
    return density > UNDERFLOW && density < Infinity ? density : 0;
  };
}

function checkTotal(total: number): void {
  if (Math.abs(total - 1) <= MASS_TOLERANCE) return;
  const advice =
    total < 1
      ? "if it has a peak too narrow to find, give cdf, or a support close around it"
      : "if its formula holds only on part of the line, give support";
  throw fault(
    RangeError,
    "invalid-argument",
    `custom: pdf integrates to ${Number(total.toPrecision(4))}, not 1; ${advice}`,
  );
}

/** The mass below and above any point, each summed from its own end. */
function tailsOf(pdf: Density, panels: Panel[]): Record<"below" | "above", (x: number) => number> {
  const starts = Float64Array.from(panels, ({ from }) => from);
  const last = panels.length - 1;
  const [before, after] = [new Float64Array(last + 1), new Float64Array(last + 1)];
  for (let i = 0; i < last; i++) {
    before[i + 1] = before[i] + panels[i].mass;
    after[last - i - 1] = after[last - i] + panels[last - i].mass;
  }
  const indexOf = (x: number): number => Math.max(0, countAtMost(starts, x) - 1);
  const part = ({ mass }: Panel, from: number, to: number): number =>
    from < to ? Math.min(mass, lobatto(pdf, from, to)) : 0;
  return {
    below(x) {
      const i = indexOf(x);
      return before[i] + (x < panels[i].to ? part(panels[i], panels[i].from, x) : panels[i].mass);
    },
    above(x) {
      const i = indexOf(x);
      return after[i] + (x > panels[i].from ? part(panels[i], x, panels[i].to) : panels[i].mass);
    },
  };
}

/** Where the support ends, given the outermost panel with mass and the `stated` end. */
function supportEnd(pdf: Density, outer: number, inner: number, stated: number, scale: number): number {
  const end = bisect((x) => pdf(x) > 0, outer, inner);
  // An end that is found to within rounding of a round number is that number.
  const isNear = (x: number): boolean => Math.abs(x - end) <= 4 * Number.EPSILON * Math.max(Math.abs(end), scale);
  if (isNear(0)) return 0;
  if (isNear(stated) || pdf(end) * scale < FADED) return stated;
  return [Number(end.toPrecision(12))].find(isNear) ?? end;
}

/** A point just before and a point just after each jump in the density. */
function jumpsOf(panels: Panel[], scale: number): number[] {
  const isTiny = ({ from, to }: Panel): boolean => to - from < AT_JUMP * scale;
  return panels.filter((panel, i) => i > 0 && isTiny(panel) !== isTiny(panels[i - 1])).map(({ from }) => from);
}

export function customLaw(options: CustomOptions): Law {
  checkOptions("custom", options, ["pdf", "cdf", "support"]);
  const stated = checkSupport(options.support ?? [-Infinity, Infinity]);
  const pdf = guarded(checkFunction("pdf", options.pdf), stated);
  const cdf = options.cdf === undefined ? undefined : checkFunction("cdf", options.cdf);

  const hints = cdf ? PERCENTILES.map((p) => bisect((x) => cdf(x) >= p, ...searchRange(stated))) : [];
  const panels = findMass(pdf, stated, hints);
  const total = totalMass(panels);
  checkTotal(total);
  const { below, above } = tailsOf(pdf, panels);
  const stray = cdf && hints.find((x) => !(Math.abs(cdf(x) - below(x) / total) <= MASS_TOLERANCE));
  if (stray !== undefined) {
    throw fault(
      RangeError,
      "invalid-argument",
      `custom: cdf(${stray}) is ${cdf?.(stray)}, but pdf integrates to ${below(stray)} up to there`,
    );
  }

  const [first, last] = [panels[0], panels[panels.length - 1]];
  const [lower, centre, upper] = [0.25, 0.5, 0.75].map((p) =>
    bisect((x) => below(x) >= p * total, first.from, last.to),
  );
  const scale = (upper - lower) / 1.35;
  return {
    label: "custom",
    support: [
      supportEnd(pdf, first.from, first.to, stated[0], scale),
      supportEnd(pdf, last.to, last.from, stated[1], scale),
    ],
    centre,
    scale,
    breaks: jumpsOf(panels, scale),
    logPdf: (x) => Math.log(pdf(x) / total),
    logCdf: (x) => Math.log(Math.min(1, below(x) / total)),
    logSf: (x) => Math.log(Math.min(1, above(x) / total)),
  };
}

/** Noise with any density. The functions are called only here, so the model saves and merges like the others. */
export function custom(options: CustomOptions): Noise {
  return noiseFromLaw(customLaw(options));
}
