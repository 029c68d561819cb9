// How much room text takes. The reader's font is unknown, so this reckons with DejaVu Sans, the widest in common use.
import { sum } from "d3-array";

export const FONT_SIZE = 12;

/** Upper bounds, in ems, for all but a few letters of each kind. The first kind that matches counts. */
const WIDTHS: [RegExp, number][] = [
  [/^[ .,:;'|ijlI]/, 0.32],
  [/^[-()/[\]frt]/, 0.42],
  [/^[mwMW%@…]/, 1],
  [/^[\da-z_]/, 0.64],
  [/^[\p{ASCII}\p{Script=Latin}\p{Script=Greek}−]/u, 0.84],
  [/^\p{Extended_Pictographic}/u, 1.3],
];
/** Chinese, Japanese and Korean characters are square. */
const OTHER_WIDTH = 1;

const widthOf = (character: string): number =>
  FONT_SIZE * (WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? OTHER_WIDTH);

export const textWidth = (text: string): number => sum(text, widthOf);

/** `text`, or as much of it as fits into `room` with an ellipsis. */
export function shorten(text: string, room: number): string {
  if (textWidth(text) <= room) return text;
  let left = room - widthOf("…");
  const fitting = [...text].filter((character) => {
    left -= widthOf(character);
    return left >= 0;
  });
  return `${fitting.join("")}…`;
}
