// Steps of lfdr from 0 to 1, over which the strata's masses are pooled. They are runs of the cells of p-values, so a
// function of lfdr is a curve like any other.
import { cellEdges, type Layout } from "../../noise/layout.js";
import { pValues } from "../../noise/p-values.js";
import { clamp, countAtMost } from "../../numeric.js";

export interface Ladder {
  layout: Layout;
  /** The steps' edges: as edges of cells, as lfdr, and as its logit. */
  cuts: Uint16Array;
  lfdr: Float64Array;
  logit: Float64Array;
  /** The lfdr in the middle of each step. */
  middle: Float64Array;
}

/** The width of a step, in logits: fine wherever a threshold is likely. */
const stepAt = (logit: number): number => Math.max(0.04, Math.abs(logit) / 40);
/** The logits of 0 and 1 are taken as these. */
const [LEAST_LOGIT, GREATEST_LOGIT] = [-710, 36];

export const logitOf = (lfdr: number): number => clamp(Math.log(lfdr / (1 - lfdr)), LEAST_LOGIT, GREATEST_LOGIT);

function build(): Ladder {
  const { layout } = pValues().data;
  const edges = cellEdges(layout);
  const [cuts, lfdr] = [[0], [0]];
  for (let logit = LEAST_LOGIT + 10; logit < GREATEST_LOGIT - 6; logit += stepAt(logit)) {
    const cut = countAtMost(edges, 1 / (1 + Math.exp(-logit)));
    if (cut > cuts[cuts.length - 1]) [cuts[cuts.length], lfdr[lfdr.length]] = [cut, edges[cut]];
  }
  cuts.push(edges.length - 1);
  lfdr.push(1);
  const logit = new Float64Array(lfdr.map(logitOf));
  const middle = logit.subarray(1).map((to, i) => 1 / (1 + Math.exp(-(logit[i] + to) / 2)));
  return { layout, cuts: new Uint16Array(cuts), lfdr: new Float64Array(lfdr), logit, middle };
}

let built: Ladder | undefined;

export function ladder(): Ladder {
  built ??= build();
  return built;
}

/** The step that holds an lfdr. */
export const stepOf = ({ lfdr }: Ladder, value: number): number =>
  Math.min(countAtMost(lfdr, value), lfdr.length - 1) - 1;
