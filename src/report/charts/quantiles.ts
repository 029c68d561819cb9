// A quantile plot on the noise's own z-score, where pure noise of any family lies on the diagonal.

import { extent } from "d3-array";
import type { Model } from "../../index.js";
import { clamp } from "../../numeric.js";
import { upperTail } from "../../wasm/normal.js";
import { populationOf } from "../outline.js";
import { hasLevels, histogramOf, zOfSplit } from "../strata.js";
import type { Subject } from "../subject.js";
import type { Chart } from "./chart.js";
import { GREY, INK, type Key, NOISE, toSvg } from "./frame.js";
import * as Plot from "./plot.js";

/** Points further out are drawn at this z-score, so that the middle, where a wrong noise model shows, stays legible. */
const Z_LIMIT = 8;
const SPOTS = 40;
const Z_95 = 1.96;
const BAND_OPACITY = 0.2;

interface Point {
  expected: number;
  observed: number;
}

export const quantiles: Chart = {
  title: "Is the noise model right?",
  caption: () =>
    "Pure noise stays in the band, and rare signal bends only the ends away. " +
    "If the middle is shifted or tilted, either much of the data is signal or the noise model is wrong.",
  draw,
};

/**
 * One point for each occupied bin: the middle of its ranks against the middle of its noise mass.
 * Taking both middles keeps rounded and discrete noise on the diagonal.
 */
export function quantilePoints(model: Model): Point[] {
  const { z, count } = histogramOf(model);
  const n = populationOf(model);
  let before = 0;
  return [...count].flatMap((inside, j) => {
    if (inside === 0) return [];
    const rank = clamp(before + inside / 2, Math.min(0.5, n / 2), Math.max(n - 0.5, n / 2));
    before += inside;
    const [from, to] = [z[j], z[j + 1]].map((edge) => clamp(edge, -2 * Z_LIMIT, 2 * Z_LIMIT));
    const observed = zOfSplit(upperTail(-from) + upperTail(-to), upperTail(from) + upperTail(to));
    return { expected: zOfSplit(rank, n - rank), observed };
  });
}

/** The pointwise 95% band. With a values under an order statistic and b over it, its logit has variance 1/a + 1/b. */
function band(n: number, reach: number): { expected: number; low: number; high: number }[] {
  return Array.from({ length: 61 }, (_, i) => {
    const expected = reach * (i / 30 - 1);
    const [under, over] = [n * upperTail(-expected), n * upperTail(expected)];
    const factor = Math.exp(Z_95 * Math.sqrt(1 / under + 1 / over));
    return { expected, low: zOfSplit(under / factor, over), high: zOfSplit(under * factor, over) };
  });
}

function draw({ model }: Subject): string {
  const n = Math.max(populationOf(model), 2);
  const reach = zOfSplit(n - 0.5, 0.5);
  // Of the points that would fall on one spot, one is drawn.
  const spotOf = ({ expected, observed }: Point): number =>
    Math.round((expected / reach + onScale(observed) / Z_LIMIT) * SPOTS);
  const all = quantilePoints(model).filter((point, i, points) => i === 0 || spotOf(point) !== spotOf(points[i - 1]));
  const shown = all.filter(({ observed }) => Math.abs(observed) <= Z_LIMIT);
  const beyond = all.filter(({ observed }) => Math.abs(observed) > Z_LIMIT);
  const ends = [-reach, reach];
  const calibration = hasLevels(model) ? undefined : model.calibration;
  const stated = calibration ? ends.map((z) => [z, onScale((z - calibration.shift) / calibration.scale)]) : [];
  const noiseBand = band(n, reach);
  const heights = [
    ...all.map(({ observed }) => onScale(observed)),
    ...noiseBand.flatMap(({ low, high }) => [low, high]),
    ...stated.map(([, z]) => z),
  ];
  const keys: Key[] = [
    { label: "values", colour: INK, sign: "●" },
    { label: calibration || hasLevels(model) ? "corrected noise" : "pure noise, 95% band", colour: NOISE, sign: "━" },
  ];
  if (calibration) keys.push({ label: "noise as stated", colour: GREY, sign: "┅" });
  if (beyond.length > 0) keys.push({ label: "off scale", colour: INK, sign: "○" });
  return toSvg({
    description: "Quantiles of the values against those of the noise",
    keys,
    x: { label: "z-score expected of pure noise", domain: ends, inset: 6 },
    y: { label: "z-score observed", domain: extent(heights) as number[], inset: 6 },
    marks: [
      Plot.areaY(noiseBand, { x: "expected", y1: "low", y2: "high", fill: NOISE, fillOpacity: BAND_OPACITY }),
      Plot.line(ends, { x: ends, y: ends, stroke: NOISE }),
      Plot.line(stated, { stroke: GREY, strokeDasharray: "4 4" }),
      Plot.dot(shown, { x: "expected", y: "observed", r: 1.5, fill: INK }),
      Plot.dot(beyond, { x: "expected", y: ({ observed }) => onScale(observed), r: 2.2, strokeWidth: 0.8 }),
    ],
  });
}

const onScale = (z: number): number => clamp(z, -Z_LIMIT, Z_LIMIT);
