// Priors. After its five parameters, a component's record has | location | scale | degrees of freedom | of a Student t
// prior for each of centre, log width and form. A scale of 0 fixes that parameter. Last comes | pull |: the
// log count has the prior count^pull, as if that many more values had been seen.
import { get } from "../math/lanes";
import { CENTRE } from "./component";

export const COMPONENT_BYTES: i32 = 15 * 8;
export const PULL = 14;

/** The address of the prior of parameter `index`. */
export function priorOf(component: usize, index: i32): usize {
  return component + ((5 + 3 * (index - CENTRE)) << 3);
}

export function isFree(prior: usize): bool {
  return get(prior, 1) > 0;
}

/** The log density, but for its constant. */
export function logPrior(prior: usize, value: f64): f64 {
  const t = (value - get(prior, 0)) / get(prior, 1);
  return -0.5 * (get(prior, 2) + 1) * Math.log(1 + (t * t) / get(prior, 2));
}

/** The precision of the normal prior that pulls as hard at `value`. */
export function priorPrecision(prior: usize, value: f64): f64 {
  const distance = value - get(prior, 0);
  return (get(prior, 2) + 1) / (get(prior, 2) * get(prior, 1) * get(prior, 1) + distance * distance);
}
