// How many values are called signal at each false discovery rate.

import { range } from "d3-array";
import type { Model } from "../../index.js";
import { countCalls } from "../calls.js";
import { formatPercent } from "../format.js";
import { falseShareOf, sidedOutlineOf } from "../outline.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { countScale, INK, type Key, NOISE, SIGNAL, toSvg } from "./frame.js";
import * as Plot from "./plot.js";

const STEPS = 200;
/** The chart ends here, unless the rule goes further. */
const USUAL_LIMIT = 0.3;

export const discoveries: Chart = {
  title: "More calls, more false ones",
  caption: () =>
    "The false discovery rate is the share of the calls that you accept to be noise. A higher one buys more calls.",
  draw,
};

/** At each of the rates i·limit/STEPS: the values whose q-value is at most that, and how many of them are noise. */
function sweep(model: Model, limit: number): { rate: number; calls: number; falseCalls: number }[] {
  const { values, weights, by } = sidedOutlineOf(model);
  const [added, greatest] = [new Float64Array(STEPS + 1), new Float64Array(STEPS + 1)];
  for (const [i, q] of model.qValues(values, { by }).entries()) {
    if (q > limit) continue;
    const step = Math.ceil((q / limit) * STEPS);
    added[step] += weights[i];
    greatest[step] = Math.max(greatest[step], q);
  }
  let [calls, reached] = [0, 0];
  return range(STEPS + 1).map((i) => {
    calls += added[i];
    reached = Math.max(reached, greatest[i]);
    return { rate: (i / STEPS) * limit, calls, falseCalls: reached * calls };
  });
}

function draw({ model, rule }: Subject): string {
  const calls = countCalls(model, rule).count;
  const chosen = { fdr: rule.fdr ?? falseShareOf(model.regions(rule), calls), calls };
  const marked = chosen.calls > 0 ? [chosen] : [];
  const limit = Math.min(Math.max(USUAL_LIMIT, ...marked.map(({ fdr }) => 1.15 * fdr)), 1);
  const curve = sweep(model, limit);
  const most = curve[STEPS].calls;
  const keys: Key[] = [
    { label: "called signal", colour: INK, sign: "━" },
    { label: "expected to be false", colour: NOISE, sign: "━" },
    ...marked.map((): Key => ({ label: "this rule", colour: SIGNAL, sign: "●" })),
  ];
  return toSvg({
    description: "The number of values called signal against the false discovery rate",
    keys,
    x: { label: "false discovery rate", domain: [0, limit], tickFormat: (rate) => formatPercent(rate) },
    y: countScale("values", Math.max(most, chosen.calls, 1)),
    marks: [
      Plot.line(curve, { x: "rate", y: "falseCalls", stroke: NOISE, strokeWidth: 1.8 }),
      Plot.line(curve, { x: "rate", y: "calls", strokeWidth: 1.8 }),
      Plot.dot(marked, { x: "fdr", y: "calls", r: 5, fill: SIGNAL }),
      most === 0 ? Plot.text(["No value is called at these rates."], { frameAnchor: "middle" }) : null,
    ],
  });
}
