// Damped Fisher scoring to a model's posterior mode, and Laplace's approximation of its evidence.
import { factorise, logDeterminant, solve } from "../math/cholesky";
import { get, set } from "../math/lanes";
import { carve, rewind, workspaceTop } from "./axis";
import { CENTRE, FORM, LOG_COUNT, LOG_WIDTH } from "./component";
import { carveJacobian, logLikelihood, score, strayCount, total } from "./likelihood";
import { COMPONENT_BYTES, isFree, logPrior, PULL, priorOf, priorPrecision } from "./prior";

/** The information that a count or a centre has at least, in observations. Without it a flat direction looks wide. */
const LEAST_INFORMATION: f64 = 0.3;
/** Scoring stops when a full step would gain fewer nats than this. */
const TOLERANCE: f64 = 0.05;
/** It also stops after a step that gains less than this for each value: components are then only trading places. */
const CRAWL: f64 = 2e-6;
const MOST_EVALUATIONS = 40;
const LOG_ROOT_2PI: f64 = 0.9189385332046727;

/** The free parameters: | address of the value, u32 | address of its prior, or 0 for a count, u32 | each. */
let free: usize = 0;
let size: i32 = 0;

function addressOf(i: i32): usize {
  return load<u32>(free + (i << 3));
}

function priorAt(i: i32): usize {
  return load<u32>(free + (i << 3), 4);
}

function addParameter(address: usize, prior: usize): void {
  store<u32>(free + (size << 3), address as u32);
  store<u32>(free + (size++ << 3), prior as u32, 4);
}

function listParameters(model: usize, components: i32): void {
  free = carve(4 * components);
  size = 0;
  for (let k = 0; k < components; k++) {
    const component = model + k * COMPONENT_BYTES;
    addParameter(component + 8 * LOG_COUNT, 0);
    for (let index = CENTRE; index <= FORM; index++) {
      if (isFree(priorOf(component, index))) addParameter(component + 8 * index, priorOf(component, index));
    }
  }
}

function pullOn(i: i32): f64 {
  return get(addressOf(i), PULL - LOG_COUNT);
}

function logPosterior(model: usize, components: i32, jacobian: usize): f64 {
  let sum = logLikelihood(model, components, jacobian);
  for (let i = 0; i < size; i++) {
    const value = load<f64>(addressOf(i));
    sum += priorAt(i) ? logPrior(priorAt(i), value) : pullOn(i) * value;
  }
  return sum;
}

/** The natural unit of parameter i: a centre's is its component's width, and a logarithm's is 1. */
function unitOf(model: usize, i: i32): f64 {
  const isCentre = (addressOf(i) - model) % COMPONENT_BYTES === 8 * CENTRE;
  return isCentre ? Math.exp(get(addressOf(i), LOG_WIDTH - CENTRE)) : 1;
}

/** Adds the priors' part to the gradient and the information. */
function addPriors(model: usize, gradient: usize, information: usize, units: usize): void {
  for (let i = 0; i < size; i++) {
    const prior = priorAt(i);
    const value = load<f64>(addressOf(i));
    const precision = prior ? priorPrecision(prior, value) : 0;
    const unit = unitOf(model, i);
    set(units, i, unit);
    set(gradient, i, get(gradient, i) + (prior ? precision * (get(prior, 0) - value) : pullOn(i)));
    set(information, i * size + i, get(information, i * size + i) + precision + LEAST_INFORMATION / (unit * unit));
  }
}

/**
 * Moves `model` to its mode, and writes | log evidence | variance of the log noise count | strays | to `results`.
 * The evidence leaves out the priors' constants. Gives up early on a model that cannot reach `bar`.
 */
export function refine(model: usize, components: i32, bar: f64, results: usize): void {
  const mark = workspaceTop();
  listParameters(model, components);
  const jacobian = carveJacobian(size);
  const information = carve(size * size);
  const factor = carve(size * size);
  const gradient = carve(size);
  const move = carve(size);
  const start = carve(size);
  const units = carve(size);

  let best = logPosterior(model, components, jacobian);
  let damping: f64 = 0;
  let evidence: f64 = 0;
  for (let evaluations = 1; ; ) {
    score(jacobian, size, gradient, information);
    addPriors(model, gradient, information, units);
    factorise(information, size, 0, factor);
    const promised = 0.5 * solve(factor, size, gradient, move);
    const converged = !(promised > TOLERANCE);
    evidence = best + LOG_ROOT_2PI * size - 0.5 * logDeterminant(factor, size);
    if (converged) evidence += promised;
    if (converged || evaluations >= MOST_EVALUATIONS || (evaluations > 1 && evidence + 3 * promised < bar)) break;

    for (let i = 0; i < size; i++) set(start, i, load<f64>(addressOf(i)));
    let reached = -Infinity;
    while (!(reached > best) && evaluations++ < MOST_EVALUATIONS) {
      if (damping > 0) {
        factorise(information, size, damping, factor);
        solve(factor, size, gradient, move);
      }
      // No parameter moves by more than one unit.
      let longest: f64 = 1;
      for (let i = 0; i < size; i++) longest = max(longest, abs(get(move, i)) / get(units, i));
      for (let i = 0; i < size; i++) store<f64>(addressOf(i), get(start, i) + get(move, i) / longest);
      reached = logPosterior(model, components, jacobian);
      damping = reached > best ? (damping > 1e-3 ? damping / 6 : 0) : 8 * damping + 2e-3;
    }
    if (!(reached > best)) {
      for (let i = 0; i < size; i++) store<f64>(addressOf(i), get(start, i));
      break;
    }
    if (reached - best < max(0.25 * TOLERANCE, CRAWL * total)) evaluations = MOST_EVALUATIONS;
    best = reached;
  }
  memory.fill(gradient, 0, size << 3);
  set(gradient, 0, 1);
  set(results, 0, evidence);
  set(results, 1, solve(factor, size, gradient, move));
  set(results, 2, strayCount());
  rewind(mark);
}

/** Fills `mean` for a model. */
export function evaluate(model: usize, components: i32): f64 {
  const mark = workspaceTop();
  const value = logLikelihood(model, components, carveJacobian(4 * components));
  rewind(mark);
  return value;
}
