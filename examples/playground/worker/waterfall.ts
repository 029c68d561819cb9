// One frame of the waterfall: scanned afresh, and painted.
import { exponential, type Rule, scan } from "nullsift";
import { score } from "nullsift/simulate";
import type { Frame, WaterfallSettings } from "../messages.js";
import { COLUMNS, Receiver, ROWS } from "./receiver.js";

/** The shades run from this many dB under the lowest floor to this many over the highest. */
const SHADED_DB = { under: 8, over: 12 };
/** By label + 2 × truth: noise, a false call, a miss and a true call. The page's key has the same colours. */
const OUTCOMES = [
  [14, 22, 48],
  [255, 255, 255],
  [61, 134, 204],
  [255, 128, 48],
];

const receiver = new Receiver();
const noise = exponential();

function paint(levelAt: (cell: number, channel: number) => number): ImageData {
  const image = new ImageData(COLUMNS, ROWS);
  for (let i = 0; i < image.data.length; i++) image.data[i] = i % 4 === 3 ? 255 : levelAt(i >> 2, i % 4);
  return image;
}

export function nextFrame(settings: WaterfallSettings, rule: Rule, newRows: number): Frame {
  receiver.advance(newRows);
  const { power, truth } = receiver.picture(settings);

  const start = performance.now();
  const labels = scan(power, { noise, shape: [ROWS, COLUMNS] }).classify(rule);
  const milliseconds = performance.now() - start;

  const range = SHADED_DB.under + settings.unevenness + SHADED_DB.over;
  const shades = power.map((x) => Math.max(10 * Math.log10(x) + SHADED_DB.under, 0) / range);
  return {
    power: paint((cell, channel) => OUTCOMES[0][channel] + 230 * shades[cell]),
    labels: paint((cell, channel) => OUTCOMES[labels[cell] + 2 * truth[cell]][channel]),
    score: score(labels, truth),
    milliseconds,
  };
}
