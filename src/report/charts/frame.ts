// What every chart shares: its size, its colours, its legend, and the step from Plot's marks to SVG text.

import { max, sum, ticks } from "d3-array";
import type { Model, Regions } from "../../index.js";
import { formatNumber } from "../format.js";
import { html } from "../html.js";
import { holdsValues } from "../outline.js";
import { type Ruler, roundest } from "../ruler.js";
import type { Subject } from "../subject.js";
import * as Plot from "./plot.js";
import { FONT_SIZE, shorten, textWidth } from "./text.js";

/** Blue and orange stay apart in colour blindness, and both read on white and on black. */
export const NOISE = "#3d86cc";
export const SIGNAL = "#e0692c";
export const INK = "currentColor";
export const GREY = "#8b919a";

/** Narrow enough that the text is still legible when a phone scales the chart down. */
const SIZE = { width: 420, height: 290, marginTop: 50, marginRight: 20, marginBottom: 40, marginLeft: 46 };
/** What is left between the margins, unless long ticks widen the left one by more than a few letters. */
export const PLOT_WIDTH: number = SIZE.width - SIZE.marginLeft - SIZE.marginRight - FONT_SIZE;
/** About as many characters as fit between two ticks. */
const TICK_LENGTH = 7;
const TICK_PADDING = 7;
const KEY_GAP = 11;

/** An entry in the legend. */
export interface Key {
  label: string;
  colour: string;
  sign: "■" | "━" | "●" | "○" | "┅";
  opacity?: number;
}

export interface Scale extends Plot.ScaleOptions {
  label: string;
  /** Ends the label, and stays when that is shortened. */
  suffix?: string;
  domain: number[];
  /** The ticks, or about how many. */
  ticks?: number[] | number;
  tickFormat?: (value: number, index: number) => string;
}

export interface Drawing {
  /** Says what the chart is, to a screen reader. */
  description: string;
  /** Twice the usual width, to span the page. */
  isWide?: boolean;
  /** Those that are false are left out. */
  keys: (Key | false)[];
  x: Scale;
  y: Scale;
  marks: Plot.Markish[];
}

/** A scale as Plot takes it, and the width of its longest tick. Ticks that are not given are thinned to fit `room`. */
function settle(scale: Scale, room = Infinity): { options: Plot.ScaleOptions; tickWidth: number } {
  const { domain, ticks: wanted = 5, tickFormat = formatTick } = scale;
  const values = typeof wanted === "number" ? ticks(domain[0], domain[1], wanted) : wanted;
  const tickWidth = max(values, (value, i) => textWidth(tickFormat(value, i))) ?? 0;
  const isCrowded =
    (tickWidth + TICK_PADDING) * Math.abs(domain[1] - domain[0]) > room * Math.abs(values[1] - values[0]);
  if (isCrowded && typeof wanted === "number" && wanted > 1) return settle({ ...scale, ticks: wanted - 1 }, room);
  const axis = { tickSize: 0, tickPadding: TICK_PADDING, labelArrow: "none" } as const;
  return { options: { ...scale, ...axis, ticks: values, tickFormat }, tickWidth };
}

const labelOf = ({ label, suffix = "" }: Scale, room: number): string =>
  shorten(label, room - textWidth(suffix)) + suffix;

export function toSvg({ description, isWide, keys, x, y, marks }: Drawing): string {
  const width = (isWide ? 2 : 1) * SIZE.width;
  const upright = settle(y);
  const marginLeft = Math.max(SIZE.marginLeft, Math.ceil(upright.tickWidth) + TICK_PADDING);
  const room = width - marginLeft - SIZE.marginRight;
  // A document of its own makes the result the same in Node, in a page and in a worker.
  const { document } = Plot.parseHTML("<html></html>");
  const svg = Plot.plot({
    document,
    ...SIZE,
    width,
    marginLeft,
    x: { ...settle(x, room).options, label: labelOf(x, room), labelAnchor: "center", labelOffset: 36 },
    y: { grid: true, ...upright.options, label: null },
    marks: [
      Plot.text([labelOf(y, SIZE.width)], {
        frameAnchor: "top-left",
        dx: -marginLeft,
        dy: -24,
        fillOpacity: 0.7,
      }),
      Plot.frame({ anchor: "bottom", strokeOpacity: 0.4 }),
      ...marks,
    ],
  });
  // Without Plot's style sheet the chart needs no CSS, so it suits a strict page and a drawing program alike.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("class");
  const attributes = { xmlns: "http://www.w3.org/2000/svg", role: "img", "aria-label": description };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.setAttribute("font-size", String(FONT_SIZE));
  return svg.outerHTML.replace(/<\/svg>$/, () => `${legend(keys.filter((key) => key !== false))}</svg>`);
}

/** One line of text, so that the entries space themselves in any font. */
function legend(keys: Key[]): string {
  const entries = keys.map(
    ({ label, colour, sign, opacity = 1 }, i) =>
      html`<tspan dx="${String(i ? KEY_GAP : 0)}" fill="${colour}" fill-opacity="${String(opacity)}">${sign}</tspan> ${label}`,
  );
  const width = sum(keys, ({ sign, label }) => textWidth(`${sign} ${label}`));
  const size = FONT_SIZE * Math.min((SIZE.width - KEY_GAP * (keys.length - 1)) / width, 1);
  return html`<text y="12" text-anchor="start" font-size="${size.toFixed(1)}">${entries}</text>`.text;
}

const formatTick = (value: number): string => formatNumber(value);

/** The scale of a chart whose marks are at `axis.place(x)`. Long ticks are written as distances from a round value. */
export function valueScale(axis: Ruler, { column }: Subject): Scale {
  const round = axis.ticks(6);
  const origin = round.some((tick) => formatTick(tick).length > TICK_LENGTH) ? roundest(axis.from, axis.to) : 0;
  const shift = origin ? ` ${origin > 0 ? "−" : "+"} ${formatTick(Math.abs(origin))}` : "";
  return {
    domain: [0, 1],
    ticks: round.map(axis.place),
    tickFormat: (_, i) => formatNumber(round[i] - origin, origin ? 3 : undefined),
    label: column || "value",
    suffix: shift + (axis.spacing && ` (${axis.spacing})`),
  };
}

export const CALLED: Key = { label: "called signal", colour: SIGNAL, sign: "■", opacity: 0.25 };

/** Where some signal regions start and end on an axis. A narrow one that holds values is widened until it shows. */
export function spansOn(axis: Ruler, model: Model, { intervals }: Regions): { start: number; end: number }[] {
  return intervals
    .filter(({ from, to }) => to > axis.from && from < axis.to)
    .map(({ from, to }) => {
      const [start, end] = [axis.place(Math.max(from, axis.from)), axis.place(Math.min(to, axis.to))];
      const halfLeastWidth = holdsValues(model, { from, to }) ? 1 / SIZE.width : 0;
      const middle = (start + end) / 2;
      return { start: Math.min(start, middle - halfLeastWidth), end: Math.max(end, middle + halfLeastWidth) };
    });
}

export const shadeRegions = (axis: Ruler, { model, rule }: Subject): Plot.Markish =>
  Plot.rect(spansOn(axis, model, model.regions(rule)), { x1: "start", x2: "end", fill: SIGNAL, fillOpacity: 0.12 });

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** A y scale for numbers of values, from 0 to a little over `top`. */
export function countScale(label: string, top: number): Scale {
  return { label, domain: [0, 1.06 * top], ticks: Math.min(5, top), tickFormat: (count) => COMPACT.format(count) };
}
