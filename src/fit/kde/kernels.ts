// What differs between the kernels. As in R and KDEpy, a bandwidth is the kernel's standard deviation.
import type { Kernel } from "./sums.js";

interface Traits {
  /** ∫K² at unit variance. The best bandwidth grows as its fifth root. */
  roughness: number;
  /** How much closer than the Gaussian's its clumps must lie, lest its corners ripple the sum. */
  fineness: number;
}

export const TRAITS: Record<Kernel, Traits> = {
  gaussian: { roughness: 1 / (2 * Math.sqrt(Math.PI)), fineness: 1 },
  epanechnikov: { roughness: 3 / (5 * Math.sqrt(5)), fineness: 8 },
  biweight: { roughness: 5 / (7 * Math.sqrt(7)), fineness: 4 },
};
