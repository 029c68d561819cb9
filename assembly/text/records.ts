// Checks that each line is a JSON object (RFC 8259), and reads its wanted fields. Any line in doubt is listed as hard.
// Each function takes the start of a piece of JSON and gives its end, or INVALID.
import {
  BACKSLASH,
  BRACE,
  BRACKET,
  byteAt,
  COLON,
  COMMA,
  isLineEnd,
  LETTER_E,
  LETTER_U,
  LOWER_CASE,
  MINUS,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  TAB,
  WORD_BYTES,
  ZERO,
} from "./ascii";
import { COLUMN, endLine, FIELD_BYTES, FIELDS, FROM, lastField, MARK, NAMES, TO } from "./fields";

/** The memory holds zeros there, which no JSON starts with, so one failure makes all that follows it fail. */
const INVALID: usize = 0;
const MOST_DEPTH = 32;
/** A whole number of up to this many digits is spelled the same once it has been parsed. */
const SAFE_DIGITS: usize = 15;
/** "null", "true" and "fals", as little-endian words. */
const NULL: u32 = 0x6c6c756e;
const TRUE: u32 = 0x65757274;
const FALS: u32 = 0x736c6166;

let keys: usize = 0;
let keyCount = 0;
/** The last string had a backslash. */
let escaped = false;

function afterSpaces(start: usize): usize {
  let at = start;
  while (byteAt(at) === SPACE || byteAt(at) === TAB) at++;
  return at;
}

function afterDigits(start: usize): usize {
  let at = start;
  while (byteAt(at) - ZERO <= 9) at++;
  return at > start ? at : INVALID;
}

function afterNumber(start: usize): usize {
  let at = start + usize(byteAt(start) === MINUS);
  at = byteAt(at) === ZERO ? at + 1 : inline.always(afterDigits(at));
  if (byteAt(at) === POINT) at = inline.always(afterDigits(at + 1));
  if ((byteAt(at) | LOWER_CASE) !== LETTER_E) return at;
  return afterDigits(at + 1 + usize(byteAt(at + 1) === MINUS || byteAt(at + 1) === PLUS));
}

function afterEscape(at: usize): usize {
  const letter = byteAt(at + 1);
  // " \ / b f n r t
  const simple = i8x16(34, 92, 47, 98, 102, 110, 114, 116, 34, 34, 34, 34, 34, 34, 34, 34);
  if (letter !== LETTER_U) return v128.any_true(i8x16.eq(simple, i8x16.splat(letter as i8))) ? at + 2 : INVALID;
  for (let i: usize = 2; i < 6; i++) {
    if (byteAt(at + i) - ZERO > 9 && (byteAt(at + i) | LOWER_CASE) - 97 > 5) return INVALID;
  }
  return at + 6;
}

function afterString(start: usize): usize {
  escaped = false;
  let at = byteAt(start) === QUOTE ? start + 1 : INVALID;
  while (at !== INVALID) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(QUOTE as i8)), i8x16.eq(bytes, i8x16.splat(BACKSLASH as i8)));
    const found = i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(SPACE as i8))));
    at += ctz(found | 0x10000);
    if (found === 0) continue;
    if (byteAt(at) === QUOTE) return at + 1;
    escaped = true;
    at = byteAt(at) === BACKSLASH ? afterEscape(at) : INVALID;
  }
  return INVALID;
}

/** The index among the keys of the string from `from` to `to`, quotes included, or −1. */
function indexOf(from: usize, to: usize): i32 {
  const length = to - from - 2;
  for (let k = 0; k < keyCount; k++) {
    const word = keys + WORD_BYTES * k;
    if ((byteAt(word) as usize) !== length) continue;
    let i: usize = 1;
    while (i <= length && byteAt(word + i) === byteAt(from + i)) i++;
    if (i > length) return k;
  }
  return -1;
}

/** Notes a value for the fields that want it, and says whether any does and it is of their plain kind. */
function keep(index: i32, from: usize, to: usize): bool {
  const isString = byteAt(from) === QUOTE;
  const isNull = load<u32>(from) === NULL;
  let kept = false;
  for (let field = FIELDS; field <= lastField; field += FIELD_BYTES) {
    if (load<i32>(field, COLUMN) !== index) continue;
    const isName = isString ? !escaped : afterDigits(from) === to && to - from <= SAFE_DIGITS;
    if (!isNull && (load<u32>(field, MARK) === NAMES ? !isName : isString)) return false;
    store<u32>(field, (isNull ? to : from + usize(isString)) as u32, FROM);
    store<u32>(field, (to - usize(isString)) as u32, TO);
    kept = true;
  }
  return kept;
}

/** An object or an array. At depth 0 it is the record, whose fields are looked at. */
function afterNest(start: usize, depth: i32): usize {
  const isObject = byteAt(start) === BRACE;
  const closing = byteAt(start) + 2;
  let at = inline.always(afterSpaces(start + 1));
  if (byteAt(at) === closing) return at + 1;
  while (at !== INVALID && depth < MOST_DEPTH) {
    let index = -1;
    if (isObject) {
      const keyEnd = inline.always(afterString(at));
      if (keyEnd === INVALID || (depth === 0 && escaped)) return INVALID;
      if (depth === 0) index = inline.always(indexOf(at, keyEnd));
      at = inline.always(afterSpaces(keyEnd));
      if (byteAt(at) !== COLON) return INVALID;
      at = inline.always(afterSpaces(at + 1));
    }
    const end = inline.always(afterValue(at, depth));
    if (end === INVALID || (index >= 0 && !keep(index, at, end))) return INVALID;
    at = inline.always(afterSpaces(end));
    if (byteAt(at) === closing) return at + 1;
    at = byteAt(at) === COMMA ? inline.always(afterSpaces(at + 1)) : INVALID;
  }
  return INVALID;
}

function afterValue(at: usize, depth: i32): usize {
  const first = byteAt(at);
  if (first === QUOTE) return afterString(at);
  if (first === BRACE || first === BRACKET) return afterNest(at, depth + 1);
  const word = load<u32>(at);
  if (word === NULL || word === TRUE) return at + 4;
  return word === FALS && byteAt(at + 4) === LETTER_E ? at + 5 : inline.always(afterNumber(at));
}

/** Splits the bytes from `text` to `end`, where the caller has put a line feed. A field's column is its key's index. */
export function splitRecords(text: usize, end: usize, words: usize, count: i32): void {
  keys = words;
  keyCount = count;
  for (let start = text; start < end; ) {
    // A field that is absent is an empty cell.
    for (let field = FIELDS; field <= lastField; field += FIELD_BYTES) store<u64>(field, 0, FROM);
    const first = afterSpaces(start);
    let at = count > 0 && byteAt(first) === BRACE ? afterSpaces(afterNest(first, 0)) : INVALID;
    const plain = isLineEnd(byteAt(at));
    if (!plain) for (at = start; !isLineEnd(byteAt(at)); ) at++;
    start = endLine(at, plain, false);
  }
}
