// A series: its values, its floor and its calls, against the cell's index.
import { range, ticks } from "d3-array";
import { clamp } from "../../numeric.js";
import type { Figure } from "../charts/chart.js";
import { GREY, type Key, NOISE, type Scale, SIGNAL, toSvg } from "../charts/frame.js";
import * as Plot from "../charts/plot.js";
import { formatCount, formatNumber } from "../format.js";
import { powerOfTen } from "../ruler.js";
import { type Cells, type Gauge, gather, meansOf } from "./blocks.js";
import type { ScanSubject } from "./subject.js";

/** About one to a pixel. */
const BLOCKS = 800;

export function indexScale(label: string, length: number): Scale {
  const whole = ticks(0, length - 1, 5).filter(Number.isInteger);
  return { label, domain: [-0.5, length - 0.5], ticks: whole, tickFormat: formatCount };
}

/** A scale of levels, whose ticks are in the values' units. */
function levelScale(label: string, { isLog, domain }: Gauge): Scale {
  if (!isLog) return { label, domain };
  const powers = ticks(...domain, 5).filter(Number.isInteger);
  const round = powers.length > 1 ? powers.map(powerOfTen) : ticks(10 ** domain[0], 10 ** domain[1], 4);
  return {
    label: `${label} (log scale)`,
    domain,
    ticks: round.map(Math.log10),
    tickFormat: (_, i) => formatNumber(round[i]),
  };
}

export function seriesFigures({ shape, value, floor, labels, gauge, column }: ScanSubject): Figure[] {
  const heightsOf = (numbers: Float64Array): Float64Array => numbers.map((x) => clamp(gauge.level(x), ...gauge.domain));
  function rangesOf(at: Cells): Record<"least" | "greatest", Float64Array> {
    const finite: Cells = (cell) => clamp(at(cell), -Number.MAX_VALUE, Number.MAX_VALUE);
    const { least, greatest } = gather(finite, shape, [1, BLOCKS]);
    return { least: heightsOf(least), greatest: heightsOf(greatest) };
  }
  const values = rangesOf(value ?? (() => Number.NaN));
  const calls = rangesOf((cell) => (labels[cell] ? (value ?? floor)(cell) : Number.NaN));
  const floors = heightsOf(meansOf(floor, shape, [1, BLOCKS]));
  const blocks = range(floors.length);
  const x = (block: number): number => ((block + 0.5) * shape[1]) / floors.length - 0.5;
  const dots = blocks.flatMap((i) => [...new Set([calls.least[i], calls.greatest[i]])].map((y) => [x(i), y]));
  const keys: Key[] = [
    { label: "floor", colour: NOISE, sign: "━" },
    { label: "called signal", colour: SIGNAL, sign: "●" },
  ];
  if (value) keys.unshift({ label: "values", colour: GREY, sign: "━" });
  const svg = toSvg({
    description: "The values, the floor and the calls along the series",
    isWide: true,
    keys,
    x: indexScale("cell", shape[1]),
    y: { ...levelScale(column || "value", gauge), inset: 5 },
    marks: [
      Plot.areaY(blocks, { x, y1: values.least, y2: values.greatest, fill: GREY, stroke: GREY, opacity: 0.6 }),
      Plot.line(blocks, { x, y: floors, stroke: NOISE, strokeWidth: 1.8 }),
      Plot.dot(dots, { r: 2.4, fill: SIGNAL }),
    ],
  });
  const gathered = floors.length < shape[1] ? " Neighbouring cells are drawn as their range." : "";
  const caption = `The floor is the noise's level. It should run through the values, and pass under the signal.${gathered}`;
  return [{ name: "series", title: "The values, the floor and the calls", caption, svg, isWide: true }];
}
