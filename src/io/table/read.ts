// Opens a text table: finds its layout in its first lines, then streams its values.
import { checkChoice, checkNumber, checkOptions, show } from "../../check.js";
import type { Source } from "../stream/chunks.js";
import { BodyReader, type EchoChunk, type TableChunk } from "./body.js";
import type { Column } from "./columns.js";
import { findFormat, type TableFormat, type TableOptions } from "./format.js";
import { type Block, joinBlocks, MAX_LINE_BYTES, readBlocks, splitBlock } from "./lines.js";
import { parsedRows, plainRows } from "./rows.js";

export const TABLE_OPTIONS: readonly string[] = ["name", "column", "weights", "delimiter", "decimal", "header"];

/** The layout is found from this many lines, not counting blank lines and comments, */
const HEAD_LINES = 200;
/** or from fewer, if they hold this many characters. Either way, the stream's chunking has no say. */
const HEAD_CHARACTERS = 2 ** 20;
const LINE_NUMBER = { words: "a line number, or 0 for none", holds: (v: number) => Number.isInteger(v) && v >= 0 };

function checkTableOptions(where: string, options: TableOptions): void {
  checkOptions(where, options, TABLE_OPTIONS);
  if (options.decimal !== undefined) checkChoice(where, "decimal", options.decimal, [".", ","]);
  if (options.header !== undefined) checkNumber(where, "header", options.header, LINE_NUMBER);
  if (options.delimiter !== undefined && !/^(?![\w".+-])[\t -~]$/.test(options.delimiter)) {
    throw new RangeError(
      `${where}: delimiter must be a tab, a space or one punctuation mark, got ${show(options.delimiter)}`,
    );
  }
}

async function readHead(blocks: AsyncIterator<Block>, headerLine = 0): Promise<{ read: Block[]; lines: string[] }> {
  const read: Block[] = [];
  const lines: string[] = [];
  let counted = 0;
  let characters = 0;
  for (let next = await blocks.next(); !next.done; next = await blocks.next()) {
    read.push(next.value);
    for (const line of next.value.text.split("\n", next.value.lineCount)) {
      lines.push(line);
      if (lines.length > headerLine && /^\s*[^\s#]/.test(line)) counted++;
      characters += line.length + 1;
      if (counted === HEAD_LINES || (characters > HEAD_CHARACTERS && lines.length > 2)) return { read, lines };
    }
  }
  return { read, lines };
}

async function readLayout(
  name: string,
  blocks: AsyncIterator<Block>,
  options: TableOptions,
): Promise<[TableFormat, Block]> {
  const { read, lines } = await readHead(blocks, options.header);
  if (lines.every((line) => line.trim() === "")) throw new RangeError(`${name}: is empty`);
  const layout = findFormat(lines, options);
  const regular = layout.columns.some(({ kind }) => kind === "numbers") && 2 * layout.sample.length >= lines.length;
  if (!regular && lines.some((line) => line.includes("\0"))) {
    throw new SyntaxError(
      `${name}: is UTF-16 or binary; save a table as CSV in UTF-8, and name raw numbers .f64, .f32 or .i16`,
    );
  }
  if (options.header && !layout.header) throw new RangeError(`${name}: there is no header on line ${options.header}`);
  return [layout, joinBlocks(read)];
}

/** A table whose layout is known. `top` is its title and header. */
export interface Table {
  layout: TableFormat;
  reader: BodyReader;
  top: Block;
  chunks: AsyncGenerator<EchoChunk, void>;
}

async function* readBody(
  name: string,
  first: Block,
  blocks: AsyncIterator<Block>,
  { delimiter, columns }: TableFormat,
  reader: BodyReader,
): AsyncGenerator<EchoChunk, void> {
  for (let block = first; ; ) {
    const rows = plainRows(block, delimiter, columns.length) ?? parsedRows(block, delimiter, columns.length);
    const line = rows.line(rows.count);
    // A quoted cell with a line break may go on in the next block.
    const [whole, open] = rows.quote ? splitBlock(block, line) : [block];
    yield reader.read(whole, rows);
    if (rows.quote === "stray")
      throw new SyntaxError(`${name}, line ${line}: a quoted cell goes on after its closing quote, or has none`);
    const next = await blocks.next();
    if (open && (next.done || open.bytes.length > MAX_LINE_BYTES)) {
      throw new SyntaxError(
        `${name}, line ${line}: a quote is not closed${next.done ? "" : " within the limit of 1 MiB"}`,
      );
    }
    if (next.done) return;
    block = open ? joinBlocks([open, next.value]) : next.value;
  }
}

/** Yields what `use` makes of the table, and lets go of the source however that ends. */
export async function* withTable<Item>(
  where: string,
  source: Source<Uint8Array>,
  options: TableOptions,
  use: (table: Table) => AsyncIterable<Item>,
): AsyncGenerator<Item, void> {
  checkTableOptions(where, options);
  const { name = "table" } = options;
  const blocks = readBlocks(source, name);
  try {
    const [layout, head] = await readLayout(name, blocks, options);
    const reader = new BodyReader(name, layout, options);
    const [top, first] = splitBlock(head, layout.bodyLine);
    yield* use({ layout, reader, top, chunks: readBody(name, first, blocks, layout, reader) });
  } finally {
    await blocks.return();
  }
}

/** A table's columns. Reads only its first lines, and then cancels the source. */
export async function listColumns(source: Source<Uint8Array>, options: TableOptions = {}): Promise<Column[]> {
  checkTableOptions("listColumns", options);
  const { name = "table" } = options;
  const blocks = readBlocks(source, name);
  const [layout] = await readLayout(name, blocks, options).finally(() => blocks.return());
  return layout.columns;
}

/** One column of a table, in chunks that `summarize` takes. */
export function readColumn(source: Source<Uint8Array>, options: TableOptions = {}): AsyncGenerator<TableChunk, void> {
  return withTable("readColumn", source, options, ({ chunks }) => chunks);
}
