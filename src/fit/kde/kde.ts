// Stage 1 on its own: a kernel density estimate on the data's own axis.
import { checkChoice, checkOptions, fault } from "../../check.js";
import { readValues, type Values, type ValuesLike } from "../../values.js";
import { type Bandwidth, type ChosenBandwidth, checkBandwidth, chooseBandwidth } from "./bandwidth.js";
import { coarsen } from "./clumps.js";
import { type Gathered, gather } from "./gather.js";
import { densityOf, type Grid, type GridOptions, gridOf } from "./grid.js";
import { TRAITS } from "./kernels.js";
import { glanceAt, latticeOver, narrowBandwidth, scaleOfConstant } from "./plan.js";
import { KERNELS, type Kernel, placeKernels } from "./sums.js";

export interface KdeOptions {
  /** `"fixed"` (default) gives every value the same bandwidth; `"variable"` scales it by Abramson's square-root law. */
  estimator?: "fixed" | "variable";
  /** `"ucv"` (default), `"silverman"`, or the kernel's standard deviation in the data's units. */
  bandwidth?: Bandwidth;
  /** Default `"gaussian"`. */
  kernel?: Kernel;
}

export interface Kde {
  bandwidth: number;
  /** UCV had no minimum in its range, as when many values are tied, so the bandwidth is Silverman's. */
  fellBack: boolean;
  /** The number of values that were not missing. */
  count: number;
  missing: number;
  density(x: number): number;
  /** The density at evenly spaced points. */
  grid(options?: GridOptions): Grid;
}

/** Up to this many values are summed one by one, with no binning. */
const EXACT_COUNT = 512;
const CLUMPS_PER_BANDWIDTH = 4;
/** Lattice steps to the narrowest peak's bandwidth, where the bandwidth is still to be chosen. */
const STEPS = { ucv: 32, silverman: 8 };

/** The kernel density estimate of `values`. NaN, `null` and `undefined` are left out. */
export function kde(values: ValuesLike, options: KdeOptions = {}): Kde {
  checkOptions("kde", options, ["estimator", "bandwidth", "kernel"]);
  const estimator = checkChoice("kde", "estimator", options.estimator ?? "fixed", ["fixed", "variable"]);
  const rule = checkBandwidth("kde", options.bandwidth ?? "ucv");
  const kernel = checkChoice("kde", "kernel", options.kernel ?? "gaussian", KERNELS);
  const sample = readValues("kde", values);

  const { clumps, count, origin, step, bandwidth, fellBack } = binAndChoose("kde", sample, rule, kernel);
  const h = bandwidth / step;
  const merged = sample.length > EXACT_COUNT ? coarsen(clumps, h / clumpsPerBandwidth(kernel)) : clumps;
  const curve = { sum: placeKernels(merged, kernel, h, estimator === "variable"), h, count, origin, step };
  return {
    bandwidth,
    fellBack,
    count,
    missing: sample.length - count,
    density: densityOf(curve),
    grid: (gridOptions = {}) => gridOf(curve, merged, gridOptions),
  };
}

/** The bandwidth that minimises unbiased cross-validation, or Silverman's where that has no minimum. */
export function ucvBandwidth(values: ValuesLike, options: Pick<KdeOptions, "kernel"> = {}): number {
  checkOptions("ucvBandwidth", options, ["kernel"]);
  const kernel = checkChoice("ucvBandwidth", "kernel", options.kernel ?? "gaussian", KERNELS);
  return binAndChoose("ucvBandwidth", readValues("ucvBandwidth", values), "ucv", kernel).bandwidth;
}

const clumpsPerBandwidth = (kernel: Kernel): number => CLUMPS_PER_BANDWIDTH * TRAITS[kernel].fineness;

interface Binned extends Gathered, ChosenBandwidth {
  origin: number;
  step: number;
}

function binAndChoose(where: string, values: Values, rule: Bandwidth, kernel: Kernel): Binned {
  const glance = glanceAt(where, values);
  const given = typeof rule === "number";
  const wantedStep = given
    ? rule / clumpsPerBandwidth(kernel)
    : narrowBandwidth(glance, values.length) / Math.max(STEPS[rule], clumpsPerBandwidth(kernel));
  const lattice = latticeOver(glance, wantedStep);
  const { origin, step } = lattice;
  const gathered = gather(where, values, values.length > EXACT_COUNT ? lattice : { ...lattice, cells: 0 });
  const { clumps, resolution } = gathered;
  if (clumps.length === 0) {
    const cause = values.length === 0 ? "the input is empty" : `all ${values.length} are missing or infinite`;
    throw fault(RangeError, "too-few-values", `${where}: no values to estimate from: ${cause}`);
  }
  if (given && resolution * step > rule) {
    const least = (resolution * step).toPrecision(2);
    throw fault(
      RangeError,
      "invalid-argument",
      `${where}: a bandwidth of ${rule} is too narrow for values so spread out; use about ${least} or more`,
    );
  }
  // Values that differ by less than the lattice resolves are given the spread of one step.
  const defaultScale = glance.distinct.length > 1 ? 1 : Math.max(scaleOfConstant(glance) / step, 1);
  const { bandwidth, fellBack } = chooseBandwidth({ clumps, resolution, defaultScale }, rule, kernel);
  return {
    ...gathered,
    origin,
    step,
    fellBack,
    bandwidth: given ? rule : Math.min(bandwidth * step, Number.MAX_VALUE),
  };
}
