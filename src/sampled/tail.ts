// What lies beyond a threshold, predicted from the recorded values that pass it.
//
// Excesses y over a high threshold follow a generalised Pareto law: u = log(1 + θy)/θ is exponential.
// Given θ and k excesses whose u sum to T, the next one passes u with probability (1 + u/T)^−k, whatever the scale.
// That is averaged over θ by its posterior, so the less the recording shows, the heavier the tail that is allowed for.

export interface TailFit {
  /** The log of the share of the tail that lies past this excess. */
  logBeyond(excess: number): number;
  logPdf(excess: number): number;
}

/** The prior of the Pareto shape ξ, a Cauchy law: 0 is the exponential tail, −1 a hard edge, 1 Cauchy's tail. */
const SHAPE_PRIOR_WIDTH = 0.25;
/** The grid of log(1 + θ·max y), which is about ξ·log k. Its half step keeps θ from 0. */
const GRID_STEP = 0.5;
const GRID = Array.from({ length: 48 }, (_, j) => (j - 15.5) * GRID_STEP);

function logSumExp(logs: number[]): number {
  const greatest = Math.max(...logs);
  if (greatest === -Infinity) return greatest;
  return greatest + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - greatest), 0));
}

/** `excesses` are positive. */
export function fitTail(excesses: number[]): TailFit {
  const k = excesses.length;
  const greatest = Math.max(...excesses);
  const candidates = GRID.map((reach) => {
    const theta = Math.expm1(reach);
    const sum = excesses.reduce((total, y) => total + Math.log1p((theta * y) / greatest), 0);
    const logPrior = -Math.log1p((sum / k / SHAPE_PRIOR_WIDTH) ** 2);
    return { theta, total: sum / theta, logWeight: logPrior - sum - k * Math.log(sum / theta) };
  });
  const logNorm = logSumExp(candidates.map(({ logWeight }) => logWeight));

  const average = (excess: number, term: (logRise: number, logStretch: number, total: number) => number): number => {
    const y = Math.min(excess / greatest, 1e290);
    const logs = candidates.map(({ theta, total, logWeight }) => {
      if (theta * y <= -1) return -Infinity;
      const logStretch = Math.log1p(theta * y);
      return logWeight + term(Math.log1p(logStretch / theta / total), logStretch, total);
    });
    return logSumExp(logs) - logNorm;
  };
  return {
    logBeyond: (excess) => average(excess, (logRise) => -k * logRise),
    logPdf: (excess) =>
      average(excess, (logRise, logStretch, total) => Math.log(k / total / greatest) - (k + 1) * logRise - logStretch),
  };
}
