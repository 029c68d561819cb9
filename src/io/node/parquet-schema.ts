// What the columns of a Parquet file hold.
import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import type { Column } from "../table/columns.js";

export interface Described {
  column: Column;
  /** It holds numbers or times. */
  ordered: boolean;
  /** What follows each of its timestamps: "Z" if they are in UTC. */
  zone: string;
}

const NUMBER_TYPES = ["DOUBLE", "FLOAT", "INT32", "INT64"];
/** Duration's place in the union Type of Arrow's Schema.fbs. */
const ARROW_DURATION = 18;

const leavesOf = (tree: SchemaTree): SchemaElement[] =>
  tree.element.num_children ? tree.children.flatMap(leavesOf) : [tree.element];

/**
 * Which columns are durations. Parquet stores one as a plain integer, and Arrow's writers keep the truth in a
 * FlatBuffer, after its length: Message.header (field 2), Schema.fields (1), Field.type_type (2).
 */
function durations({ key_value_metadata: notes }: FileMetaData): boolean[] {
  const message = Buffer.from(notes?.find(({ key }) => key === "ARROW:schema")?.value ?? "", "base64");
  const follow = (at: number): number => at + message.readUInt32LE(at);
  const field = (table: number, index: number): number =>
    table + message.readUInt16LE(table - message.readInt32LE(table) + 4 + 2 * index);
  try {
    const root = follow(message.readInt32LE(0) === -1 ? 8 : 4);
    const fields = follow(field(follow(field(root, 2)), 1));
    const length = Math.min(message.readUInt32LE(fields), message.length);
    return Array.from({ length }, (_, j) => message[field(follow(fields + 4 + 4 * j), 2)] === ARROW_DURATION);
  } catch {
    return []; // The note is optional, and the file can be read without it.
  }
}

/** Before there were logical types, every timestamp was in UTC. */
const isUtc = ({ logical_type: type, converted_type: converted }: SchemaElement): boolean =>
  type?.type === "TIMESTAMP" ? type.isAdjustedToUTC : /^TIMESTAMP/.test(converted ?? "");

export function columnsOf(metadata: FileMetaData): Described[] {
  const isDuration = durations(metadata);
  return parquetSchema(metadata).children.map((tree, j) => {
    const { name = "", type = "", repetition_type: repetition, logical_type, converted_type } = tree.element;
    const meaning = logical_type?.type ?? converted_type ?? "";
    const timed = /DATE|TIME/.test(meaning) || type === "INT96" || isDuration[j] === true;
    const ordered =
      (timed || /DECIMAL|FLOAT16/.test(meaning) || NUMBER_TYPES.includes(type)) && repetition !== "REPEATED";
    const held = meaning === "NULL" ? "empty" : ordered && !timed ? "numbers" : "text";
    // pandas stores an unnamed index under this name.
    const kind = /^__index_level_\d+__$/.test(name) ? "index" : held;
    return { column: { name, position: j + 1, kind }, ordered, zone: leavesOf(tree).some(isUtc) ? "Z" : "" };
  });
}

/** The same metadata with each column named by its position. The reader goes by names, and two may be the same. */
export function byPosition(metadata: FileMetaData): FileMetaData {
  const trees = parquetSchema(metadata).children;
  const names = new Map(trees.map(({ element }, j) => [element, `${j + 1}`]));
  // A row group has a chunk for each leaf of the schema, in order.
  const owners = trees.flatMap((tree, j) => leavesOf(tree).map(() => `${j + 1}`));
  return {
    ...metadata,
    schema: metadata.schema.map((element) => ({ ...element, name: names.get(element) ?? element.name })),
    row_groups: metadata.row_groups.map((group) => ({
      ...group,
      columns: group.columns.map(({ meta_data: chunk, ...rest }, leaf) => ({
        ...rest,
        meta_data: chunk && { ...chunk, path_in_schema: chunk.path_in_schema.with(0, owners[leaf]) },
      })),
    })),
  };
}
