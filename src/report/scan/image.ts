// An image: its values, its floor and its calls, as three pictures.
import { extent, quantile, range } from "d3-array";
import { clamp } from "../../numeric.js";
import type { Figure } from "../charts/chart.js";
import { type Key, SIGNAL, toSvg } from "../charts/frame.js";
import type * as Plot from "../charts/plot.js";
import { formatValue } from "../format.js";
import { bitmapUrl, type Colour } from "./bitmap.js";
import { type Cells, gather, meansOf } from "./blocks.js";
import { indexScale } from "./series.js";
import type { ScanSubject } from "./subject.js";

/** About one to a pixel: down, and across. */
const BLOCKS = [200, 320];
const SHADES = 250;
/** This share of the blocks may lie past each end of the shades. */
const CLIPPED = 0.005;
/** The z-scores behind the calls are shaded over this range, which keeps the noise dark. */
const Z_RANGE: [number, number] = [-3, 12];

/** From navy to pale blue, which leaves orange to the calls. */
const shade = (part: number): Colour => [14 + 196 * part ** 1.5, 22 + 206 * part, 48 + 200 * part ** 0.7];
const PALETTE: Colour[] = [...range(SHADES).map((i) => shade(i / (SHADES - 1))), [128, 128, 128], [255, 128, 48]];
const [MISSING, CALLED] = [SHADES, SHADES + 1];

const toPixels = (levels: Float64Array, [low, high]: number[]): Uint8Array =>
  Uint8Array.from(levels, (x) =>
    Number.isNaN(x) ? MISSING : Math.round((SHADES - 1) * clamp((x - low) / (high - low) || 0, 0, 1)),
  );

/** A mark that stretches a bitmap over the frame. */
const filling =
  (href: string): Plot.RenderFunction =>
  (_index, _scales, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }, { document }) => {
    const image = document.createElementNS("http://www.w3.org/2000/svg", "image");
    const size = { width: width - marginLeft - marginRight, height: height - marginTop - marginBottom };
    const look = { preserveAspectRatio: "none", "image-rendering": "pixelated" };
    for (const [name, value] of Object.entries({ x: marginLeft, y: marginTop, ...size, ...look, href })) {
      image.setAttribute(name, String(value));
    }
    return image;
  };

function picture([rows, columns]: number[], pixels: Uint8Array, description: string, keys: Key[]): string {
  const href = bitmapUrl(pixels, Math.min(columns, BLOCKS[1]), PALETTE);
  const y = { ...indexScale("row", rows), reverse: true, grid: false };
  return toSvg({ description, keys, x: indexScale("column", columns), y, marks: [filling(href)] });
}

export function imageFigures({ found, shape, value, floor, labels, gauge }: ScanSubject): Figure[] {
  const levelsOf = (at: Cells): Float64Array =>
    meansOf((cell) => clamp(gauge.level(at(cell)), ...gauge.domain), shape, BLOCKS);
  const values = value && levelsOf(value);
  const floors = levelsOf((cell) => (Number.isNaN(found.z[cell]) ? Number.NaN : floor(cell)));
  const bulk = [CLIPPED, 1 - CLIPPED].map((share) => quantile(values ?? floors, share) ?? 0);
  const [low = 0, high = 0] = extent([...bulk, ...floors]);
  const inUnits = (part: number): number => {
    const level = low + part * (high - low);
    return gauge.isLog ? 10 ** level : level;
  };
  const shades = [0, 1 / 3, 2 / 3, 1].map(
    (part): Key => ({
      label: formatValue(inUnits(part), (inUnits(part + 0.1) - inUnits(part)) / 2 || 1),
      colour: `rgb(${shade(part).map(Math.round)})`,
      sign: "■",
    }),
  );

  const called = gather((cell) => labels[cell], shape, BLOCKS).greatest;
  const scores = toPixels(
    meansOf((cell) => clamp(found.z[cell], ...Z_RANGE), shape, BLOCKS),
    Z_RANGE,
  );
  const calls = scores.map((pixel, i) => (called[i] ? CALLED : pixel));

  const isGathered = floors.length < labels.length;
  const figure = (name: string, title: string, caption: string, pixels: Uint8Array, keys: Key[]): Figure => ({
    name,
    title,
    caption,
    svg: picture(shape, pixels, title, keys),
  });
  const ofValues = `${isGathered ? "Each pixel averages a block of cells. " : ""}Missing cells are grey.`;
  const ofFloor = "The noise's level in each cell. Whatever shows here is not called.";
  const ofCalls = `Behind them are the values against the floor.${isGathered ? " One call colours its whole block." : ""}`;
  return [
    ...(values ? [figure("values", "The values", ofValues, toPixels(values, [low, high]), shades)] : []),
    figure("floor", "The floor", ofFloor, toPixels(floors, [low, high]), shades),
    figure("calls", "The calls", ofCalls, calls, [{ label: "called signal", colour: SIGNAL, sign: "■" }]),
  ];
}
