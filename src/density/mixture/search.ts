// The search for mixtures that the evidence supports: add a kernel, try it in other kinds, and go on while that pays.
import { type Fitter, type Mixture, MOST_KERNELS, type Proposal } from "../../wasm/mixture.js";
import { FLAT, GAUSSIAN, HEAVY, type Kernel, type Kind, LOWER, SHIFTED, SKEWED, SPREAD, t, UPPER } from "./kinds.js";

export interface Candidate extends Mixture<Kind> {
  evidence: number;
  noiseVariance: number;
}

const KERNEL_COST = t("cost", 2);
const WINDOW = t("window", 6);

function reshaped(kernel: Kernel, n: number): Kernel[] {
  const { centre, logWidth } = kernel;
  const width = Math.exp(logWidth);
  const others: Kernel[] = [];
  const slack = 0.4 + 3 / Math.sqrt(Math.exp(kernel.logCount));
  if (Math.abs(logWidth) < slack) others.push({ ...kernel, kind: SHIFTED, logWidth: 0 });
  if (width > 0.8 && Math.abs(centre) < width * (0.3 + 2 * slack))
    others.push({ ...kernel, kind: SPREAD, centre: 0, logWidth: Math.log(Math.hypot(centre, width)) });
  if (width > 0.3) {
    const a = Math.log(1 + 0.8 * Math.abs(centre) + 0.5 * centre * centre);
    if (width > 0.9 - slack / 3)
      others.push({ ...kernel, kind: centre < 0 ? LOWER : UPPER, centre: 0, logWidth: 0, form: -a });
    if (width < 1 && Math.abs(centre) < 3.5)
      others.push({
        ...kernel,
        kind: centre < 0 ? UPPER : LOWER,
        centre: 0,
        logWidth: 0,
        form: 0.9 * Math.abs(centre) + 0.35 * centre * centre,
      });
  }
  if (Math.exp(kernel.logCount) > t("minc", 10)) {
    others.push({ ...kernel, kind: HEAVY, logWidth: logWidth - 0.4 });
    others.push({ ...kernel, kind: SKEWED });
    others.push({ ...kernel, kind: FLAT, logWidth: logWidth + 0.4, form: -1.5 });
  }
  return others.filter(({ kind }) => kind.logWeight > -50 && n > 0);
}

export function search(fitter: Fitter, n: number): Candidate[] {
  const pool: Candidate[] = [];
  let best = -Infinity;
  const cost = KERNEL_COST + Math.log(Math.log(n + 3));

  function consider(start: Mixture<Kind>): Candidate {
    let prior = 0;
    start.kernels.forEach(({ kind }, k) => {
      prior += kind.logWeight + Math.log(k + 1) - cost;
    });
    const pull = (m: Mixture<Kind>): number =>
      m.kernels.reduce((s, k) => s - 0.5 * k.logCount + t("gamma", 0) * (k.logCount - Math.log(n) + 3), 0);
    const candidate = fitter.refine(start, best - WINDOW - prior - pull(start) - t("barslack", 2));
    candidate.evidence += prior + pull(candidate);
    best = Math.max(best, candidate.evidence);
    pool.push(candidate);
    return candidate;
  }

  function born(parent: Mixture<Kind>, proposals: Proposal[]): Mixture<Kind> {
    const shrink = Math.log(Math.max(0.05, 1 - proposals.reduce((sum, { share }) => sum + share, 0)));
    const old = parent.kernels.map((kernel) => ({ ...kernel, logCount: kernel.logCount + shrink }));
    const added = proposals.map(({ share, centre, width }) => ({
      kind: GAUSSIAN,
      logCount: Math.log(Math.max(share * n, 0.5)),
      centre,
      logWidth: Math.log(width),
      form: 0,
    }));
    return { logNoiseCount: parent.logNoiseCount + shrink, kernels: [...old, ...added] };
  }

  let current = consider({ logNoiseCount: Math.log(n + 0.5), kernels: [] });
  for (
    let failures = 0;
    failures < t("fails", 1) + (current.kernels.length > 1 ? t("fails2", 1) : 0) &&
    current.kernels.length < MOST_KERNELS;
  ) {
    const before = best;
    const merit = ({ gain, width }: Proposal): number =>
      gain - 2 * Math.log1p((Math.log(width) / 0.8) ** 2 / 3) + 0.7 * Math.log(width);
    const proposals = fitter.propose(current, 0).sort((a, b) => merit(b) - merit(a));
    if (!proposals.length) break;
    const chosen = [proposals[0]];
    for (const p of proposals) {
      if (p.gain < Math.max(30, proposals[0].gain / 8) || current.kernels.length + chosen.length >= MOST_KERNELS) break;
      if (p.width < 0.2 && chosen.every((q) => Math.abs(q.centre - p.centre) > 3 * (q.width + p.width))) chosen.push(p);
    }
    let grown = consider(born(current, chosen));
    const parent = current;
    current = grown;
    if (grown.kernels.length <= t("rk", 3) && grown.evidence > best - WINDOW) {
      for (let k = grown.kernels.length - 1; k >= 0; k--) {
        const base = current;
        if (base.kernels[k].kind !== GAUSSIAN || (k < parent.kernels.length && base.evidence < best - 2)) continue;
        for (const kernel of reshaped(base.kernels[k], n)) {
          const other = consider({ ...base, kernels: base.kernels.with(k, kernel) });
          if (other.evidence > current.evidence + t("stick", 0)) current = other;
        }
      }
    }
    failures = best > before ? 0 : failures + 1;
  }
  return pool;
}
