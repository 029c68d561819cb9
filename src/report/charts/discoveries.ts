// How many values are called signal at each false discovery rate.
import * as Plot from "@observablehq/plot";
import { cumsum, range } from "d3-array";
import type { Model } from "../../index.js";
import { countCalls } from "../calls.js";
import { formatPercent } from "../format.js";
import type { Subject } from "../subject.js";
import { type Chart, countScale, INK, type Key, NOISE, SIGNAL, toSvg } from "./frame.js";

const STEPS = 200;
/** The chart ends here, unless the rule goes further. */
const USUAL_LIMIT = 0.3;

export const discoveries: Chart = {
  title: "More calls, more false ones",
  caption:
    "The false discovery rate is the share of the calls that you accept to be noise. A higher one buys more calls.",
  draw,
};

/** The number of values whose q-value is at most i·limit/STEPS. Each cell counts half at either end of its range. */
function callsUpTo(model: Model, limit: number): Float64Array {
  const { count, min, max } = model.summary.cells();
  const steps = new Float64Array(STEPS + 1);
  for (const ends of [min, max]) {
    model.qValues(ends).forEach((q, j) => {
      if (q <= limit) steps[Math.ceil((q / limit) * STEPS)] += count[j] / 2;
    });
  }
  return cumsum(steps);
}

function draw({ model, rule }: Subject): string {
  const { expectedCalls, expectedFalse } = model.regions(rule);
  const chosen = { fdr: rule.fdr ?? (expectedFalse / expectedCalls || 0), calls: countCalls(model, rule).count };
  const marked = chosen.calls > 0 ? [chosen] : [];
  const limit = Math.min(Math.max(USUAL_LIMIT, ...marked.map(({ fdr }) => 1.15 * fdr)), 1);
  const calls = callsUpTo(model, limit);
  const rates = range(STEPS + 1).map((i) => (i / STEPS) * limit);
  const keys: Key[] = [
    { label: "called signal", colour: INK, sign: "━" },
    { label: "expected to be false", colour: NOISE, sign: "━" },
    ...marked.map((): Key => ({ label: "this rule", colour: SIGNAL, sign: "●" })),
  ];
  return toSvg({
    description: "The number of values called signal against the false discovery rate",
    keys,
    x: { label: "false discovery rate", domain: [0, limit], tickFormat: formatPercent },
    y: countScale("values", Math.max(calls[STEPS], chosen.calls, 1)),
    marks: [
      Plot.line(rates, { x: rates, y: (rate, i) => rate * calls[i], stroke: NOISE, strokeWidth: 1.8 }),
      Plot.line(rates, { x: rates, y: calls, strokeWidth: 1.8 }),
      Plot.dot(marked, { x: "fdr", y: "calls", r: 5, fill: SIGNAL }),
      calls[STEPS] === 0 ? Plot.text(["No value is called at these rates."], { frameAnchor: "middle" }) : null,
    ],
  });
}
