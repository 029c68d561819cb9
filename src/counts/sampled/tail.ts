// What lies beyond a threshold, predicted from the recorded values that pass it.
//
// Excesses y over a high threshold follow a generalised Pareto law: u = log(1 + θy)/θ is exponential.
// Given θ and k excesses whose u sum to T, the next one passes u with probability (1 + u/T)^−k, whatever the scale.
// That is averaged over θ by its posterior, so the less the recording shows, the heavier the tail that is allowed for.

export interface TailPoint {
  excess: number;
  /** The share of the tail that lies beyond. */
  beyond: number;
}

/**
 * The prior of the Pareto shape ξ, which is 0 for an exponential tail, −1 at a hard edge and 1 for Cauchy's tail.
 * To believe wrongly in an edge makes false signals, so that side is Gaussian, while the heavy side is Cauchy.
 */
const logShapePrior = (xi: number): number =>
  xi < 0 ? -0.5 * (xi / SHAPE_WIDTH) ** 2 : -Math.log1p((xi / SHAPE_WIDTH) ** 2);
const SHAPE_WIDTH = 0.28;
/** The grid of log(1 + θ·max y), which is about ξ·log k. Its half step keeps θ from 0. */
const GRID_STEP = 0.5;
const GRID_BELOW = 15.5;
const GRID_SIZE = 48;
/** The prediction is followed this many times past the greatest excess. */
const REACH = 100;
const FADING_COUNT = 0.02;

/** For excesses scaled to a greatest of 1, the chance that the next one passes y. */
function predictiveTail(excesses: number[]): (y: number) => number {
  const k = excesses.length;
  const candidates = Array.from({ length: GRID_SIZE }, (_, j) => {
    const theta = Math.expm1((j - GRID_BELOW) * GRID_STEP);
    const sum = excesses.reduce((total, y) => total + Math.log1p(theta * y), 0); // θT, and ξ is about θT/k
    return { theta, sum, logWeight: logShapePrior(sum / k) - sum - k * Math.log(sum / theta) };
  });
  const best = Math.max(...candidates.map(({ logWeight }) => logWeight));
  const weighted = (y: number): number =>
    candidates
      .filter(({ theta }) => theta * y > -1)
      .reduce((total, c) => total + Math.exp(c.logWeight - best - k * Math.log1p(Math.log1p(c.theta * y) / c.sum)), 0);
  const norm = weighted(0);
  return (y) => weighted(y) / norm;
}

/**
 * Where a recording would hold about one value, the noise often holds three, and a fit would take the rest for signal.
 * So the expected count beyond a point is raised by its own standard error, which is let fade where the count is tiny.
 */
function withMargin(beyond: number, k: number): number {
  const margin = (count: number): number => Math.sqrt(count) / (count + FADING_COUNT);
  return beyond * (1 + margin(beyond * k) - margin(k));
}

/** Points of the predicted tail, outwards: at every halving of the `excesses`, which descend, then ever further. */
export function predictTail(excesses: number[]): TailPoint[] {
  const [greatest] = excesses;
  const scaled = excesses.map((excess) => excess / greatest);
  const ys: number[] = [];
  for (let beyond = scaled.length >> 1; beyond > 0; beyond >>= 1) ys.push(scaled[beyond - 1]);
  for (let past = 2 / scaled.length; past < REACH; past *= 3) ys.push(1 + past);
  const tail = predictiveTail(scaled);
  return ys.map((y) => ({ excess: y * greatest, beyond: withMargin(tail(y), scaled.length) }));
}
