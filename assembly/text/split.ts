// Finds the lines of a block, and reads the wanted cells of those that are plain rows. It judges nothing: any other
// line is listed as hard, for the caller to read.
import { BACKSLASH, byteAt, CR, HASH, LF, LOWER_CASE, QUOTE, SPACE, TAB, TILDE } from "./ascii";
import { parseNumber, UNREAD } from "./parse";

/** A wanted column: the values, their weights or the side variable. */
const MOST_FIELDS = 3;
const FIELD_BYTES: usize = 32;
const FIELDS = memory.data(32 * MOST_FIELDS, 16);
// Its place in a row, its decimal mark, where its results go, and the bounds of its cell in the current row.
const COLUMN = 0;
const MARK = 4;
const OUT = 8;
const FROM = 12;
const TO = 16;
/** In place of a mark: the cells are names, which are copied out one a line. */
const NAMES: u32 = LF;

let delimiter: u32 = 0;
let width = 0;
let quotes = true;
let flagged: usize = 0;

/** `starts` points to eight words: a row whose first three letters, in lower case, are one of them is hard. */
export function setDialect(between: u32, columns: i32, quoting: bool, starts: usize): void {
  delimiter = between;
  width = columns;
  quotes = quoting;
  flagged = starts;
}

export function setField(index: usize, column: i32, mark: u32, out: usize): void {
  const field = FIELDS + FIELD_BYTES * index;
  store<i32>(field, column, COLUMN);
  store<u32>(field, mark, MARK);
  store<u32>(field, out as u32, OUT);
}

/** The first line end, or byte equal to either of two others, from `start` on. */
function find(start: usize, one: v128, other: v128, lf: v128, cr: v128): usize {
  let at = start - 16;
  let found = 0;
  do {
    at += 16;
    const bytes = v128.load(at);
    const lineEnds = v128.or(i8x16.eq(bytes, lf), i8x16.eq(bytes, cr));
    found = i8x16.bitmask(v128.or(lineEnds, v128.or(i8x16.eq(bytes, one), i8x16.eq(bytes, other))));
  } while (found === 0);
  return at + ctz(found);
}

function isLineEnd(byte: u32): bool {
  return byte === LF || byte === CR;
}

function skipSpaces(from: usize, to: usize): usize {
  let at = from;
  while (at < to && (byteAt(at) === SPACE || byteAt(at) === TAB)) at++;
  return at;
}

/** Whether a row that starts with this cell may be a comment, a total or the start of another file. */
function isFlagged(first: usize): bool {
  const start = i32x4.splat((load<u32>(first) | (LOWER_CASE * 0x010101)) & 0xffffff);
  const matches = v128.or(i32x4.eq(start, v128.load(flagged)), i32x4.eq(start, v128.load(flagged, 16)));
  return v128.any_true(matches) || (delimiter === SPACE && byteAt(first) === HASH);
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

/**
 * Splits `length` bytes, after which the caller has put a line feed. Writes the offset of each line's end to `ends`,
 * and the indices of the hard lines to `hard`. Leaves in `counts` how many there are of each, and where the last
 * field's results end.
 */
export function splitLines(text: usize, length: usize, fields: usize, ends: usize, hard: usize, counts: usize): void {
  // Runs of spaces and tabs align the columns, so there an empty cell is none.
  const spaced = delimiter === SPACE;
  const between = i8x16.splat(delimiter as i8);
  const orElse = i8x16.splat((spaced ? TAB : delimiter) as i8);
  const quote = i8x16.splat(QUOTE as i8);
  const lf = i8x16.splat(LF as i8);
  const cr = i8x16.splat(CR as i8);
  const opening = quotes ? QUOTE : u32.MAX_VALUE;
  const lastField = FIELDS + FIELD_BYTES * (fields - 1);
  let lines: usize = 0;
  let hardLines: usize = 0;
  // The line before ended within quotes.
  let open = false;
  for (let at = text; at < text + length; lines++) {
    let plain = !open;
    let mayBeBlank = true;
    let column = 0;
    do {
      let from = at;
      let to = at;
      if (open || byteAt(at) === opening) {
        at -= usize(open);
        from = at + 1;
        // Each turn passes a pair of quotes.
        do {
          to = inline.always(find(at + 1, quote, quote, lf, cr));
          at = to + usize(byteAt(to) === QUOTE);
          open = at === to;
          if (open || byteAt(to - 1) === BACKSLASH) plain = false;
        } while (!open && byteAt(at) === QUOTE);
        const next = inline.always(find(at, between, orElse, lf, cr));
        if (next > at || (spaced && from === to)) plain = false;
        at = next;
      } else {
        at = to = inline.always(find(at, between, orElse, lf, cr));
        if (spaced && from === to) continue;
      }
      if (column === 0) {
        const first = inline.always(skipSpaces(from, to));
        if (inline.always(isFlagged(first))) plain = false;
        mayBeBlank = first === to || byteAt(first) <= SPACE || byteAt(first) > TILDE;
      }
      for (let field = FIELDS; field <= lastField; field += FIELD_BYTES) {
        if (load<i32>(field, COLUMN) !== column) continue;
        store<u32>(field, from as u32, FROM);
        store<u32>(field, to as u32, TO);
      }
      column++;
    } while (!inline.always(isLineEnd(byteAt(at++))));

    store<u32>(ends + 4 * lines, (at - 1 - text) as u32);
    if (byteAt(at - 1) === CR && byteAt(at) === LF) at++;
    if (column !== width) plain = false;
    for (let field = FIELDS; field <= lastField; field += FIELD_BYTES)
      plain = inline.always(readField(field, plain, mayBeBlank));
    if (!plain) store<u32>(hard + 4 * hardLines++, lines as u32);
  }
  store<u32>(counts, lines as u32);
  store<u32>(counts, hardLines as u32, 4);
  store<u32>(counts, load<u32>(lastField, OUT), 8);
}
