// The search for mixtures that the evidence supports: add a kernel, try it in other kinds, and go on while that pays.
import { kernels } from "../../wasm/instance.js";
import { type Fitter, type Mixture, MOST_KERNELS, type Proposal } from "../../wasm/mixture.js";
import { FLAT, GAUSSIAN, HEAVY, type Kernel, type Kind, LOWER, SHIFTED, SKEWED, SPREAD, t, UPPER } from "./kinds.js";

export interface Candidate extends Mixture<Kind> {
  evidence: number;
  noiseVariance: number;
}

const KERNEL_COST = t("cost", 2);
const WINDOW = t("window", 6);
export const NP: number = t("np", 7), KP: number = t("kp", 0.25);
const GAMMA = t("gamma", 0), BARSLACK = t("barslack", 2), MINC = t("minc", 10), FAILS=t("fails", 1), FAILS2=t("fails2", 1), RK=t("rk", 3), SPLIT=t("split", 1), DEATH=t("death",1);
const OVER = t("over", 0), RW = t("rw", 6);
let once = false;

function reshaped(kernel: Kernel): Kernel[] {
  const { centre, logWidth } = kernel;
  const width = Math.exp(logWidth);
  const others: Kernel[] = [];
  const slack = 0.4 + 3 / Math.sqrt(Math.exp(kernel.logCount));
  if (Math.abs(logWidth) < slack) others.push({ ...kernel, kind: SHIFTED, logWidth: 0 });
  if (width > 0.8 && Math.abs(centre) < width * (0.3 + 2*slack)) others.push({ ...kernel, kind: SPREAD, centre: 0, logWidth: Math.log(Math.hypot(centre, width)) });
  if (width > 0.3) {
    const a = Math.log(1 + 0.8 * Math.abs(centre) + 0.5 * centre * centre);
    if (width > 0.9 - slack/3) others.push({ ...kernel, kind: centre < 0 ? LOWER : UPPER, centre: 0, logWidth: 0, form: -a });
    if (width < 1 && Math.abs(centre) < 3.5) others.push({ ...kernel, kind: centre < 0 ? UPPER : LOWER, centre: 0, logWidth: 0, form: 0.9 * Math.abs(centre) + 0.35 * centre * centre });
  }
  if (Math.exp(kernel.logCount) > MINC) {
    others.push({ ...kernel, kind: HEAVY, logWidth: logWidth - 0.4 });
    others.push({ ...kernel, kind: SKEWED });
    others.push({ ...kernel, kind: FLAT, logWidth: logWidth + 0.4, form: -1.5 });
  }
  return others.filter(({ kind }) => kind.logWeight > -50);
}

export function search(fitter: Fitter, n: number): Candidate[] {
  if (!once) { const e = kernels<any>(); e.noisePull.value = NP; e.kernelPull.value = KP; e.tolerance.value = t("tol", 0.02); once = true; }
  const pool: Candidate[] = [];
  let best = -Infinity;
  const cost = KERNEL_COST + t("ll", 1) * (Math.log(Math.log(n + 3)) - 2) + 2;

  function consider(start: Mixture<Kind>): Candidate {
    let prior = 0;
    start.kernels.forEach(({ kind }, k) => {
      prior += kind.logWeight + Math.log(k + 1) - cost;
    });
    const pull = (m: Mixture<Kind>): number => m.kernels.reduce((s, k) => s - KP * k.logCount + GAMMA * (k.logCount - Math.log(n) + 3), 0);
    const candidate = fitter.refine(start, best - WINDOW - prior - pull(start) - BARSLACK);
    candidate.evidence += prior + pull(candidate);
    best = Math.max(best, candidate.evidence);
    const twin = pool.findIndex((o) => o.kernels.length === candidate.kernels.length && Math.abs(o.evidence - candidate.evidence) < 0.15 && o.kernels.map(k => k.kind.name).sort().join() === candidate.kernels.map(k => k.kind.name).sort().join());
    if (twin < 0) pool.push(candidate);
    return candidate;
  }

  function born(parent: Mixture<Kind>, proposals: Proposal[]): Mixture<Kind> {
    const shrink = Math.log(Math.max(0.05, 1 - proposals.reduce((sum, { share }) => sum + share, 0)));
    const old = parent.kernels.map((kernel) => ({ ...kernel, logCount: kernel.logCount + shrink }));
    const added = proposals.map(({ share, centre, width }) => ({ kind: GAUSSIAN, logCount: Math.log(Math.max(share * n, 0.5)), centre, logWidth: Math.log(width), form: 0 }));
    return { logNoiseCount: parent.logNoiseCount + shrink, kernels: [...old, ...added] };
  }

  function split(parent: Mixture<Kind>): Mixture<Kind> | undefined {
    let k = -1;
    parent.kernels.forEach((q, i) => { if (q.logWidth > (k < 0 ? t("sw", 0.2) : parent.kernels[k].logWidth) && Math.exp(q.logCount) > 6) k = i; });
    if (k < 0) return undefined;
    const q = parent.kernels[k];
    const w = Math.exp(q.logWidth) * (q.kind === FLAT ? 0.75 : 1);
    const covers = Math.abs(q.centre) < w;
    const given = covers ? 0.35 * Math.exp(q.logCount) : 0;
    const half = (side: number): Kernel => ({ kind: GAUSSIAN, logCount: Math.log((Math.exp(q.logCount) - given) / 2), centre: q.centre + side * w * (covers ? 1.15 : 0.7), logWidth: Math.log(w * (covers ? 0.5 : 0.7)), form: 0 });
    return { logNoiseCount: Math.log(Math.exp(parent.logNoiseCount) + given), kernels: [...parent.kernels.filter((_, i) => i !== k), half(-1), half(1)] };
  }

  let current = consider({ logNoiseCount: Math.log(n + 0.5), kernels: [] });
  let plain = current;
  for (let failures = 0; failures < FAILS + (current.kernels.length > 1 ? FAILS2 : 0) && current.kernels.length < MOST_KERNELS; ) {
    const before = best;
    const merit = ({ gain, width }: Proposal): number => gain - 2 * Math.log1p((Math.log(width) / 0.8) ** 2 / 3) + 0.7 * Math.log(width);
    const proposals = fitter.propose(current, 0).sort((a, b) => merit(b) - merit(a));
    if (!proposals.length) break;
    const chosen = [proposals[0]];
    for (const p of proposals) {
      if (p.gain < Math.max(30, proposals[0].gain / 8) || current.kernels.length + chosen.length >= MOST_KERNELS) break;
      if (p.width < 0.2 && chosen.every((q) => Math.abs(q.centre - p.centre) > 3 * (q.width + p.width))) chosen.push(p);
    }
    const parent = current;
    current = consider(born(current, chosen));
    const halves = SPLIT && parent.kernels.length <= RK ? split(SPLIT > 1 ? parent : plain) : undefined;
    if (halves) { const other = consider(halves); if (other.evidence > current.evidence) current = other; }
    if (DEATH && current.kernels.length > 2 && current.kernels.length <= 6 && current.evidence > best - WINDOW) {
      const base = current;
      for (let k = 0; k < base.kernels.length - 1; k++) {
        const other = consider({ ...base, kernels: base.kernels.filter((_, i) => i !== k) });
        if (other.evidence > current.evidence && other.evidence > before + 0.5) current = other;
      }
    }
    plain = current;
    if (current.kernels.length <= RK && current.evidence > best - RW) {
      for (let k = current.kernels.length - 1; k >= 0; k--) {
        const base = current;
        if (k < base.kernels.length - 1 && base.evidence < best - 2 - OVER) continue;
        let from = base.kernels[k];
        if (from.kind !== GAUSSIAN) {
          if (!t("regauss", 0) || from.kind === LOWER || from.kind === UPPER) continue;
          const other = consider({ ...base, kernels: base.kernels.with(k, { ...from, kind: GAUSSIAN, form: 0, logWidth: from.logWidth + (from.kind === FLAT ? -0.3 : from.kind === HEAVY ? 0.3 : 0) }) });
          if (other.evidence <= current.evidence) continue;
          current = other; from = other.kernels[k];
        }
        const on = current;
        for (const kernel of reshaped(from)) {
          const other = consider({ ...on, kernels: on.kernels.with(k, kernel) });
          if (other.evidence > current.evidence) current = other;
        }
      }
    }
    failures = best > before + 0.2 ? 0 : failures + 1;
  }
  return pool;
}
