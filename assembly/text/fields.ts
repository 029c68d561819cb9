// The wanted cells of each line, and the list of the lines that are hard: those that the caller must read itself.
import { byteAt, CR, LF, QUOTE, SPACE, skipSpaces } from "./ascii";
import { parseNumber, UNREAD } from "./parse";

/** A wanted column: the values, their weights or the side variable. */
const MOST_FIELDS = 3;
export const FIELD_BYTES: usize = 32;
export const FIELDS = memory.data(32 * MOST_FIELDS, 16);
// Its place in a row, its decimal mark, where its results go, and the bounds of its cell in the current row.
export const COLUMN = 0;
export const MARK = 4;
const OUT = 8;
export const FROM = 12;
export const TO = 16;
/** In place of a mark: the cells are names, which are copied out one a line. */
export const NAMES: u32 = LF;

/** The counts of lines and of hard lines, and where the last field's results end. */
const COUNTS = memory.data(12, 4);

let text: usize = 0;
let ends: usize = 0;
let hard: usize = 0;
export let lastField: usize = 0;

/** The offset of each line's end will go to `lineEnds`, and the indices of the hard lines to `hardLines`. Gives COUNTS. */
export function startBlock(start: usize, fields: usize, lineEnds: usize, hardLines: usize): usize {
  text = start;
  ends = lineEnds;
  hard = hardLines;
  lastField = FIELDS + FIELD_BYTES * (fields - 1);
  store<u64>(COUNTS, 0);
  store<u32>(COUNTS, load<u32>(lastField, OUT), 8);
  return COUNTS;
}

export function setField(index: usize, column: i32, mark: u32, out: usize): void {
  const field = FIELDS + FIELD_BYTES * index;
  store<i32>(field, column, COLUMN);
  store<u32>(field, mark, MARK);
  store<u32>(field, out as u32, OUT);
}

/** Puts out a field's cell, and says whether it could be read. Even a hard row takes its place in the output. */
function readField(field: usize, plain: bool, mayBeBlank: bool): bool {
  let to = load<u32>(field, TO) as usize;
  const from = plain ? inline.always(skipSpaces(load<u32>(field, FROM) as usize, to)) : to;
  while (to > from && byteAt(to - 1) === SPACE) to--;
  const out = load<u32>(field, OUT) as usize;
  const mark = load<u32>(field, MARK);
  if (mark === NAMES) {
    let doubled = false;
    for (let at = from; at < to; at++) {
      store<u8>(out + at - from, byteAt(at));
      if (byteAt(at) === QUOTE) doubled = true;
    }
    store<u8>(out + to - from, LF);
    store<u32>(field, (out + to - from + 1) as u32, OUT);
    return plain && !doubled;
  }
  const value = inline.always(parseNumber(from, to, mark));
  store<f64>(out, value);
  store<u32>(field, (out + 8) as u32, OUT);
  return plain && value !== UNREAD && !(mayBeBlank && from === to);
}

/** Puts out the cells of the line that ends at `end`, and gives the start of the next. */
export function endLine(end: usize, regular: bool, mayBeBlank: bool): usize {
  const line = load<u32>(COUNTS);
  let plain = regular;
  for (let field = FIELDS; field <= lastField; field += FIELD_BYTES)
    plain = inline.always(readField(field, plain, mayBeBlank));
  store<u32>(ends + 4 * line, (end - text) as u32);
  store<u32>(hard + 4 * load<u32>(COUNTS, 4), line);
  store<u32>(COUNTS, line + 1);
  store<u32>(COUNTS, load<u32>(COUNTS, 4) + u32(!plain), 4);
  store<u32>(COUNTS, load<u32>(lastField, OUT), 8);
  return end + 1 + usize(byteAt(end) === CR && byteAt(end + 1) === LF);
}
